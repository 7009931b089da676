package translit

import (
	"bytes"
	"errors"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/profile"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // the flag exists, and the command line may still set it
}

func samplePairs(name string) []pair { return readPairs("../testdata/translit/" + name) }

func readPairs(path string) (pairs []pair) {
	data, err := os.ReadFile(path)
	if err != nil {
		panic(err)
	}
	for line := range strings.Lines(string(data)) {
		roman, native, _ := strings.Cut(strings.TrimSpace(line), "\t")
		pairs = append(pairs, pair{roman, native})
	}
	return pairs
}

func train(o Options, pairs []pair, words ...entry) (*Transliterator, Summary, error) {
	trainer, err := NewTrainer(o)
	if err != nil {
		return nil, Summary{}, err
	}
	for _, p := range pairs {
		err = errors.Join(err, trainer.Add(p.roman, p.native))
	}
	for _, e := range words {
		err = errors.Join(err, trainer.AddWord(e.word, e.count))
	}
	if err != nil {
		return nil, Summary{}, err
	}
	return trainer.Train()
}

func mustTrain(o Options, pairs []pair, words ...entry) *Transliterator {
	t, _, err := train(o, pairs, words...)
	if err != nil {
		panic(err)
	}
	return t
}

var sample = sync.OnceValue(func() *Transliterator { return mustTrain(Options{}, samplePairs("train.tsv")) })

func fileOf(t *Transliterator) []byte {
	var file bytes.Buffer
	_, _ = t.Model().WriteTo(&file) // a Buffer does not fail
	return file.Bytes()
}

func TestUnseenWords(t *testing.T) {
	var wrong []string
	for _, p := range samplePairs("test.tsv") {
		if got := sample().Convert(p.roman); got != p.native {
			wrong = append(wrong, got)
		}
	}
	if len(wrong) > 2 {
		t.Errorf("wrong: %q", wrong)
	}
}

func TestWordListDecides(t *testing.T) {
	for _, want := range []string{"ताला", "तला"} {
		if got := mustTrain(Options{}, samplePairs("train.tsv"), entry{want, 1}).Convert("tala"); got != want {
			t.Errorf("with %s listed, got %s", want, got)
		}
	}
}

func TestOnlyWordsChange(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "",
		"  kal,\tkaam!\r\n":           "  कल,\tकाम!\r\n",
		"KAL Kal ｋａｌ kál ka\u0301l":   "कल कल कल कल कल",
		"kaaaaam ka'am \uFEFFkal":     "काम काम \uFEFFकल",
		"ghar-ghar (kal) kal-19":      "घर-घर (कल) कल-19",
		"kal.a kal:kaam ka‘am":        "कल." + sample().Convert("a") + " कल:काम काम",
		"<b>kal</b> &amp; kal😀":       "<b>कल</b> &amp; कल😀",
		"\xffkal \x00":                "\xffकल \x00",
		"10 3.5 2nd mp3 100kal":       "",
		"https://kal.in/kaam a@b.org": "",
		"@kal #kal kal_kaam":          "",
		"घर дом 家 ಮನೆ":                "",
		"qqq":                         "", // no pair has the letter
		strings.Repeat("kal", 14):     "",
	} {
		if want == "" {
			want = text
		}
		if got := sample().Convert(text); got != want {
			t.Errorf("Convert(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRank(t *testing.T) {
	texts := rapid.OneOf(rapid.String(), rapid.StringMatching(`([a-p]{1,7}[ ,-]){0,4}`))
	rapid.Check(t, func(t *rapid.T) {
		text, k := texts.Draw(t, "text"), rapid.IntRange(1, 12).Draw(t, "k")
		ranked := sample().Rank(nil, text, k)
		if len(ranked) < 1 || len(ranked) > k || ranked[0].Text != sample().Convert(text) {
			t.Fatalf("got %v", ranked)
		}
		sum, seen := 0.0, map[string]bool{}
		for i, s := range ranked {
			if sum += s.Confidence; seen[s.Text] || !(s.Confidence > 0) || sum > 1.001 || i > 0 && s.Confidence > ranked[i-1].Confidence {
				t.Fatalf("got %v", ranked)
			}
			seen[s.Text] = true
		}
		if more := sample().Rank(nil, text, 100); !slices.Equal(more[:len(ranked)], ranked) {
			t.Fatalf("the best %d are %v, but the best 100 start %v", k, ranked, more[:len(ranked)])
		}
	})
}

func TestTrainingIgnoresOrderAndForm(t *testing.T) {
	pairs := samplePairs("train.tsv")
	slices.Reverse(pairs)
	pairs[0] = pair{pairs[0].roman + ", " + pairs[1].roman, pairs[0].native + ", " + pairs[1].native}
	pairs[1] = pair{"roman", "native"}
	pairs[2] = pair{" " + strings.ToUpper(pairs[2].roman), "\u200E" + pairs[2].native + "\r"}
	other, summary, err := train(Options{Threads: 3}, append(pairs, pair{"12", "१२"}, pair{"two words", "एक"}))
	if err != nil || summary.Skipped != 3 || !bytes.Equal(fileOf(other), fileOf(sample())) {
		t.Errorf("got another model: %+v, %v", summary, err)
	}
}

func TestSize(t *testing.T) {
	pairs := samplePairs("train.tsv")
	var words []entry
	for i, a := range pairs {
		for _, b := range pairs {
			words = append(words, entry{a.native + b.native, float64(1 + i)})
		}
	}
	small, summary, err := train(Options{Size: 30000}, pairs, words...)
	if err != nil || len(fileOf(small)) > 30000 || summary.Words < 1000 || summary.Words > 2500 {
		t.Errorf("%+v, %v", summary, err)
	}
}

func TestBadTraining(t *testing.T) {
	good := []pair{{"kal", "कल"}}
	for want, c := range map[string]struct {
		Options
		pairs []pair
		words []entry
	}{
		"no pairs":        {pairs: []pair{{"one", "two"}}},
		"wrong way round": {pairs: []pair{{"कल", "kal"}}},
		"UTF-8":           {pairs: []pair{{"kal", "\xff"}}},
		"positive":        {pairs: good, words: []entry{{"कल", math.NaN()}}},
		"script":          {pairs: good, words: []entry{{"ಮನೆ", 1}}},
		"fit":             {Options{Size: 500}, good, nil},
		"planes":          {Options{Planes: 3}, good, nil},
	} {
		if _, _, err := train(c.Options, c.pairs, c.words...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestOnePair(t *testing.T) {
	if got := mustTrain(Options{}, []pair{{"a", "अ"}}).Convert("a b"); got != "अ b" {
		t.Errorf("got %q", got)
	}
}

func TestAnyAttachment(t *testing.T) {
	model := sample().Model()
	_, whole := model.Attachment()
	if _, err := New(model.Attach("", nil)); err == nil {
		t.Error("took a classifier")
	}
	if _, err := New(model.Attach(Kind, []byte{tablesVersion + 1})); !errors.Is(err, profile.ErrNewer) {
		t.Errorf("a later version gave %v", err)
	}
	try := func(data []byte) {
		if damaged, err := New(model.Attach(Kind, data)); err == nil {
			damaged.Rank(nil, "kitaab ghar abcdefghijklmnoprstuvwy", 3)
		} else if !errors.Is(err, profile.ErrCorrupt) && !errors.Is(err, profile.ErrNewer) {
			t.Fatal(err)
		}
	}
	for i, b := range whole {
		try(whole[:i])
		for _, other := range []byte{0, b + 1, 0xff} {
			try(slices.Concat(whole[:i], []byte{other}, whole[i+1:]))
		}
	}
}

func TestAModelKeepsItsWeights(t *testing.T) {
	saved, err := Load("testdata/v1.hdl")
	if err != nil {
		t.Fatal(err)
	}
	if got := saved.weights.final[logFrequency]; got != -0.6 || sample().weights != fitted {
		t.Errorf("version 1 has %v, and a new model %v", got, sample().weights)
	}
}

func TestNGramsAreDistributions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringMatching(`[\x01-\x03]{1,10}`)
		n := newNGrams(rapid.SliceOfN(word, 1, 30).Draw(t, "words"))
		context, _ := n.follow(n.start, word.Draw(t, "start"), false)
		var sum float64
		for symbol := range byte(64) {
			_, cost := n.step(context, symbol)
			sum += math.Exp2(-float64(cost))
		}
		if math.Abs(sum-1) > 0.01 {
			t.Fatalf("the probabilities add up to %v", sum)
		}
	})
}

// Saved models depend on the codes: a change to them needs a new tablesVersion.
func TestCodesArePinned(t *testing.T) {
	var sum uint32
	add := func(codes []hdc.Code, _ byte, _ int) {
		for _, code := range codes {
			sum = sum*31 + code
		}
	}
	var s search
	s.reading.moveTo(s.letters("chaathee"), 4)
	add(s.reading.after(history{0x01020304, 0x05060708}), 0, 0)
	s.transcript = transcript{[]byte{1, 2, 1, 2, 1}, make([]string, 5)}
	s.transcript.each(&s.writing, make([][]string, 3), add)
	if sum != 0xb448d58a {
		t.Errorf("the codes sum to %#x", sum)
	}
}

// Files that a release saved must open, and mean the same, in every later one.
func TestVersion1File(t *testing.T) {
	saved, err := Load("testdata/v1.hdl")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := saved.Convert("daal roti"), "दाल रोटी"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNilAndZeroValues(t *testing.T) {
	for _, model := range []*profile.Model{nil, {}, new(profile.Model).Attach(Kind, nil)} {
		if _, err := New(model); err == nil {
			t.Errorf("New took %v", model)
		}
	}
	if got := new(Transliterator).Convert("kal"); got != "kal" {
		t.Errorf("the zero Transliterator gives %s", got)
	}
	var trainer Trainer
	if _, _, err := trainer.Train(); err == nil {
		t.Error("learned from nothing")
	}
	if err := trainer.Add("kal", "कल"); err != nil {
		t.Fatal(err)
	}
	if learned, _, err := trainer.Train(); err != nil || learned.Convert("kal") != "कल" {
		t.Errorf("the zero Trainer did not learn: %v", err)
	}
}
