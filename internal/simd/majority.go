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
	// MaxRun is the most n-grams of one order that a Tally takes in one call.
	MaxRun = 1<<runPlanes - 1

	runPlanes = 8
)

// AlignedWords returns n zero words that start on a cache line.
func AlignedWords(n int) []uint64 {
	words := make([]uint64, n+BlockWords-1)
	skip := int(-uintptr(unsafe.Pointer(&words[0])) / 8 % BlockWords)
	return words[skip : skip+n : skip+n]
}

// A Tally counts the set bits of n-grams, position by position.
//
// Its methods take a text as a table and, for each character, the index in the
// table at which that character's vector starts. The kernels trust those
// indexes: each must have a whole vector after it, and order-1 blocks before.
type Tally struct {
	width int      // words in a plane
	grams int      // n-grams counted
	depth int      // planes of total that are valid
	total []uint64 // the counts
	run   []uint64 // the counts of one call, on their way into total
}

// TallyWidth rounds a vector's words up to the widest column that a kernel takes.
func TallyWidth(words int) int {
	const column = 2 * BlockWords
	return (words + column - 1) / column * column
}

// NewTally returns an empty tally for vectors of width words, which must be a
// result of TallyWidth.
func NewTally(width int) *Tally {
	if width != TallyWidth(width) {
		panic("simd: NewTally: width is not whole columns")
	}
	size := (runPlanes + 1) * width
	return &Tally{width: width, total: AlignedWords(size), run: AlignedWords(size)}
}

// Reset empties the tally.
func (t *Tally) Reset() { t.grams = 0 }

// Len returns the number of n-grams counted.
func (t *Tally) Len() int { return t.grams }

// AddGrams counts the text's n-grams of one order.
func (t *Tally) AddGrams(table []uint64, text []uint32, order int) {
	if n := len(text) - order + 1; n > 0 {
		countGrams(t.target(n)[:runPlanes*t.width], table, text, order)
		t.absorb(n, runPlanes)
	}
}

// AddBigramsAndTrigrams counts the text's trigrams and the bigram that ends
// each. That leaves the bigram that opens the text, which counts if opening is
// set: a run that continues another has had it counted already.
func (t *Tally) AddBigramsAndTrigrams(table []uint64, text []uint32, opening bool) {
	trigrams := len(text) - 2
	if trigrams < 0 {
		return
	}
	extra := 0
	if opening {
		extra = 1
	}
	countPairs(t.target(trigrams)[:(runPlanes+1)*t.width], table, text, extra)
	t.absorb(2*trigrams+extra, runPlanes+1)
}

// Majority sets the bits of dst that more than half of the n-grams have, and
// copies from ties those that exactly half have.
func (t *Tally) Majority(dst, ties []uint64) {
	dst, ties = dst[:t.width], ties[:t.width]
	if t.grams == 0 {
		copy(dst, ties)
		return
	}
	if t.grams%2 == 1 {
		clear(dst)
		ties = dst
	}
	exceeds(dst, t.total[:bits.Len(uint(t.grams))*t.width], ties, t.grams/2)
}

// target returns the planes that a run should be counted into.
func (t *Tally) target(run int) []uint64 {
	if run > MaxRun {
		panic("simd: run of n-grams is too long")
	}
	if t.grams == 0 {
		return t.total
	}
	return t.run
}

// absorb takes in n n-grams, just counted into depth planes of the target.
func (t *Tally) absorb(n, depth int) {
	if t.grams == 0 {
		t.grams, t.depth = n, depth
		return
	}
	t.grams += n
	sumDepth := max(t.depth, depth, bits.Len(uint(t.grams)))
	if len(t.total) < sumDepth*t.width {
		deeper := AlignedWords(sumDepth * t.width)
		copy(deeper, t.total)
		t.total = deeper
	}
	clear(t.total[t.depth*t.width : sumDepth*t.width])
	t.depth = sumDepth
	addPlanes(t.total[:sumDepth*t.width], t.run[:depth*t.width], t.width)
}
