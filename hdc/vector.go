package hdc

import (
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/internal/simd"
)

// MaxDim is the most bits that a Vector can have.
const MaxDim = 1 << 28

// A Vector is a binary hypervector. Like a slice it refers to its storage, so
// copies share their bits; Clone makes one that does not.
//
// Its dimension is a positive multiple of 64. Multiples of 1,024 are fastest.
type Vector struct {
	words []uint64
}

// New returns a vector of dim zero bits.
func New(dim int) Vector { return Vector{simd.AlignedWords(wordsFor(dim))} }

// FromWords returns the vector whose bit i is bit i%64 of words[i/64]. It shares
// words, which must have dim/64 elements.
func FromWords(dim int, words []uint64) Vector {
	if len(words) != wordsFor(dim) {
		panic(fmt.Sprintf("hdc: %d words are not a vector of dimension %d", len(words), dim))
	}
	return Vector{words}
}

// Dim returns the number of bits in v.
func (v Vector) Dim() int { return 64 * len(v.words) }

// Words returns v's storage, laid out as FromWords describes.
func (v Vector) Words() []uint64 { return v.words }

// BitSet returns a view of v: a change to either shows in both, so long as the
// set does not grow.
func (v Vector) BitSet() *bitset.BitSet { return bitset.From(slices.Clip(v.words)) }

// Clone returns a copy of v with storage of its own.
func (v Vector) Clone() Vector {
	clone := Vector{simd.AlignedWords(len(v.words))}
	copy(clone.words, v.words)
	return clone
}

// Equal reports whether v and other have the same dimension and bits.
func (v Vector) Equal(other Vector) bool { return slices.Equal(v.words, other.words) }

// Distance returns the Hamming distance: the number of bits in which a and b
// differ.
func Distance(a, b Vector) int {
	b.mustHaveDim(a.Dim())
	return simd.Hamming(a.words, b.words)
}

// Similarity returns 1 - 2·Distance(a, b)/dim, the cosine of a and b read as
// vectors of ±1: 1 if they are equal, near 0 if unrelated, -1 if opposite.
func Similarity(a, b Vector) float64 {
	return float64(a.Dim()-2*Distance(a, b)) / float64(a.Dim())
}

// Bind returns a XOR b, which resembles neither. Binding preserves distances and
// is its own inverse: Bind(Bind(a, b), b) equals a.
func Bind(a, b Vector) Vector {
	v := New(a.Dim())
	v.SetBind(a, b)
	return v
}

// SetBind sets v to Bind(a, b). It may be a or b itself.
func (v Vector) SetBind(a, b Vector) {
	a.mustHaveDim(v.Dim())
	b.mustHaveDim(v.Dim())
	x, y := a.words[:len(v.words)], b.words[:len(v.words)]
	for i := range v.words {
		v.words[i] = x[i] ^ y[i]
	}
}

func validDim(dim int) bool { return dim > 0 && dim <= MaxDim && dim%64 == 0 }

func wordsFor(dim int) int {
	if !validDim(dim) {
		panic(fmt.Sprintf("hdc: dimension %d is not a multiple of 64 from 64 to %d", dim, MaxDim))
	}
	return dim / 64
}

func (v Vector) mustHaveDim(dim int) {
	if v.Dim() != dim {
		panicDim(v.Dim(), dim)
	}
}

// panicDim stands apart so that mustHaveDim can be inlined.
//
//go:noinline
func panicDim(got, want int) {
	panic(fmt.Sprintf("hdc: vector has dimension %d, want %d", got, want))
}
