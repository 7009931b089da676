package profile

import (
	"bytes"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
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
	for name, distance := range map[string]int{"dense": 672, "counts": 31, "margin": 1483} {
		m, err := Load("testdata/v1-" + name + ".hdl")
		if err != nil {
			t.Fatal(err)
		}
		if got := m.Classify(text); got.Label != "de" || got.Distance != distance {
			t.Errorf("%s: got %v, want de at %d", name, got, distance)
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

// resealed mends the checksums, and the length unless that is being tested.
func resealed(file []byte, size uint64) []byte {
	file = slices.Clone(file)
	le.PutUint64(file[12:], size)
	le.PutUint32(file[20:], crc32.ChecksumIEEE(file[:20]))
	le.PutUint32(file[len(file)-4:], crc32.ChecksumIEEE(file[:len(file)-4]))
	return file
}

func TestBadFilesSayWhy(t *testing.T) {
	file := fileOf(t, trained(t, Options{Size: 1500}, comments(t, "train")))
	check := func(what string, data []byte, want error) {
		t.Helper()
		_, fromBytes := FromBytes(data)
		if _, read := Read(bytes.NewReader(data)); !errors.Is(fromBytes, want) || !errors.Is(read, want) {
			t.Fatalf("%s: got %v and %v, want %v", what, fromBytes, read, want)
		}
	}
	for i := range file {
		check("cut", file[:i], ErrTruncated)
		flipped := slices.Clone(file)
		if flipped[i] ^= 4; i < len(modelMagic) {
			check("flipped", flipped, ErrFormat)
		} else {
			check("flipped", flipped, ErrCorrupt)
		}
	}
	check("extended", append(slices.Clone(file), 0), ErrCorrupt)
	newer := slices.Clone(file)
	newer[8]++
	check("newer", resealed(newer, uint64(len(file))), ErrNewer)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check("boastful", resealed(file, 1<<30), ErrTruncated)
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("a claim of 1 GB allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func FuzzModel(f *testing.F) {
	for _, o := range []Options{{Dim: 8}, {Dim: 8, Epochs: NoRefinement}, {Dim: 64, Dense: true}} {
		f.Add(fileOf(f, trained(f, o, comments(f, "test"))), "danke, спасибо")
	}
	f.Fuzz(func(t *testing.T, file []byte, text string) {
		if len(file) < preludeBytes+checksumBytes {
			return
		}
		m, err := FromBytes(resealed(file, uint64(len(file))))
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
	f.Add(shardOf(f, o, invented(1, 2, 5)))
	f.Fuzz(func(t *testing.T, shard []byte) {
		if len(shard) < preludeBytes+checksumBytes {
			return
		}
		trainer := fed(t, o, nil)
		if trainer.ReadCounts(bytes.NewReader(resealed(shard, uint64(len(shard))))) != nil {
			return
		}
		if m, _, err := trainer.Train(); err == nil {
			if _, err := FromBytes(fileOf(t, m)); err != nil {
				t.Errorf("its model does not load: %v", err)
			}
		}
	})
}
