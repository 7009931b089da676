package hdc

import "github.com/hdlang/hdlang/internal/simd"

const (
	// itemTableWords bounds a table at 8 MiB: at 10,240 bits, room for the five
	// thousand characters that cover nearly all Chinese text.
	itemTableWords = 1 << 20
	firstItemRows  = 32
)

// An itemTable caches the Item vectors of the characters in use, in the layout
// that simd.Tally reads: a row holds the blocks that wrap around as the vector
// is permuted, then the vector. A full table starts afresh.
type itemTable struct {
	seed    uint64
	width   int // words in a vector
	margin  int // words before the vector in a row
	stride  int // words in a row
	maxRows int
	words   []uint64
	chars   []rune // the character in each row

	// rowOf guesses a character's row from its low bits, and chars confirms the
	// guess, so stale entries need no clearing.
	rowOf [1 << 16]uint16
}

func newItemTable(width int, seed uint64, permutations int) *itemTable {
	// An odd number of blocks spreads the rows over all of the cache's sets.
	stride := ((permutations + simd.TallyWidth(width)/simd.BlockWords) | 1) * simd.BlockWords
	return &itemTable{
		seed:    seed,
		width:   width,
		margin:  permutations * simd.BlockWords,
		stride:  stride,
		maxRows: min(max(itemTableWords/stride, simd.MaxRun+permutations), 1<<16),
	}
}

// lookUp sets starts[i] to the index of chars[i]'s vector in the table that it
// returns. It takes one run of characters at most.
func (t *itemTable) lookUp(starts []uint32, chars []rune) []uint64 {
	for i := t.find(starts, chars); i < len(chars); i += t.find(starts[i:], chars[i:]) {
		if len(t.chars) == t.maxRows {
			t.chars = t.chars[:0]
			return t.lookUp(starts, chars)
		}
		t.add(chars[i])
	}
	return t.words
}

// find fills starts up to the first character that has no row, and returns how
// far it got.
func (t *itemTable) find(starts []uint32, chars []rune) int {
	known, rowOf, stride, margin := t.chars, &t.rowOf, uint32(t.stride), uint32(t.margin)
	starts = starts[:len(chars)]
	for i, char := range chars {
		row := int(rowOf[uint16(char)])
		if row >= len(known) || known[row] != char {
			return i
		}
		starts[i] = uint32(row)*stride + margin
	}
	return len(chars)
}

func (t *itemTable) add(char rune) {
	n := len(t.chars)
	if n*t.stride == len(t.words) {
		grown := simd.AlignedWords(min(max(2*n, firstItemRows), t.maxRows) * t.stride)
		copy(grown, t.words)
		t.words = grown
	}
	t.chars, t.rowOf[uint16(char)] = append(t.chars, char), uint16(n)
	row := t.words[n*t.stride:]
	fillRandom(row[t.margin:][:t.width], itemSeed(t.seed, char))
	for at := t.margin; at > 0; at -= simd.BlockWords {
		wrapAround(row[at-simd.BlockWords:], row[at:][:t.width])
	}
}
