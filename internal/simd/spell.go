package simd

import (
	"math"
	"slices"
	"unsafe"
)

// A Spelling turns a word's n-grams into its vote, by their distances from a
// table of sparse profiles.
type Spelling struct {
	// The profiles, as SumRows takes them.
	Table         []byte
	Width, Planes int
	Dim, SlotMask uint32 // as Pick takes them

	Recipe Recipe // only its seed and orders count
}

// Aligned returns s, or else a copy if that makes its rows lie in fewer cache lines.
func (s *Spelling) Aligned() *Spelling {
	if s.Width%(lineBytes/2) != 0 || uintptr(unsafe.Pointer(&s.Table[0]))%lineBytes == 0 {
		return s
	}
	words := AlignedWords(len(s.Table)/8 + 1)
	aligned := *s
	aligned.Table = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(s.Table))
	copy(aligned.Table, s.Table)
	return &aligned
}

// A Conversion turns distances into gains.
//
// A column's cost is distance*scale/256 + offset, in eighths of a gain. Its gain
// is how far that is below a ceiling, which is the lower of two: the least of
// cost + surcharge, and the least cost + Cap.
type Conversion struct {
	Offsets, Surcharges []int16 // by column of a vote, and not negative
	Cap                 int32
}

// Distances returns the distance of g from each profile, and then some spare
// numbers. They are valid until g's next use.
func (s *Spelling) Distances(g *Grams) []int32 {
	n := Columns(s.Width, s.Planes)
	g.sums = slices.Grow(g.sums[:0], n)[:n]
	SumRows(g.sums, s.Table, s.Width, s.Planes, g.Rows)
	return g.sums
}

// A sum of so many two-bit weights fits a byte.
const maxByteRows = math.MaxUint8 / 3

// Vote sets a full vote from g.
func (s *Spelling) Vote(vote []byte, g *Grams, scale uint16, c *Conversion) {
	vote = vote[:len(c.Offsets)]
	if useSIMD() && s.Planes == 2 && len(g.Rows) > 0 && len(g.Rows) <= maxByteRows {
		if n := len(vote) + Slack; len(g.sums) < n {
			g.sums = make([]int32, n)
		}
		spell(&vote[0], &g.sums[0], g.Rows, scale, s, c)
		return
	}
	convert(vote, s.Distances(g)[:len(vote)], int32(scale), c)
}

func convert(vote []byte, costs []int32, scale int32, c *Conversion) {
	vote, offsets, surcharges := vote[:len(costs)], c.Offsets[:len(costs)], c.Surcharges[:len(costs)]
	ceiling := int32(math.MaxInt32)
	for i, distance := range costs {
		cost := int32(uint16(distance*scale>>8)) + int32(offsets[i])
		costs[i] = cost
		if cost < ceiling {
			ceiling = min(ceiling, cost+min(int32(surcharges[i]), c.Cap))
		}
	}
	for i, cost := range costs {
		vote[i] = byte(max(ceiling-cost, 0) >> 3)
	}
}
