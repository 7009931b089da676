package hdc

import (
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/internal/simd"
)

// MaxSparseDim is the most bits that a sparse hypervector can have.
const MaxSparseDim = 1 << 24

// A Code is the 32-bit hypervector of a bound feature, such as an n-gram. Its
// high bits pick the feature's one bit in a sparse vector of any dimension.
type Code = uint32

// Sparse is a binary hypervector with few bits set, held as the list of them.
// The zero value is ready for Bundle, and reusing one avoids allocation.
type Sparse struct {
	dim  int
	bits []uint32
}

// SparseSlots returns how many classes of codes a vector of dim bits tells
// apart: 2^20, or 2^24 for a larger dim. Codes that are counted by slot can
// therefore be laid out afterwards at any smaller dimension.
func SparseSlots(dim int) int {
	if dim <= 1<<20 {
		return 1 << 20
	}
	return MaxSparseDim
}

// SparseBit returns the bit, of dim, that code picks.
func SparseBit(code Code, dim int) int {
	return int(simd.Pick(code, simd.SlotMask(dim), uint32(dim)))
}

// Bundle sets s to the OR of the codes' one-bit vectors of dim bits. It panics
// unless dim is from 1 to MaxSparseDim.
func (s *Sparse) Bundle(dim int, codes []Code) {
	if dim < 1 || dim > MaxSparseDim {
		badSparseDim(dim)
	}
	if room := len(codes) + simd.Slack; room > cap(s.bits) {
		s.bits = slices.Grow(s.bits[:0], room)
	}
	s.dim = dim
	s.bits = s.bits[:simd.Distinct(s.bits, codes, simd.SlotMask(dim), uint32(dim))]
}

func badSparseDim(dim int) {
	panic(fmt.Sprintf("hdc: sparse dimension %d is not from 1 to %d", dim, MaxSparseDim))
}

// Len returns how many bits are set.
func (s *Sparse) Len() int { return len(s.bits) }

// Bits returns the set bits in no particular order. The slice belongs to s: do
// not change it, or use it after the next Bundle.
func (s *Sparse) Bits() []uint32 { return s.bits }

// BitSet returns a copy of s with every bit spelt out.
func (s *Sparse) BitSet() *bitset.BitSet {
	b := bitset.New(uint(s.dim))
	for _, bit := range s.bits {
		b.Set(uint(bit))
	}
	return b
}
