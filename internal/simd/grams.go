package simd

import "math/bits"

// Grams are a word's n-grams. The zero value is ready, and reusing one avoids allocation.
type Grams struct {
	Rows []uint32 // in the profiles, in an order that depends on the kernel
	// Stretched says that the word has a run of three or more of a letter.
	Stretched bool

	// Working space.
	items []uint32
	sums  []int32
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
	prefixes := g.items[:2]
	prefixes[0], prefixes[1] = 0, space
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
