package tag

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/ngram"
	"github.com/hdlang/hdlang/profile"
)

// A trained tagger has two sets of profiles, which err differently, and a CRF
// that weighs them. Those of context are refined by margin, and know the words
// that they have met. Those of spelling are counted, and guess better at the rest.
type trained struct {
	encoder
	context  func(costs []float32, codes []hdc.Code) bool
	spelling *learn.Classifier
	scales   scales
	crf      crf
	neutral  []bool // by tag: it is mostly given to tokens that are not words

	tags    []string
	allowed []int
	spaces  sync.Pool
}

// scales multiply the costs under each set of profiles.
type scales struct{ Context, Spelling float32 }

// A workspace is the memory for one sentence at a time.
type workspace struct {
	sentence          sentence
	trellis           trellis
	context, spelling []float32
}

const (
	// A long text is tagged as sentences of at most this many tokens, which also
	// see a margin of those on each side.
	sentenceTokens = 128
	sentenceMargin = 8
)

func (t *trained) label(_ string, tokens []Span) {
	w, ok := t.spaces.Get().(*workspace)
	if !ok {
		w = new(workspace)
	}
	defer t.spaces.Put(w)
	for start := 0; start < len(tokens); start += sentenceTokens {
		end, first := min(start+sentenceTokens, len(tokens)), max(start-sentenceMargin, 0)
		w.sentence.reset()
		for _, token := range tokens[first:min(end+sentenceMargin, len(tokens))] {
			t.add(&w.sentence, token.Text)
		}
		t.measure(w)
		w.trellis.read(len(t.tags), w.context, w.spelling)
		for i, tag := range t.crf.decode(&w.trellis, t.allowed)[start-first : end-first] {
			tokens[start+i].Tag = t.tags[tag]
		}
	}
}

// measure sets the workspace's costs, a row for each token of its sentence.
func (t *trained) measure(w *workspace) {
	s, n := &w.sentence, len(t.tags)
	w.context, w.spelling = resize(w.context, len(s.forms)*n), resize(w.spelling, len(s.forms)*n)
	for i := range s.forms {
		t.context(w.context[i*n:], t.encoder.context(s, i))
		t.spelling.Costs(w.spelling[i*n:], learn.Input{Codes: s.spelling(i)})
	}
	for i := range w.context {
		w.context[i] *= t.scales.Context
		w.spelling[i] *= t.scales.Spelling
	}
}

func (t *trained) neutralTags() map[string]bool {
	neutral := map[string]bool{}
	for i, tag := range t.tags {
		neutral[tag] = t.neutral[i]
	}
	return neutral
}

// version covers the layout of a tagger's attachment, and the codes of a token.
const version = 1

// model returns the tagger as a model whose own profiles are those of context.
func (t *trained) model(context *learn.Classifier) (*profile.Model, error) {
	var w container.Writer
	w.Int(version)
	w.Fixed(t.Seed, 8)
	w.Fixed(uint64(t.Orders), 2)
	w.Int(int(t.Fold))
	w.Bool(t.Words)
	w.Bool(t.Pairs)
	w.Floats(t.scales.Context, t.scales.Spelling)
	for _, neutral := range t.neutral {
		w.Bool(neutral)
	}
	w.Floats(t.crf.weights...)

	f := container.NewModel(Kind, container.FirstFolding)
	f.Sections[container.Attachment] = w
	for name, c := range map[string]*learn.Classifier{container.ClassifierName(0): context, container.Spelling: t.spelling} {
		description, profiles := c.Marshal()
		f.SetClassifier(name, description, profiles)
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	return profile.FromBytes(data)
}

func loadTrained(model *profile.Model) (*trained, error) {
	const largestWeight = 1e6
	t := &trained{context: model.CodeCosts, tags: model.Labels(), allowed: candidates(model)}
	f := container.Of(model)
	r := f.Reader(container.Attachment)
	r.Version(version)
	s := settings{Seed: r.Fixed(8), Orders: ngram.Orders(r.Fixed(2)), Fold: fold.Mode(r.Int(int(fold.ASCII))), Words: r.Bool(), Pairs: r.Bool()}
	t.scales = scales{r.Float(math.MaxFloat32), r.Float(math.MaxFloat32)}
	r.Require(s.Fold >= fold.Letters && t.scales.Context > 0 && t.scales.Spelling > 0, "settings")
	if r.Require(len(t.tags) <= MaxTags, "number of tags") {
		for range t.tags {
			t.neutral = append(t.neutral, r.Bool())
		}
		t.crf = newCRF(len(t.tags))
		r.Floats(t.crf.weights, largestWeight)
	}
	err := r.Close()
	if err == nil {
		t.spelling, err = learn.Unmarshal(f.Classifier(container.Spelling))
	}
	if err != nil {
		return nil, fmt.Errorf("tagger: %w", err)
	}
	if model.Info().Dense || t.spelling.Info().Dense || !slices.Equal(t.spelling.Labels(), t.tags) {
		return nil, fmt.Errorf("tagger: %w: its two sets of profiles do not match", profile.ErrCorrupt)
	}
	t.encoder = newEncoder(s)
	return t, nil
}
