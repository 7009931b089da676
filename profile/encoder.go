package profile

import (
	"math"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/ngram"
)

// settings decide the hypervector of a text.
type settings struct {
	Seed     uint64
	DenseDim int // 0 if it is sparse
	Orders   ngram.Orders
	Fold     Fold
	Words    Words
	// Syllabic gives text in Han or Hangul orders 1 and 2 in place of Orders and
	// Words, since each character there is a syllable.
	Syllabic bool
	// FixedTies breaks the even votes of every dense bundle by one fixed vector,
	// as the first release did. Only its models set it.
	FixedTies bool
}

const (
	settingsVersion = 1
	fixedTiesSeed   = 0x746965627265616b // "tiebreak"
)

func (s settings) section() []byte {
	var w container.Writer
	w.Int(settingsVersion)
	w.Uint(s.Seed)
	w.Int(s.DenseDim)
	w.Int(int(s.Orders))
	w.Int(int(s.Fold))
	w.Int(int(s.Words))
	w.Bool(s.Syllabic)
	w.Bool(s.FixedTies)
	return w
}

func readSettings(f *container.File) (settings, error) {
	r := f.Reader(container.Encoding)
	r.Version(settingsVersion)
	s := settings{
		Seed: r.Uint(math.MaxUint64), DenseDim: r.Int(learn.MaxDenseDim), Orders: ngram.Orders(r.Int(math.MaxUint16)),
		Fold: Fold(r.Int(int(ASCII))), Words: Words(r.Int(int(WordPairs))), Syllabic: r.Bool(), FixedTies: r.Bool(),
	}
	r.Require(s.Orders != 0 && s.Fold != AutoFold && s.Words != AutoWords && s.DenseDim%64 == 0, "setting")
	return s, r.Close()
}

// An encoder turns text into hypervectors, for training and classifying alike.
type encoder struct {
	settings
	dense            *hdc.Encoder
	ties             hdc.Vector // with FixedTies
	sparse, syllabic *hdc.SparseEncoder
}

// newEncoder needs settings that have been checked.
func newEncoder(s settings) encoder {
	e := encoder{settings: s}
	if s.DenseDim > 0 {
		e.dense = hdc.NewEncoder(s.DenseDim, s.Seed, s.Orders.List()...)
		if s.FixedTies {
			e.ties = hdc.Random(s.DenseDim, fixedTiesSeed)
			e.dense = e.dense.WithTies(e.ties)
		}
		return e
	}
	features := hdc.SparseFeatures{Orders: s.Orders.List(), Pairs: s.Words == WordPairs}
	if s.Words != NoWords {
		features.WordCodes = 2
	}
	e.sparse, _ = hdc.NewSparseEncoder(s.Seed, features)
	e.syllabic, _ = hdc.NewSparseEncoder(s.Seed, hdc.SparseFeatures{Orders: []int{1, 2}})
	return e
}

// A window is a folded stretch of text. A longer one would fill up a sparse vector.
type window struct {
	chars   []rune
	scripts uint32 // has a bit for each script in chars, and perhaps more
}

func (w window) empty() bool { return len(w.chars) < 2 }

// next folds the first window of text, and returns it with the rest.
func (e *encoder) next(s *scratch, text string) (window, string) {
	chars, scripts, rest := s.folder.Next(text, fold.Mode(e.Fold))
	return window{chars, scripts}, rest
}

// windows calls visit with each window of text that has something to encode.
func (e *encoder) windows(s *scratch, text string, visit func(window)) {
	for text != "" {
		var w window
		w, text = e.next(s, text)
		if !w.empty() {
			visit(w)
		}
	}
}

// inputs calls visit with the encoding of each window of text, in the given scripts.
func (e *encoder) inputs(text string, scripts uint32, visit func(learn.Input)) {
	s := borrow()
	defer s.release()
	e.windows(s, text, func(w window) {
		var in learn.Input
		if e.encode(&in, &s.buffers, w.only(s, scripts)) {
			visit(in)
		}
	})
}

// inputBuffers are the memory behind a learn.Input.
type inputBuffers struct {
	codes  []hdc.Code
	vector hdc.Vector
}

// encode sets an empty input to a window's, and reports whether that has any n-gram.
func (e *encoder) encode(in *learn.Input, b *inputBuffers, w window) bool {
	if e.dense == nil {
		b.codes = e.binder(w).AppendCodes(b.codes[:0], w.chars)
		in.Codes = b.codes
		return len(b.codes) > 0
	}
	if b.vector.Dim() != e.DenseDim {
		b.vector = hdc.New(e.DenseDim)
	}
	in.Features = e.dense.Encode(b.vector, w.chars)
	if in.Features > 0 {
		in.Vector = b.vector
	}
	return in.Features > 0
}

const syllabicScripts = 1<<fold.Han | 1<<fold.Hangul

func (e *encoder) binder(w window) *hdc.SparseEncoder {
	if e.Syllabic && w.scripts&syllabicScripts != 0 && syllabicScripts>>w.dominant()&1 != 0 {
		return e.syllabic
	}
	return e.sparse
}

// scratch is the working space for one text at a time.
type scratch struct {
	folder     fold.Folder
	first      window // of the text in hand
	firstBytes int
	filtered   []rune
	buffers    inputBuffers
	parts      []part
	unknown    float32 // the evidence for scripts that no table has
	ranked     []Result
}

var scratches sync.Pool

func borrow() *scratch {
	if s, ok := scratches.Get().(*scratch); ok {
		return s
	}
	return new(scratch)
}

func (s *scratch) release() { scratches.Put(s) }
