package simd

import "math/bits"

// Sparse binding. A character's hypervector is 32 random bits, and a span of
// characters is bound as in the dense algebra: XOR, with each vector rotated
// once for every character after it. With prefix[i] the binding of everything
// up to i, the span (a, b] is prefix[b] ^ rotate(prefix[a], b-a), so a word
// costs no more than a bigram. A multiplication then makes the span's code,
// whose high bits depend on all of its bits.
//
// Saved models depend on every constant here.
const (
	// BindStep is the rotation for one position. It is odd, for a period of 32.
	BindStep = 7
	// MaxOrder is the longest sparse n-gram.
	MaxOrder = 16

	itemMul1 = 0x9E3779B1
	itemMul2 = 0x85EBCA6B
)

// The multipliers that turn a bound span into a code, one for each role.
const (
	GramMul  = 0xC2B2AE35
	WordMul  = 0x27D4EB2F
	Word2Mul = 0x165667B1
	PairMul  = 0xD35A2D97
)

// A Recipe says which spans of a text are bound.
type Recipe struct {
	Seed   uint32
	Orders uint32 // bit n-1 asks for the n-grams that have no space but at their ends
	Words  uint32 // codes for each word with its two spaces: 0, 1 or 2
	Pairs  uint32 // codes for each two adjacent words: 0 or 1
}

// RecipeSeed returns a Recipe's seed for a model's.
func RecipeSeed(seed uint64) uint32 { return uint32((seed + 1) * 0x9E3779B97F4A7C15 >> 32) }

// Item returns the hypervector of a character.
func Item(c rune, seed uint32) uint32 {
	v := (uint32(c) + seed) * itemMul1
	v = (v ^ v>>15) * itemMul2
	return v ^ v>>13
}

// Room returns the length of dst that Bind needs for n characters.
func (r *Recipe) Room(n int) int {
	// Three more for word codes, and three for the kernels' working space.
	return (n + Slack) * (bits.OnesCount32(r.Orders) + 6)
}

// Bind writes the code of each span of chars that the recipe asks for, in an
// order that depends on the kernel, and returns how many there are. A word is
// what lies between two successive spaces. A lone space is not a unigram.
func Bind(dst []uint32, chars []rune, r *Recipe) int {
	return bind(dst[:r.Room(len(chars))], chars, r)
}

// bindInPasses binds every prefix of chars, and then takes one order at a time.
func bindInPasses(dst []uint32, chars []rune, r *Recipe) int {
	n, stride := len(chars), len(chars)+Slack
	work := dst[len(dst)-3*stride:]
	prefix, reach, spaces := work[:n+1], work[stride:][:n], work[2*stride:]
	found := scan(prefix, reach, spaces, chars, r.Seed)
	k := 0
	if r.Orders&1 != 0 {
		for i, c := range chars {
			dst[k] = (prefix[i+1] ^ bits.RotateLeft32(prefix[i], BindStep)) * GramMul
			if c != ' ' {
				k++
			}
		}
	}
	for orders := r.Orders &^ 1; orders != 0; orders &= orders - 1 {
		if order := bits.TrailingZeros32(orders) + 1; order <= n {
			k += bindOrder(dst[k:], prefix, reach[order-1:], order)
		}
	}
	return k + bindWords(dst[k:], prefix, spaces[:found], r)
}

// scanPortable sets prefix[i] to the binding of chars[:i] and reach[i] to the
// longest n-gram that ends at i, lists the spaces, and returns their number.
func scanPortable(prefix, reach, spaces []uint32, chars []rune, seed uint32) (found int) {
	var bound, run uint32
	prefix[0] = 0
	prefix, reach = prefix[1:][:len(chars)], reach[:len(chars)]
	for i, c := range chars {
		bound = bits.RotateLeft32(bound, BindStep) ^ Item(c, seed)
		run++
		prefix[i], reach[i], spaces[found] = bound, run, uint32(i)
		var space int
		if c == ' ' {
			space = 1
		}
		found += space
		run = run&uint32(space-1) | uint32(space)
	}
	return found
}

// bindOrderPortable writes the code of the n-gram that starts at each i, if
// reach[i] allows it.
func bindOrderPortable(dst, prefix, reach []uint32, order int) int {
	k := 0
	starts, ends := prefix[:len(reach)], prefix[order:][:len(reach)]
	for i, longest := range reach {
		dst[k] = (ends[i] ^ bits.RotateLeft32(starts[i], order*BindStep)) * GramMul
		if longest >= uint32(order) {
			k++
		}
	}
	return k
}

func bindWords(dst, prefix, spaces []uint32, r *Recipe) int {
	span := func(first, last uint32) uint32 {
		return prefix[last+1] ^ bits.RotateLeft32(prefix[first], int(last+1-first)*BindStep)
	}
	k := 0
	for i := 1; i < len(spaces); i++ {
		word := span(spaces[i-1], spaces[i])
		dst[k], dst[k+1] = word*WordMul, word*Word2Mul
		k += int(r.Words)
		if r.Pairs != 0 && i > 1 {
			dst[k] = span(spaces[i-2], spaces[i]) * PairMul
			k++
		}
	}
	return k
}
