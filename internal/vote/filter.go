package vote

import (
	"iter"
	"math/bits"
)

// A codeFilter has a bit for the low bits of each of a set of codes. It tells
// most other codes apart from those far faster than a map does.
type codeFilter []uint64

func newCodeFilter(codes iter.Seq[uint64], count int) codeFilter {
	const codesPerWord = 4
	f := make(codeFilter, 1<<bits.Len(uint(count/codesPerWord)))
	for code := range codes {
		*f.word(code) |= 1 << (code % 64)
	}
	return f
}

func (f codeFilter) word(code uint64) *uint64 { return &f[code/64&uint64(len(f)-1)] }

func (f codeFilter) mayHave(code uint64) bool { return *f.word(code)>>(code%64)&1 != 0 }
