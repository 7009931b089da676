package hdc

import "math/bits"

// golden is 2^64 over the golden ratio, whose multiples spread evenly.
const golden = 0x9e3779b97f4a7c15

// splitMix is the SplitMix64 generator. Saved models depend on every bit of its
// output, so it is spelt out here and pinned by tests.
type splitMix uint64

// newSplitMix scrambles the seed, so that related seeds give unrelated streams.
func newSplitMix(seed uint64) splitMix {
	s := splitMix(seed)
	return splitMix(s.next())
}

func (s *splitMix) next() uint64 {
	*s += golden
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

// below returns a number from 0 to n-1.
func (s *splitMix) below(n int) int {
	high, _ := bits.Mul64(s.next(), uint64(n))
	return int(high)
}

// The uses of a seed. Each has a stream of its own, unrelated to Random's.
const (
	levelStream = iota + 1
	circleStream
	missingStream
	projectionStream
	pairStream
)

func newStream(seed, use uint64) splitMix {
	return newSplitMix(uint64(newSplitMix(seed)) ^ use<<32) // clear of the characters of Item
}
