package hdc

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/internal/simd"
)

// A SparseShape is the size of a SparseMemory.
type SparseShape struct {
	Dim      int // bits in a plane, from 1 to MaxSparseDim
	Profiles int // at least 1
	Planes   int // for each profile: 1, 2, 4 or 8
}

// RowBytes returns what one dimension takes. A row grows to a power of two where
// that costs little, since a row that straddles two cache lines costs double.
func (s SparseShape) RowBytes() int {
	width := (s.Profiles*s.Planes + 7) / 8
	if round := 1 << bits.Len(uint(width-1)); round-width <= round/8 {
		return round
	}
	return width
}

// Bytes returns the length of SparseMemory.Bytes.
func (s SparseShape) Bytes() int64 { return int64(s.Dim)*int64(s.RowBytes()) + simd.Slack }

func (s SparseShape) check() error {
	if s.Dim < 1 || s.Dim > MaxSparseDim || s.Profiles < 1 || s.Profiles > 1<<20 ||
		!slices.Contains([]int{1, 2, 4, 8}, s.Planes) || s.Bytes() > 1<<31-1 {
		return fmt.Errorf("no sparse memory has %d profiles of %d planes of %d bits", s.Profiles, s.Planes, s.Dim)
	}
	return nil
}

// A SparseMemory holds profiles to compare with sparse vectors. A profile is a
// few binary planes, and its distance from a vector v is the masked Hamming distance
//
//	Σ 2^p · popcount((v XOR plane[p]) AND v)
//
// Put another way, a profile has a weight for each dimension, and the distance
// is the sum of the weights where v is set. The memory stores these weights, a
// row for each dimension, so a set bit of v costs one cache line however many
// dimensions and profiles there are.
type SparseMemory struct {
	shape   SparseShape
	width   int
	columns int // that the kernel needs room for
	rows    []byte
}

// NewSparseMemory returns profiles whose weights are all zero.
func NewSparseMemory(shape SparseShape) (*SparseMemory, error) {
	if err := shape.check(); err != nil {
		return nil, err
	}
	return SparseMemoryFromBytes(shape, make([]byte, shape.Bytes()))
}

// SparseMemoryFromBytes wraps the result of Bytes without copying it.
func SparseMemoryFromBytes(shape SparseShape, rows []byte) (*SparseMemory, error) {
	if err := shape.check(); err != nil {
		return nil, err
	}
	if int64(len(rows)) != shape.Bytes() {
		return nil, fmt.Errorf("a sparse memory of this shape has %d bytes, not %d", shape.Bytes(), len(rows))
	}
	return &SparseMemory{shape, shape.RowBytes(), simd.Columns(shape.RowBytes(), shape.Planes), rows}, nil
}

// Shape returns the memory's size.
func (m *SparseMemory) Shape() SparseShape { return m.shape }

// Bytes returns the memory's own storage, which is the same on every CPU.
func (m *SparseMemory) Bytes() []byte { return m.rows }

func (m *SparseMemory) field(profile, bit int) (b *byte, shift uint32, mask byte) {
	if uint(profile) >= uint(m.shape.Profiles) || uint(bit) >= uint(m.shape.Dim) {
		panic("hdc: profile or bit out of range")
	}
	p, width := uint32(profile), uint32(m.width)
	return &m.rows[bit*m.width+int(p%width)], p / width * uint32(m.shape.Planes) & 7, byte(1<<m.shape.Planes - 1)
}

// Weight returns what one bit adds to a profile's distance: the sum of 2^p over
// the planes p in which the bit is clear.
func (m *SparseMemory) Weight(profile, bit int) uint8 {
	b, shift, mask := m.field(profile, bit)
	return *b >> shift & mask
}

// SetWeight sets what Weight returns, to at most 2^Planes - 1. Goroutines may set
// different bits at once.
func (m *SparseMemory) SetWeight(profile, bit int, weight uint8) {
	b, shift, mask := m.field(profile, bit)
	*b = *b&^(mask<<shift) | min(weight, mask)<<shift
}

// Plane returns a copy of one plane of a profile.
func (m *SparseMemory) Plane(profile, plane int) *bitset.BitSet {
	b := bitset.New(uint(m.shape.Dim))
	for bit := range m.shape.Dim {
		b.SetTo(uint(bit), m.Weight(profile, bit)>>plane&1 == 0)
	}
	return b
}

// Distances returns the distance from v to each profile, in dst's storage if
// that has room; reuse the result as dst to avoid allocation. It panics if the
// dimensions differ.
func (m *SparseMemory) Distances(dst []int32, v *Sparse) []int32 {
	if v.dim != m.shape.Dim {
		panic("hdc: sparse vector and memory differ in dimension")
	}
	if cap(dst) < m.columns {
		dst = make([]int32, m.columns)
	}
	simd.SumRows(dst[:m.columns], m.rows, m.width, m.shape.Planes, v.bits)
	return dst[:m.shape.Profiles]
}

// Prefetch starts to load what Distances will read for v. With other work in
// between, that hides the wait for memory.
func (m *SparseMemory) Prefetch(v *Sparse) {
	if len(v.bits) > 0 {
		simd.PrefetchRows(m.rows, m.width, v.bits)
	}
}

// SetWeights is SetWeight for every profile at once.
func (m *SparseMemory) SetWeights(bit int, weights []uint8) {
	row, planes := m.rows[bit*m.width:][:m.width], m.shape.Planes
	clear(row)
	shift := 0
	for field := range slices.Chunk(weights[:m.shape.Profiles], m.width) {
		for i, weight := range field {
			row[i] |= min(weight, byte(1<<planes-1)) << (shift & 7)
		}
		shift += planes
	}
}
