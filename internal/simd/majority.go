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
// The bigram that ends a trigram also begins the next, permuted once more. So the
// AVX2 and portable kernels for trigrams take two columns that are a block apart. At
// the characters pqrs they bind qr once, and count pqr in the low column and qrs in
// the high. That leaves out the text's last trigram in the low column and its first
// in the high, so the counts start from those.
//
// A trigram is its last bigram XOR a third vector. Where that vector has a one
// the two add up to one, and elsewhere to twice the bigram, so both are counted
// for the loads of the trigram alone.

import (
	"math/bits"
	"slices"
	"unsafe"
)

const (
	// BlockWords is the length of a block: a cache line, and the widest register.
	BlockWords = 8
	// MaxRun is the most n-grams of one order that a Counter takes in one call.
	MaxRun = 1<<runPlanes - 1

	runPlanes   = 8
	columnWords = 2 * BlockWords // the most that a kernel takes at a time
)

// AlignedWords returns n zero words that start on a cache line.
func AlignedWords(n int) []uint64 {
	words := make([]uint64, n+BlockWords-1)
	skip := int(-uintptr(unsafe.Pointer(&words[0])) / 8 % BlockWords)
	return words[skip : skip+n : skip+n]
}

// A Counter counts the set bits of vectors, position by position.
//
// Its methods for n-grams take a text as a table and, for each character, the
// index in the table at which that character's vector starts. The kernels trust
// those indexes: each must have a whole vector after it, and order-1 blocks before.
type Counter struct {
	width int      // words in a plane
	n     int      // vectors counted
	depth int      // planes of total that are valid
	total []uint64 // the counts
	run   []uint64 // the counts of one call, on their way into total
}

// CounterWidth rounds a vector's words up to the widest column that a kernel takes.
func CounterWidth(words int) int {
	return (words + columnWords - 1) / columnWords * columnWords
}

// Reset empties the counter, and readies it for vectors of width words, which
// must be a result of CounterWidth. A zero Counter needs it before use.
func (c *Counter) Reset(width int) {
	if width != CounterWidth(width) {
		panic("simd: Counter: width is not whole columns")
	}
	if size := (runPlanes + 1) * width; len(c.run) < size {
		c.total, c.run = AlignedWords(size), AlignedWords(size)
	}
	c.width, c.n = width, 0
}

// Len returns the number of vectors counted.
func (c *Counter) Len() int { return c.n }

// AddGrams counts the text's n-grams of one order.
func (c *Counter) AddGrams(table []uint64, text []uint32, order int) {
	n := len(text) - order + 1
	if n <= 0 {
		return
	}
	planes := c.target(n)[:runPlanes*c.width]
	switch {
	case !useSIMD() && order == 3:
		countTrigramsPortable(planes, table, text)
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

// AddVectors counts vectors of the counter's width, which is not checked.
func (c *Counter) AddVectors(vectors [][]uint64) {
	for run := range slices.Chunk(vectors, MaxRun) {
		planes := c.target(len(run))[:runPlanes*c.width]
		if useSIMD() {
			countVectorsSIMD(&planes[0], c.width, 0, &run[0], len(run), 0)
		} else {
			countBoundPortable(planes, run, nil)
		}
		c.absorb(len(run), runPlanes)
	}
}

// AddBound counts each key XOR its value. All have the counter's width, which is
// not checked.
func (c *Counter) AddBound(keys, values [][]uint64) {
	// So short a run stays in the first-level cache from one column to the next.
	const longest = 128
	for first := 0; first < len(keys); first += longest {
		end := min(first+longest, len(keys))
		planes := c.target(end - first)[:runPlanes*c.width]
		if useSIMD() {
			countBoundSIMD(&planes[0], c.width, 0, &keys[first], end-first, &values[first:end][0])
		} else {
			countBoundPortable(planes, keys[first:end], values[first:end])
		}
		c.absorb(end-first, runPlanes)
	}
}

// Exceeds sets the bits of dst whose count is above limit, and clears the rest.
// The limit is from 0 to Len()-1.
func (c *Counter) Exceeds(dst []uint64, limit int) {
	dst = dst[:c.width]
	planes := c.total[:bits.Len(uint(c.n))*c.width]
	if useSIMD() {
		exceedsSIMD(dst, planes, limit)
	} else {
		exceedsPortable(dst, planes, limit)
	}
}

// MajorityOfThree sets dst, which may be one of them, to the bits that two or
// more of a, b and c have.
func MajorityOfThree(dst, a, b, c []uint64) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	done := 0
	if useSIMD() && len(dst) >= columnWords {
		done = len(dst) / columnWords * columnWords
		majorityOfThreeSIMD(dst[:done], a, b, c)
	}
	for i := done; i < len(dst); i++ {
		_, dst[i] = fullAdd(a[i], b[i], c[i])
	}
}

// target returns the planes that a run should be counted into.
func (c *Counter) target(run int) []uint64 {
	if run > MaxRun {
		panic("simd: run of n-grams is too long")
	}
	if c.n == 0 {
		return c.total
	}
	return c.run
}

// absorb takes in n n-grams, just counted into depth planes of the target.
func (c *Counter) absorb(n, depth int) {
	if c.n == 0 {
		c.n, c.depth = n, depth
		return
	}
	c.n += n
	sumDepth := max(c.depth, depth, bits.Len(uint(c.n)))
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
