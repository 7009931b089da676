package hdc

import (
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// SparseFeatures says which spans of a text a SparseEncoder binds. A word is
// what lies between two spaces, so a text should start and end with one.
type SparseFeatures struct {
	// Orders are the lengths of the n-grams, from 1 to 16. An n-gram stays within
	// a word and its two spaces, and a lone space is not one.
	Orders []int
	// WordCodes is the number of codes for each whole word: 0, 1 or 2. Two make a
	// word less likely to be mistaken for another, as in a Bloom filter.
	WordCodes int
	// Pairs adds a code for each two adjacent words.
	Pairs bool
}

// A SparseEncoder binds the spans of a text into codes. A character is 32 random
// bits; a span is the XOR of its characters, each rotated once for every
// character after it; and a multiplication spreads that into the span's code.
// It is safe for concurrent use.
type SparseEncoder struct{ recipe simd.Recipe }

// NewSparseEncoder returns the encoder for a seed.
func NewSparseEncoder(seed uint64, f SparseFeatures) (*SparseEncoder, error) {
	r := simd.Recipe{Seed: simd.RecipeSeed(seed), Words: uint32(f.WordCodes)}
	for _, order := range f.Orders {
		if order < 1 || order > simd.MaxOrder {
			return nil, fmt.Errorf("n-gram order %d is not from 1 to %d", order, simd.MaxOrder)
		}
		r.Orders |= 1 << (order - 1)
	}
	if f.WordCodes < 0 || f.WordCodes > 2 {
		return nil, errors.New("a word has 0, 1 or 2 codes")
	}
	if f.Pairs {
		r.Pairs = 1
	}
	return &SparseEncoder{r}, nil
}

// AppendCodes appends the code of each span of chars to dst, in no particular
// order. It uses dst's spare capacity as working space.
func (e *SparseEncoder) AppendCodes(dst []Code, chars []rune) []Code {
	n := len(dst)
	dst = slices.Grow(dst, e.recipe.Room(len(chars)))
	return dst[:n+simd.Bind(dst[n:cap(dst)], chars, &e.recipe)]
}

// A SparseSpan is the feature chars[Start:End].
type SparseSpan struct {
	Start, End int
	Words      int // 0 for an n-gram, 1 for a word and 2 for a pair
	Code       Code
}

// Spans yields the codes that AppendCodes gives, slowly, with where each is from.
func (e *SparseEncoder) Spans(chars []rune) iter.Seq[SparseSpan] {
	return func(yield func(SparseSpan) bool) {
		going := true
		emit := func(start, end, words int, multiplier uint32) {
			var bound uint32
			for _, c := range chars[start:end] {
				bound = bits.RotateLeft32(bound, simd.BindStep) ^ simd.Item(c, e.recipe.Seed)
			}
			going = going && yield(SparseSpan{start, end, words, bound * multiplier})
		}
		last, beforeLast := -1, -1 // the latest spaces
		for i := 0; i < len(chars) && going; i++ {
			for order := 1; order <= min(i+1-max(last, 0), simd.MaxOrder); order++ {
				if e.recipe.Orders>>(order-1)&1 != 0 && (order > 1 || chars[i] != ' ') {
					emit(i+1-order, i+1, 0, simd.GramMul)
				}
			}
			if chars[i] != ' ' {
				continue
			}
			if last >= 0 {
				for _, multiplier := range []uint32{simd.WordMul, simd.Word2Mul}[:e.recipe.Words] {
					emit(last, i+1, 1, multiplier)
				}
			}
			if beforeLast >= 0 && e.recipe.Pairs != 0 {
				emit(beforeLast, i+1, 2, simd.PairMul)
			}
			last, beforeLast = i, last
		}
	}
}
