package profile

import (
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// A codeSorter orders codes by their slots, with a radix sort. Codes are random, so
// a sort that compares them mispredicts half of its branches, and takes several times as long.
type codeSorter struct{ spare []hdc.Code }

// sort returns the codes in the order of their top three bytes, which hold any
// slot. It overwrites codes, and the result is valid until the next call.
func (s *codeSorter) sort(codes []hdc.Code) []hdc.Code {
	const few = 24 // are not worth the passes over the counts
	if len(codes) <= few {
		slices.Sort(codes)
		return codes
	}
	var starts [3][256]uint32 // by byte and its value
	for _, code := range codes {
		starts[0][byte(code>>8)]++
		starts[1][byte(code>>16)]++
		starts[2][byte(code>>24)]++
	}
	var a, b, c uint32
	for value := range 256 {
		starts[0][value], a = a, a+starts[0][value]
		starts[1][value], b = b, b+starts[1][value]
		starts[2][value], c = c, c+starts[2][value]
	}
	s.spare = slices.Grow(s.spare[:0], len(codes))
	from, to := codes, s.spare[:len(codes)]
	for pass := range starts {
		next, shift := &starts[pass], 8*(pass+1)&31
		for _, code := range from {
			value := byte(code >> shift)
			to[next[value]] = code
			next[value]++
		}
		from, to = to, from
	}
	return from
}
