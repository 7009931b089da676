package hdc

import (
	"fmt"
	"math/bits"
)

// splitMix is the SplitMix64 generator. Saved models depend on every bit of its
// output, so it is spelt out here and pinned by tests.
type splitMix uint64

// newSplitMix scrambles the seed, so that related seeds give unrelated streams.
func newSplitMix(seed uint64) splitMix {
	s := splitMix(seed)
	return splitMix(s.next())
}

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func fillRandom(words []uint64, seed uint64) {
	s := newSplitMix(seed)
	for i := range words {
		words[i] = s.next()
	}
}

// Random returns the pseudo-random vector of dim bits that seed names.
func Random(dim int, seed uint64) Vector {
	v := New(dim)
	fillRandom(v.words, seed)
	return v
}

// Item returns the random vector that stands for char in the item memory that
// seed names. Every character has one, and none is stored.
func Item(dim int, seed uint64, char rune) Vector { return Random(dim, itemSeed(seed, char)) }

func itemSeed(seed uint64, char rune) uint64 {
	return uint64(newSplitMix(seed)) ^ uint64(uint32(char))
}

// tieBreak returns the bits that every majority takes where the vote is even.
func tieBreak(dim int) Vector {
	const seed = 0x746965627265616b // "tiebreak"
	return Random(dim, seed)
}

// Levels returns n vectors for the steps of a scale, such as the bins of a
// measurement. The distance between two grows in proportion to the steps
// between them, up to dim/2, that of unrelated vectors, from first to last.
func Levels(dim, n int, seed uint64) *Memory {
	if n < 1 {
		panic(fmt.Sprintf("hdc: a scale cannot have %d levels", n))
	}
	levels, v, s := NewMemory(dim), Random(dim, seed), newSplitMix(^seed)
	levels.Add(v)
	flipped := New(dim).BitSet()
	for level, flips := int64(1), int64(0); level < int64(n); level++ {
		for flips < level*int64(dim/2)/int64(n-1) {
			if bit, _ := bits.Mul64(s.next(), uint64(dim)); !flipped.Test(uint(bit)) {
				flipped.Set(uint(bit))
				v.words[bit/64] ^= 1 << (bit % 64)
				flips++
			}
		}
		levels.Add(v)
	}
	return levels
}
