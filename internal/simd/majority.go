package simd

// Bundling n-grams means counting, for each of some thousands of bit positions,
// how many n-grams have that bit set. The counts are kept bit-sliced: plane p
// holds bit p of every count, so one logical instruction works on as many
// counters as a register has bits. A kernel takes one register's width of the
// vectors at a time through the whole run of text, with the planes in
// registers, and sums n-grams by a tree of carry-save adders (Harley and Seal's
// method), which costs about one full adder an n-gram.
//
// Permuting costs nothing. It moves a vector up by one block, so a table stores
// each character's vector after the blocks that wrap around, and the vector
// permuted k times is simply the one that starts k blocks earlier. The table
// for an alphabet then fits the first-level cache.
//
// A trigram is its last bigram XOR a third vector. Where that vector has a one
// the two add up to one, and elsewhere to twice the bigram, so both are counted
// for the loads of the trigram alone.

import (
	"math/bits"
	"unsafe"
)

const (
	// BlockWords is the length of a block: a cache line, and the widest register.
	BlockWords = 8
	// MaxRun is the most n-grams of one order that a Counter takes in one call.
	MaxRun = 1<<runPlanes - 1

	runPlanes = 8
)

// AlignedWords returns n zero words that start on a cache line.
func AlignedWords(n int) []uint64 {
	words := make([]uint64, n+BlockWords-1)
	skip := int(-uintptr(unsafe.Pointer(&words[0])) / 8 % BlockWords)
	return words[skip : skip+n : skip+n]
}

// A Counter counts the set bits of n-grams, position by position.
//
// Its methods take a text as a table and, for each character, the index in the
// table at which that character's vector starts. The kernels trust those
// indexes: each must have a whole vector after it, and order-1 blocks before.
type Counter struct {
	width int      // words in a plane
	grams int      // n-grams counted
	depth int      // planes of total that are valid
	total []uint64 // the counts
	run   []uint64 // the counts of one call, on their way into total
}

// CounterWidth rounds a vector's words up to the widest column that a kernel takes.
func CounterWidth(words int) int {
	const column = 2 * BlockWords
	return (words + column - 1) / column * column
}

// NewCounter returns an empty counter for vectors of width words, which must be a
// result of CounterWidth.
func NewCounter(width int) *Counter {
	if width != CounterWidth(width) {
		panic("simd: NewCounter: width is not whole columns")
	}
	size := (runPlanes + 1) * width
	return &Counter{width: width, total: AlignedWords(size), run: AlignedWords(size)}
}

// Reset empties the counter.
func (c *Counter) Reset() { c.grams = 0 }

// Len returns the number of n-grams counted.
func (c *Counter) Len() int { return c.grams }

// AddGrams counts the text's n-grams of one order.
func (c *Counter) AddGrams(table []uint64, text []uint32, order int) {
	n := len(text) - order + 1
	if n <= 0 {
		return
	}
	planes := c.target(n)[:runPlanes*c.width]
	switch {
	case !useSIMD():
		countGramsPortable(planes, table, text, order)
	case order == 2:
		countBigramsSIMD(&planes[0], c.width, &table[0], &text[0], n, order)
	case order == 3:
		countTrigramsSIMD(&planes[0], c.width, &table[0], &text[0], n, order)
	default:
		countAnyGramsSIMD(&planes[0], c.width, &table[0], &text[0], n, order)
	}
	c.absorb(n, runPlanes)
}

// AddBigramsAndTrigrams counts the text's trigrams and the bigram that ends
// each. That leaves the bigram that opens the text, which counts if opening is
// set: a run that continues another has had it counted already.
func (c *Counter) AddBigramsAndTrigrams(table []uint64, text []uint32, opening bool) {
	trigrams := len(text) - 2
	if trigrams < 0 {
		return
	}
	extra := 0
	if opening {
		extra = 1
	}
	planes := c.target(trigrams)[:(runPlanes+1)*c.width]
	if useSIMD() {
		countPairsSIMD(&planes[0], c.width, &table[0], &text[0], trigrams, extra)
	} else {
		countPairsPortable(planes, table, text, extra)
	}
	c.absorb(2*trigrams+extra, runPlanes+1)
}

// Majority sets the bits of dst that more than half of the n-grams have, and
// copies from ties those that exactly half have.
func (c *Counter) Majority(dst, ties []uint64) {
	dst, ties = dst[:c.width], ties[:c.width]
	if c.grams == 0 {
		copy(dst, ties)
		return
	}
	if c.grams%2 == 1 {
		clear(dst)
		ties = dst
	}
	planes := c.total[:bits.Len(uint(c.grams))*c.width]
	if useSIMD() {
		exceedsSIMD(dst, planes, ties, c.grams/2)
	} else {
		exceedsPortable(dst, planes, ties, c.grams/2)
	}
}

// target returns the planes that a run should be counted into.
func (c *Counter) target(run int) []uint64 {
	if run > MaxRun {
		panic("simd: run of n-grams is too long")
	}
	if c.grams == 0 {
		return c.total
	}
	return c.run
}

// absorb takes in n n-grams, just counted into depth planes of the target.
func (c *Counter) absorb(n, depth int) {
	if c.grams == 0 {
		c.grams, c.depth = n, depth
		return
	}
	c.grams += n
	sumDepth := max(c.depth, depth, bits.Len(uint(c.grams)))
	if len(c.total) < sumDepth*c.width {
		deeper := AlignedWords(sumDepth * c.width)
		copy(deeper, c.total)
		c.total = deeper
	}
	clear(c.total[c.depth*c.width : sumDepth*c.width])
	c.depth = sumDepth
	total, run := c.total[:sumDepth*c.width], c.run[:depth*c.width]
	if useSIMD() {
		addPlanesSIMD(total, run, c.width)
	} else {
		addPlanesPortable(total, run, c.width)
	}
}
