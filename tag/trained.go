package tag

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/profile"
)

// A trained tagger has two sets of profiles, which err differently, and a CRF
// that weighs them. Those of context are refined by margin, and know the words
// that they have met. Those of spelling are counted, and guess better at the rest.
type trained struct {
	encoder
	context, spelling *profile.Model
	scales            scales
	crf               crf
	neutral           []bool // by tag: it is mostly given to tokens that are not words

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
	marginTokens   = 8
)

func (t *trained) label(tokens []Span) {
	w, ok := t.spaces.Get().(*workspace)
	if !ok {
		w = new(workspace)
	}
	defer t.spaces.Put(w)
	for start := 0; start < len(tokens); start += sentenceTokens {
		end, first := min(start+sentenceTokens, len(tokens)), max(start-marginTokens, 0)
		w.sentence.reset()
		for _, token := range tokens[first:min(end+marginTokens, len(tokens))] {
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
		t.context.CodeCosts(w.context[i*n:], t.encoder.context(s, i))
		t.spelling.CodeCosts(w.spelling[i*n:], s.spelling(i))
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

// A tagger's file is that of its context profiles. The attachment has a header,
// the neutral tags, the CRF's weights, and the file of the spelling profiles.
type header struct {
	Version  uint8
	Settings settings
	Scales   scales
}

const version = 1

func (t *trained) model() (*profile.Model, error) {
	var data bytes.Buffer
	le := binary.LittleEndian
	// Writing values of fixed size to a buffer cannot fail.
	_ = binary.Write(&data, le, header{version, t.settings, t.scales})
	_ = binary.Write(&data, le, t.neutral)
	_ = binary.Write(&data, le, t.crf.weights)
	if _, err := t.spelling.WriteTo(&data); err != nil {
		return nil, err
	}
	return t.context.Attach(Kind, data.Bytes()), nil
}

func loadTrained(model *profile.Model) (*trained, error) {
	_, data := model.Attachment()
	if len(data) > 0 && data[0] > version {
		return nil, fmt.Errorf("tagger: %w", profile.ErrNewer)
	}
	corrupt := fmt.Errorf("tagger: %w", profile.ErrCorrupt)
	t := &trained{context: model, tags: model.Labels()}
	if len(t.tags) > MaxTags || model.Info().Dense {
		return nil, corrupt
	}
	var h header
	t.neutral, t.crf = make([]bool, len(t.tags)), newCRF(len(t.tags))
	in, le := bytes.NewBuffer(data), binary.LittleEndian
	if binary.Read(in, le, &h) != nil || binary.Read(in, le, t.neutral) != nil || binary.Read(in, le, t.crf.weights) != nil ||
		h.Settings.Fold < fold.Letters || h.Settings.Fold > fold.ASCII || !usable(h.Scales.Context) || !usable(h.Scales.Spelling) ||
		slices.ContainsFunc(t.crf.weights, func(w float32) bool { return !(math.Abs(float64(w)) < 1e6) }) {
		return nil, corrupt
	}
	var err error
	if t.spelling, err = profile.FromBytes(in.Bytes()); err != nil {
		return nil, fmt.Errorf("tagger: %w", err)
	}
	if t.spelling.Info().Dense || !slices.Equal(t.spelling.Labels(), t.tags) {
		return nil, corrupt
	}
	t.encoder, t.scales, t.allowed = newEncoder(h.Settings), h.Scales, candidates(model)
	return t, nil
}

func usable(scale float32) bool { return scale > 0 && scale <= math.MaxFloat32 }
