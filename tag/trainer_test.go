package tag

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func sampleSentences(t *testing.T, name string) []example {
	t.Helper()
	return readCoNLL(t, "../testdata/tagged/"+name+".conll")
}

func readCoNLL(t *testing.T, path string) (examples []example) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for sentence := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n\n") {
		var e example
		for line := range strings.SplitSeq(sentence, "\n") {
			token, tag, _ := strings.Cut(line, "\t")
			e.tokens, e.tags = append(e.tokens, token), append(e.tags, tag)
		}
		examples = append(examples, e)
	}
	return examples
}

// train returns a model's file.
func train(t *testing.T, options profile.Options, examples []example) []byte {
	t.Helper()
	trainer, err := NewTrainer(options)
	for i := 0; i < len(examples) && err == nil; i++ {
		err = trainer.Add(examples[i].tokens, examples[i].tags)
	}
	if err != nil {
		t.Fatal(err)
	}
	model, _, err := trainer.Train()
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := model.WriteTo(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func modelOf(t *testing.T, file []byte) *profile.Model {
	t.Helper()
	model, err := profile.FromBytes(file)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func sampleModel(t *testing.T, options profile.Options) *profile.Model {
	t.Helper()
	return modelOf(t, train(t, options, sampleSentences(t, "train")))
}

func accuracyOn(tagger *Tagger, examples []example) float64 {
	var right, all float64
	for _, e := range examples {
		for i, token := range tagger.TagTokens(e.tokens).Tokens {
			if all++; token.Tag == e.tags[i] {
				right++
			}
		}
	}
	return right / all
}

func TestLearnsWithAnyOptions(t *testing.T) {
	for _, o := range []profile.Options{
		{}, {Epochs: profile.NoRefinement}, {Size: 20000}, {Dim: 5000, Planes: 4, Seed: 9},
		{NGrams: []int{2, 3}, Words: profile.NoWords, Fold: profile.Letters}, {Fold: profile.ASCII, Select: 2000},
	} {
		file := train(t, o, sampleSentences(t, "train"))
		if got := accuracyOn(taggerOf(t, modelOf(t, file)), sampleSentences(t, "test")); got < 0.85 || o.Size > 0 && len(file) > o.Size {
			t.Errorf("%+v: accuracy is %.2f, in %d bytes", o, got, len(file))
		}
	}
}

func TestModelIgnoresOrderAndThreads(t *testing.T) {
	examples := sampleSentences(t, "train")
	first := train(t, profile.Options{Threads: 1}, examples)
	slices.Reverse(examples)
	if !bytes.Equal(first, train(t, profile.Options{Threads: 4}, examples)) {
		t.Error("the files differ")
	}
}

// Only the first token shows which tag a run of them has.
func TestTransitionsReachPastTheNeighbours(t *testing.T) {
	var examples []example
	for i := range 200 {
		tag := []string{"left", "right"}[i%2]
		examples = append(examples, example{
			tokens: slices.Concat([]string{tag}, slices.Repeat([]string{"x"}, 8), []string{strconv.Itoa(i)}),
			tags:   slices.Repeat([]string{tag}, 10),
		})
	}
	if got := accuracyOn(taggerOf(t, modelOf(t, train(t, profile.Options{}, examples[20:]))), examples[:20]); got != 1 {
		t.Errorf("accuracy is %.2f", got)
	}
}

func TestLearnsFromOneSentence(t *testing.T) {
	one := sampleSentences(t, "train")[:1]
	if got := accuracyOn(taggerOf(t, modelOf(t, train(t, profile.Options{}, one))), one); got != 1 {
		t.Errorf("accuracy is %.2f", got)
	}
}

func TestTrainedSpansAndChoices(t *testing.T) {
	const text = "Ravi kal office ja raha hai, 5 baje!"
	model := sampleModel(t, profile.Options{})
	if got, want := bracketed(taggerOf(t, model).Tag(text).Spans), "[Ravi]name [kal]hi-Latn [office]en [ja raha hai, 5 baje!]hi-Latn"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := bracketed(taggerOf(t, model, "en").Tag(text).Spans), "["+text+"]en"; got != want {
		t.Errorf("under Only: got %s, want %s", got, want)
	}
	weighted := sampleModel(t, profile.Options{ClassWeights: map[string]float64{"name": 1e30}})
	if got, want := bracketed(taggerOf(t, weighted).Tag(text).Spans), "["+text+"]name"; got != want {
		t.Errorf("with class weights: got %s, want %s", got, want)
	}
}

func TestGradientMatchesLikelihood(t *testing.T) {
	const tags, tokens = 3, 4
	random := rand.New(rand.NewPCG(1, 2))
	noise := func(n int, scale float32) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = scale * random.Float32()
		}
		return values
	}
	c, l := crf{tags, noise(crfWeights(tags), 0.3)}, sequence{[]uint8{0, 2, 2, 1}, noise(tags*tokens, 6), noise(tags*tokens, 6)}
	likelihood := func() float64 {
		var tr trellis
		tr.read(tags, l.context, l.spelling)
		c.score(&tr)
		var right, all float64
		for number := range tags * tags * tags * tags {
			score, previous, same := 0.0, -1, true
			for i := range tokens {
				tag := number % tags
				score += float64(tr.scores[i*tags+tag] + c.after(previous)[tag])
				number, previous, same = number/tags, tag, same && tag == int(l.tags[i])
			}
			if all += math.Exp2(score); same {
				right = score
			}
		}
		return right - math.Log2(all)
	}
	f := objective{crf: c, gradient: crf{tags, make([]float32, len(c.weights))}}
	f.differentiate(&l)
	for k, got := range f.gradient.weights {
		const step = 1e-3
		before := likelihood()
		c.weights[k] += step
		// The fit's exponential is a few per cent out.
		if want := (likelihood() - before) / step; math.Abs(float64(got)-want) > 0.1 {
			t.Errorf("weight %d: gradient is %.3f, want %.3f", k, got, want)
		}
		c.weights[k] -= step
	}
}

func TestTrainerRefuses(t *testing.T) {
	many := make([]string, MaxTags+1)
	for i := range many {
		many[i] = strconv.Itoa(i)
	}
	pair := []string{"a", "b"}
	for want, c := range map[string]struct {
		options      profile.Options
		tokens, tags []string
	}{
		"cannot be dense":      {options: profile.Options{Dense: true}},
		"no tagged sentences":  {},
		"2 tokens and 1 tags":  {tokens: pair, tags: pair[:1]},
		`"b" has no tag`:       {tokens: pair, tags: []string{"a", ""}},
		"more than 256 tags":   {tokens: many, tags: many},
		"do not fit in 100":    {profile.Options{Size: 100}, pair, pair},
		`no token has the tag`: {profile.Options{ClassWeights: map[string]float64{"c": 2}}, pair, pair},
	} {
		trainer, err := NewTrainer(c.options)
		if err == nil {
			err = trainer.Add(c.tokens, c.tags)
		}
		if err == nil {
			_, _, err = trainer.Train()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNewRefusesBadAttachments(t *testing.T) {
	model := sampleModel(t, profile.Options{})
	_, data := model.Attachment()
	for _, n := range []int{0, 5, 100, len(data) / 2, len(data) - 1} {
		if _, err := New(model.Attach(Kind, data[:n])); !errors.Is(err, profile.ErrCorrupt) && !errors.Is(err, profile.ErrTruncated) {
			t.Errorf("cut to %d bytes: %v", n, err)
		}
	}
	if _, err := New(model.Attach(Kind, []byte{version + 1})); !errors.Is(err, profile.ErrNewer) {
		t.Errorf("a newer version: %v", err)
	}
	if _, err := New(model.Attach("something else", data)); err == nil {
		t.Error("another kind of model was taken")
	}
}

// Saved taggers depend on the codes.
func TestCodesAreFrozen(t *testing.T) {
	e := newEncoder(new(Trainer).settings())
	var s sentence
	e.encode(&s, []string{"kal", "9", "McDonald's", "में", "!!"})
	var sum uint32
	for _, code := range e.context(&s, 2) {
		sum += code
	}
	if want := uint32(2678382824); sum != want {
		t.Errorf("the codes sum to %d, want %d", sum, want)
	}
}

func FuzzAttachment(f *testing.F) {
	trainer, _ := NewTrainer(profile.Options{Size: 2000})
	if err := trainer.Add([]string{"kal", "meeting", "!"}, []string{"hi", "en", "other"}); err != nil {
		f.Fatal(err)
	}
	model, _, err := trainer.Train()
	if err != nil {
		f.Fatal(err)
	}
	_, data := model.Attachment()
	f.Add(data, "kal meeting hai, 5 baje")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		tagger, err := New(model.Attach(Kind, data))
		if err != nil {
			return
		}
		for _, token := range tagger.Tag(text).Tokens {
			if token.Tag == "" || text[token.Start:token.End] != token.Text {
				t.Errorf("got %+v", token)
			}
		}
	})
}

// Files that a release saved must open, and mean the same, in every later one.
func TestVersion1File(t *testing.T) {
	model, err := profile.Load("testdata/v1.hdl")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := bracketed(taggerOf(t, model).Tag("Ravi kal office ja raha hai").Spans), "[Ravi]name [kal]hi-Latn [office]en [ja raha hai]hi-Latn"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
