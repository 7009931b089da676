package simd

import (
	"math"
	"math/bits"
)

// A Spelling turns a word's n-grams into its vote, by their distances from a
// table of sparse profiles.
type Spelling struct {
	// The profiles, as SumRows takes them.
	Table         []byte
	Width, Planes int
	Dim           uint32

	Recipe Recipe // only its seed and orders count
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

// Rows returns the row of each n-gram of chars, which is a word between two
// spaces, and starts to load them. It overwrites chars. dst needs capacity for
// Recipe.Room.
func (s *Spelling) Rows(dst []uint32, chars []uint32) []uint32 {
	var bound uint32
	for i, c := range chars {
		bound = bits.RotateLeft32(bound, BindStep) ^ Item(rune(c), s.Recipe.Seed)
		chars[i] = bound
	}
	dst = dst[:cap(dst)]
	n, mask, dim := 0, SlotMask(int(s.Dim)), s.Dim
	for orders := s.Recipe.Orders; orders != 0; orders &= orders - 1 {
		order := bits.TrailingZeros32(orders) + 1
		if order > len(chars) {
			break
		}
		before, prefixes := uint32(0), chars
		if order == 1 { // a lone space is no n-gram
			before, prefixes = chars[0], chars[1:len(chars)-1]
		}
		ends := prefixes[order-1:]
		rows := dst[n:][:len(ends)]
		prefixes = prefixes[:len(ends)]
		for i, end := range ends {
			rows[i] = Pick((end^bits.RotateLeft32(before, order*BindStep))*GramMul, mask, dim)
			before = prefixes[i]
		}
		n += len(ends)
	}
	PrefetchRows(s.Table, s.Width, dst[:n])
	return dst[:n]
}

// A sum of so many two-bit weights fits a byte.
const maxByteRows = math.MaxUint8 / 3

// Vote sets vote from a word's rows. sums is working space, as for SumRows.
func (s *Spelling) Vote(vote []byte, sums []int32, rows []uint32, scale uint16, c *Conversion) {
	vote = vote[:len(c.Offsets)]
	if active >= AVX2 && s.Planes == 2 && len(rows) > 0 && len(rows) <= maxByteRows {
		_ = sums[len(vote)-1]
		spell(&vote[0], &sums[0], rows, scale, s, c)
		return
	}
	SumRows(sums, s.Table, s.Width, s.Planes, rows)
	costs := sums[:len(vote)]
	offsets, surcharges := c.Offsets[:len(costs)], c.Surcharges[:len(costs)]
	ceiling := int32(math.MaxInt32)
	for i, distance := range costs {
		costs[i] = int32(uint16(distance*int32(scale)>>8)) + int32(offsets[i])
		ceiling = min(ceiling, costs[i]+min(int32(surcharges[i]), c.Cap))
	}
	for i, cost := range costs {
		vote[i] = byte(max(ceiling-cost, 0) >> 3)
	}
}
