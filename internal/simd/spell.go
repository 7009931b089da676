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
	Dim, SlotMask uint32 // as Pick takes them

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

// Grams are a word's n-grams. The zero value is ready, and reusing one avoids allocation.
type Grams struct {
	Rows []uint32 // in the profiles, in an order that depends on the kernel
	// Stretched says that the word has a run of three or more of a letter.
	Stretched bool
	items     []uint32 // working space
}

// Bind sets g from a folded word, with a space on each side, and starts to load its rows.
func (s *Spelling) Bind(g *Grams, word []byte) {
	if n := len(word) + Slack; len(g.items) < n {
		g.items, g.Rows = make([]uint32, 2*n), make([]uint32, 2*n*MaxOrder)
	}
	bindWord(g, word, s)
}

func bindWordPortable(g *Grams, word []byte, s *Spelling) {
	// prefixes[i] binds the first i characters.
	space := Item(' ', s.Recipe.Seed)
	prefixes := append(g.items[:0], 0, space)
	bound, last, run, longestRun := space, ' ', 0, 0
	for _, r := range string(word) {
		bound = bits.RotateLeft32(bound, BindStep) ^ Item(r, s.Recipe.Seed)
		prefixes = append(prefixes, bound)
		run++
		if r != last {
			run = 1
		}
		last, longestRun = r, max(longestRun, run)
	}
	prefixes = append(prefixes, bits.RotateLeft32(bound, BindStep)^space)

	g.Rows, g.Stretched = g.Rows[:0], longestRun >= 3
	for orders := s.Recipe.Orders; orders != 0; orders &= orders - 1 {
		if order := bits.TrailingZeros32(orders) + 1; order == 1 {
			g.Rows = s.appendRows(g.Rows, prefixes[1:len(prefixes)-1], 1) // a lone space is no n-gram
		} else if order < len(prefixes) {
			g.Rows = s.appendRows(g.Rows, prefixes, order)
		}
	}
}

func (s *Spelling) appendRows(dst, prefixes []uint32, order int) []uint32 {
	ends := prefixes[order:]
	starts, rows := prefixes[:len(ends)], dst[len(dst):len(dst)+len(ends)]
	for i, end := range ends {
		rows[i] = Pick((end^bits.RotateLeft32(starts[i], order*BindStep))*GramMul, s.SlotMask, s.Dim)
	}
	return dst[:len(dst)+len(rows)]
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
