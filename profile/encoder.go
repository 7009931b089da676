package profile

import (
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// settings decide the hypervector of a text. The files hold them field by field.
type settings struct {
	Seed     uint64
	DenseDim uint32
	Orders   uint16 // bit n-1 stands for order n
	Dense    bool
	Fold     Fold
	Words    Words
	WordBits uint8
	Planes   uint8
	// Syllabic gives text in Han or Hangul orders 1 and 2 in place of Orders and
	// Words, since each character there is a syllable.
	Syllabic bool
}

func (s *settings) orders() []int {
	var orders []int
	for n := 1; n <= simd.MaxOrder; n++ {
		if s.Orders>>(n-1)&1 != 0 {
			orders = append(orders, n)
		}
	}
	return orders
}

func orderBits(orders ...int) (set uint16) {
	for _, n := range orders {
		set |= 1 << (n - 1)
	}
	return set
}

// An encoder turns folded text into hypervectors, for training and classifying alike.
type encoder struct {
	settings
	dense            *hdc.Encoder
	sparse, syllabic *hdc.SparseEncoder
}

// newEncoder needs settings that have been checked.
func newEncoder(s settings) encoder {
	e := encoder{settings: s}
	if s.Dense {
		e.dense = hdc.NewEncoder(int(s.DenseDim), s.Seed, s.orders()...)
		return e
	}
	e.sparse, _ = hdc.NewSparseEncoder(s.Seed, hdc.SparseFeatures{Orders: s.orders(), WordCodes: int(s.WordBits), Pairs: s.Words == WordPairs})
	e.syllabic, _ = hdc.NewSparseEncoder(s.Seed, hdc.SparseFeatures{Orders: []int{1, 2}})
	return e
}

// A window is a folded stretch of text.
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
		if w, text = e.next(s, text); !w.empty() {
			visit(w)
		}
	}
}

const syllabicScripts = 1<<fold.Han | 1<<fold.Hangul

func (e *encoder) binder(w window) *hdc.SparseEncoder {
	if e.Syllabic && w.scripts&syllabicScripts != 0 && syllabicScripts>>w.dominant()&1 != 0 {
		return e.syllabic
	}
	return e.sparse
}

// codes returns the window's sparse codes, in s.
func (e *encoder) codes(s *scratch, w window) []hdc.Code {
	s.codes = e.binder(w).AppendCodes(s.codes[:0], w.chars)
	return s.codes
}

// encodeDense sets s.vector to the window's, and returns its number of n-grams.
func (e *encoder) encodeDense(s *scratch, w window) int {
	if s.vector.Dim() != int(e.DenseDim) {
		s.vector = hdc.New(int(e.DenseDim))
	}
	return e.dense.Encode(s.vector, w.chars)
}

// scratch is the working space for one text at a time.
type scratch struct {
	folder     fold.Folder
	first      window // of the text in hand
	firstBytes int
	filtered   []rune
	codes      []hdc.Code
	set        hdc.Sparse
	vector     hdc.Vector
	bundler    *hdc.Bundler
	parts      []part
	unknown    float32 // the evidence for scripts that no table has
	columns    []int
	floats     []float32
	ranked     []Result
	touched    int16 // the sum of reads that only warm the cache, so that they are not optimised away
}

var scratches sync.Pool

func borrow() *scratch {
	if s, ok := scratches.Get().(*scratch); ok {
		return s
	}
	return new(scratch)
}

func (s *scratch) release() { scratches.Put(s) }
