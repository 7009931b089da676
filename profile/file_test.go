package profile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/container"
)

func TestRoundTrip(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options) {
		m, path := trained(t, o, comments(t, "train")).Attach("kind", []byte("data")), filepath.Join(t.TempDir(), "m.hdl")
		if err := m.Save(path); err != nil {
			t.Fatal(err)
		}
		file := fileOf(t, m)
		loaded, err1 := Load(path)
		read, err2 := Read(bytes.NewReader(file))
		misaligned, err3 := FromBytes(append([]byte{0}, file...)[1:])
		if err := errors.Join(err1, err2, err3); err != nil {
			t.Fatal(err)
		}
		for _, other := range []*Model{loaded, read, misaligned} {
			kind, data := other.Attachment()
			if !bytes.Equal(fileOf(t, other), file) || kind != "kind" || string(data) != "data" ||
				!slices.Equal(other.ClassifyAll(nil, awkwardTexts), m.ClassifyAll(nil, awkwardTexts)) {
				t.Error("the model changed")
			}
		}
	})
}

// Files that a release saved must open, and mean the same, in every later one.
func TestVersion1Files(t *testing.T) {
	const text = "Vielen Dank, das war sehr hilfreich!"
	for name, want := range map[string]Result{
		"dense": {"de", 672, 0.9998626708984375}, "counts": {"de", 31, 0.9339803457260132}, "margin": {"de", 1483, 0.9993404746055603},
	} {
		m, err := Load("testdata/v1-" + name + ".hdl")
		if err != nil {
			t.Fatal(err)
		}
		saved, err := FromBytes(fileOf(t, m))
		if got := m.Classify(text); got != want || err != nil || saved.Classify(text) != want {
			t.Errorf("%s: got %v, want %v; saved again: %v", name, got, want, err)
		}
	}
	shard, err := os.ReadFile("testdata/v1.counts")
	trainer := fed(t, methods["counts"], nil)
	if err := errors.Join(err, trainer.ReadCounts(bytes.NewReader(shard))); err != nil {
		t.Fatal(err)
	}
	if got := finished(t, trainer).Classify(text); got.Label != "de" {
		t.Errorf("the shard's model gives %v", got)
	}
}

func TestBadFilesSayWhy(t *testing.T) {
	old, err := os.ReadFile("testdata/v1-dense.hdl")
	if err != nil {
		t.Fatal(err)
	}
	check := func(data []byte, want error) {
		t.Helper()
		_, fromBytes := FromBytes(data)
		if _, read := Read(bytes.NewReader(data)); !errors.Is(fromBytes, want) || !errors.Is(read, want) {
			t.Fatalf("got %v and %v, want %v", fromBytes, read, want)
		}
	}
	m := trained(t, Options{Size: 1500}, comments(t, "train"))
	for _, file := range [][]byte{old, fileOf(t, m)} {
		for i := range file {
			check(file[:i], ErrTruncated)
			flipped := slices.Clone(file)
			flipped[i] ^= 4
			if i < len(container.ModelMagic) {
				check(flipped, ErrFormat)
			} else {
				check(flipped, ErrCorrupt)
			}
		}
	}
	changed := func(change func(f *container.File)) []byte {
		f := m.file().Clone()
		change(f)
		return bytesOf(t, f)
	}
	check(changed(func(f *container.File) { f.Folding = "later" }), ErrNewer)
	check(changed(func(f *container.File) { f.Sections[container.Encoding] = []byte{settingsVersion + 1} }), ErrNewer)
	check(changed(func(f *container.File) { delete(f.Sections, container.ClassifierName(1)) }), ErrCorrupt)
	check(changed(func(f *container.File) { f.SetLists(container.Aliases, map[string][]string{"x": {"absent"}}) }), ErrCorrupt)

	later := changed(func(f *container.File) { f.Sections["later"] = []byte("unknown") })
	if opened, err := FromBytes(later); err != nil || !bytes.Equal(fileOf(t, opened), later) {
		t.Errorf("an unknown section was refused or lost: %v", err)
	}
}

func bytesOf(t testing.TB, f *container.File) []byte {
	data, err := f.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAliasesAreData(t *testing.T) {
	m := trained(t, Options{}, []labelled{{"nb", "ikke"}, {"nn", "ikkje"}, {"sv", "inte"}})
	if _, err := m.Resolve("no"); err == nil {
		t.Error("a model has an alias that its file does not define")
	}
	f := m.file().Clone()
	f.SetLists(container.Aliases, map[string][]string{"no": {"nb", "nn"}})
	m, err := FromBytes(bytesOf(t, f))
	if err == nil {
		m, err = m.Only("no")
	}
	if err != nil || !slices.Equal(m.Candidates(), []string{"nb", "nn"}) {
		t.Errorf("the alias does not give its labels: %v", err)
	}
}

// FuzzModel replaces one section of a model.
func FuzzModel(f *testing.F) {
	var files []*container.File
	for i, o := range []Options{{Dim: 8}, {Dim: 8, Epochs: NoRefinement}, {Dim: 64, Dense: true}} {
		files = append(files, trained(f, o, comments(f, "test")).file())
		for name, section := range files[i].Sections {
			f.Add(uint8(i), name, section, "danke, спасибо")
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, name string, section []byte, text string) {
		file := files[int(which)%len(files)].Clone()
		file.Sections[name] = section
		m, err := FromBytes(bytesOf(t, file))
		if err != nil {
			return
		}
		for _, r := range m.ClassifyAll(m.Rank(nil, text, 3), []string{text}) {
			if !(r.Confidence >= 0 && r.Confidence <= 1) {
				t.Errorf("got %v", r)
			}
		}
		m.Costs(make([]float32, len(m.Labels())), text)
		m.Explain(text, 2)
		m.ProfileSimilarities()
		if _, err := FromBytes(fileOf(t, m)); err != nil {
			t.Errorf("saved again: %v", err)
		}
	})
}

func shardOf(t testing.TB, o Options, data []labelled) []byte {
	var b bytes.Buffer
	if err := fed(t, o, data).WriteCounts(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestShardsGiveTheSameFile(t *testing.T) {
	o := methods["counts"]
	data := slices.Concat(invented(1, 2, 3000), invented(1, 2, 500), comments(t, "train"))
	merged := fed(t, o, data[:100])
	for _, part := range [][]labelled{data[6500:], data[100:4000], data[4000:6500]} {
		if err := merged.ReadCounts(bytes.NewReader(shardOf(t, o, part))); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(fileOf(t, finished(t, merged)), fileOf(t, trained(t, o, data))) {
		t.Error("the shards' model differs from one run's")
	}
}

func TestCopiesJoinAcrossShardsAndTexts(t *testing.T) {
	o, data := methods["counts"], invented(1, 2, 3000)
	merged := fed(t, o, data)
	got := new(bytes.Buffer)
	if err := errors.Join(merged.ReadCounts(bytes.NewReader(shardOf(t, o, data))), merged.WriteCounts(got)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Bytes(), shardOf(t, o, slices.Concat(data, data))) {
		t.Error("texts beside their own shard count differently from the texts twice")
	}
}

func TestShardsHoldNoText(t *testing.T) {
	old, err := os.ReadFile("testdata/v1.counts")
	rewritten, trainer := new(bytes.Buffer), fed(t, methods["counts"], nil)
	if err := errors.Join(err, trainer.ReadCounts(bytes.NewReader(old)), trainer.WriteCounts(rewritten)); err != nil {
		t.Fatal(err)
	}
	data := slices.Concat(comments(t, "train"), comments(t, "test"))
	inOld := 0
	shards := slices.Concat(shardOf(t, methods["counts"], data), rewritten.Bytes())
	for _, d := range data {
		for word := range strings.FieldsSeq(d.text) {
			if len(word) > 5 && bytes.Contains(old, []byte(word)) {
				inOld++
			}
			if len(word) > 5 && bytes.Contains(shards, []byte(word)) {
				t.Fatalf("a shard holds %q", word)
			}
		}
	}
	if inOld == 0 {
		t.Error("the version 1 shard has none of the words that are looked for")
	}
}

func TestZeroModel(t *testing.T) {
	var m Model
	path := filepath.Join(t.TempDir(), "m.hdl")
	_, only := m.Only("a")
	_, priors := m.WithPriors(map[string]float64{"a": 2})
	_, probability := m.Probability("text", "a")
	for _, err := range []error{m.Save(path), m.Attach("kind", nil).Save(path), only, priors, probability} {
		if !errors.Is(err, errEmptyModel) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("a file was left")
	}
	if m.Classify("text").Label != Und || m.Explain("text", 2).Label != Und || m.Costs(nil, "text") || m.CodeCosts(nil, []uint32{1}) || len(m.Info().Tables) > 0 {
		t.Error("it has an answer")
	}
	var trainer Trainer
	if _, _, err := trainer.Train(); err == nil || trainer.Add("a", "text") == nil || trainer.AddCodes("a", nil) == nil {
		t.Error("a zero Trainer gave no error")
	}
}

func TestMismatchedShardsAreRefused(t *testing.T) {
	shard := shardOf(t, Options{Epochs: NoRefinement, Seed: 5}, invented(1, 2, 5))
	for want, o := range map[string]Options{"seed 5": {Epochs: NoRefinement}, "counts alone": {Seed: 5}} {
		trainer := fed(t, o, nil)
		if err := trainer.ReadCounts(bytes.NewReader(shard)); err == nil || !strings.Contains(err.Error(), want) || len(trainer.classes) > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzShard(f *testing.F) {
	o := Options{Epochs: NoRefinement, Dim: 64}
	shard, err := container.Open(shardOf(f, o, invented(1, 2, 5)), container.ShardMagic)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(shard.Sections[container.Counts])
	f.Fuzz(func(t *testing.T, counts []byte) {
		file, trainer := shard.Clone(), fed(t, o, nil)
		file.Sections[container.Counts] = counts
		if trainer.ReadCounts(bytes.NewReader(bytesOf(t, file))) != nil {
			return
		}
		if m, _, err := trainer.Train(); err == nil {
			if _, err := FromBytes(fileOf(t, m)); err != nil {
				t.Errorf("its model does not load: %v", err)
			}
		}
	})
}
