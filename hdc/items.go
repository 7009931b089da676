package hdc

import "github.com/hdlang/hdlang/internal/simd"

const (
	// itemTableWords bounds a table at 8 MiB: at 10,240 bits, room for the five
	// thousand characters that cover nearly all Chinese text.
	itemTableWords = 1 << 20
	firstItemRows  = 32
)

// An itemTable caches the Item vectors of the characters in use, in the layout
// that simd.Counter reads: a row holds the blocks that wrap around as the vector
// is permuted, then the vector. A full table starts afresh.
type itemTable struct {
	seed     uint64
	width    int // words in a vector
	margin   int // words before the vector in a row
	stride   int // words in a row
	rows     int
	maxRows  int
	words    []uint64
	permuted Vector // working space

	// Where each character's vector starts in words, or 0 if it has none.
	basic  *[1 << 16]uint32 // the Basic Multilingual Plane
	others map[rune]uint32
}

func newItemTable(width int, seed uint64, permutations int) *itemTable {
	margin := max(permutations, 1) * simd.BlockWords // so no vector starts at 0
	// An odd number of blocks spreads the rows over all of the cache's sets.
	stride := (margin + simd.CounterWidth(width)) | simd.BlockWords
	return &itemTable{
		seed:     seed,
		width:    width,
		margin:   margin,
		stride:   stride,
		maxRows:  max(itemTableWords/stride, simd.MaxRun+permutations),
		permuted: New(64 * width),
		basic:    new([1 << 16]uint32),
		others:   map[rune]uint32{},
	}
}

// lookUp sets starts[i] to the index of chars[i]'s vector in the table that it
// returns. It takes one run of characters at most.
func (t *itemTable) lookUp(starts []uint32, chars []rune) []uint64 {
	for i := 0; ; i++ {
		i += findBasic(starts[i:], chars[i:], t.basic)
		if i == len(chars) {
			return t.words
		}
		start, ok := t.others[chars[i]]
		if !ok && t.rows == t.maxRows {
			t.empty()
			return t.lookUp(starts, chars)
		}
		if !ok {
			start = t.add(chars[i])
		}
		starts[i] = start
	}
}

// findBasic fills starts up to the first character that is not in basic, and returns
// how far it got. Inlined, its loop would run out of registers.
//
//go:noinline
func findBasic(starts []uint32, chars []rune, basic *[1 << 16]uint32) int {
	starts, table := starts[:len(chars)], basic[:]
	for i, char := range chars {
		if uint32(char) >= 1<<16 || table[uint32(char)] == 0 {
			return i
		}
		starts[i] = table[uint32(char)]
	}
	return len(chars)
}

func (t *itemTable) empty() {
	t.rows = 0
	clear(t.basic[:])
	clear(t.others)
}

// add makes a row for char and returns where its vector starts.
func (t *itemTable) add(char rune) uint32 {
	if t.rows*t.stride == len(t.words) {
		grown := simd.AlignedWords(min(max(2*t.rows, firstItemRows), t.maxRows) * t.stride)
		copy(grown, t.words)
		t.words = grown
	}
	row, start := t.words[t.rows*t.stride:], uint32(t.rows*t.stride+t.margin)
	t.rows++
	fillRandom(row[t.margin:][:t.width], itemSeed(t.seed, char))
	for steps := 1; steps*columns <= t.margin; steps++ {
		t.permuted.SetPermute(Vector{row[t.margin:][:t.width]}, steps)
		copy(row[t.margin-steps*columns:][:columns], t.permuted.words)
	}
	if uint32(char) < uint32(len(t.basic)) {
		t.basic[char] = start
	} else {
		t.others[char] = start
	}
	return start
}
