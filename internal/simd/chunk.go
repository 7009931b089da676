package simd

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// chunkBytes is how much text is read at once: a byte for each bit of a mask.
const chunkBytes = 64

// A chunkText is a chunk's folded text. Its second half is room for whole-vector loads.
type chunkText [2 * chunkBytes]byte

// chunkMasks say what each byte of a chunk is. Bit i is for byte i.
type chunkMasks struct {
	// letters has every byte of the letters of one script that fold in place. It
	// stops at the first byte that is no such letter, space or closer.
	letters uint64
	// capitals has A to Z, and changed has the first byte of any other letter that folding changed.
	capitals, changed uint64
	spaces            uint64 // and all that is past the end of the text
	closers           uint64 // , . ? and !
	tails             uint64 // the bytes of a character after its first
}

// LatinScript is the script of a to z in a FoldTable.
const LatinScript = 1

// The classes of byte. Each has a byte of its own in an entry of byteClasses.
const (
	letterClass = iota
	capitalClass
	spaceClass
	closerClass
	tailClass
	headOfTwoClass
	headOfThreeClass
)

var byteClasses = func() (classes [256]uint64) {
	set := func(class int, first, last byte) {
		for b := first; b <= last; b++ {
			classes[b] |= 1 << (8 * class)
		}
	}
	set(letterClass, 'a', 'z')
	set(letterClass, 'A', 'Z')
	set(capitalClass, 'A', 'Z')
	set(spaceClass, ' ', ' ')
	for _, b := range []byte(",.?!") {
		set(closerClass, b, b)
	}
	set(tailClass, 0x80, 0xBF)
	set(headOfTwoClass, 0xC0, 0xDF)
	set(headOfThreeClass, 0xE0, 0xEF)
	return classes
}()

// read folds the start of text into c, and sets m to describe it.
func (c *chunkText) read(m *chunkMasks, text string, table *FoldTable, script uint32) {
	n := copy(c[:chunkBytes], text)
	binary.LittleEndian.PutUint64(c[n:], 0)
	var masks [8]uint64 // first by eight bytes of text, and then by class
	for i := 0; i < n; i += 8 {
		b, k := (*[8]byte)(c[i&(chunkBytes-1):]), &byteClasses
		masks[i/8&7] = k[b[0]] | k[b[1]]<<1 | k[b[2]]<<2 | k[b[3]]<<3 | k[b[4]]<<4 | k[b[5]]<<5 | k[b[6]]<<6 | k[b[7]]<<7
	}
	transposeBytes(&masks)
	ascii, capitals, spaces, closers := masks[letterClass], masks[capitalClass], masks[spaceClass], masks[closerClass]
	tails, twos, threes := masks[tailClass], masks[headOfTwoClass], masks[headOfThreeClass]
	for rest := capitals; rest != 0; rest &= rest - 1 {
		c[bits.TrailingZeros64(rest)] |= 0x20
	}
	m.capitals, m.changed, m.spaces, m.closers, m.tails = capitals, 0, spaces|^uint64(0)<<n, closers, tails

	twos &= tails >> 1
	threes &= tails >> 1 & (tails >> 2)
	m.letters = twos*0b11 | threes*0b111
	if script == LatinScript {
		m.letters |= ascii
	}
	known := below(^(m.letters | m.spaces | closers))
	known &= below(c.foldTwos(m, twos&known, table, script))
	known &= below(c.checkThrees(threes&known, table, script))
	m.letters &= known
}

// transposeBytes exchanges byte j of row i with byte i of row j.
func transposeBytes(rows *[8]uint64) {
	swap := func(i, j int, mask uint64) {
		shift := 8 * (j - i)
		differences := (rows[i]>>shift ^ rows[j]) & mask
		rows[i] ^= differences << shift
		rows[j] ^= differences
	}
	const halves, quarters, eighths = 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF, 0x00FF00FF00FF00FF
	for i := range 4 {
		swap(i, i+4, halves)
	}
	for i := 0; i < 8; i += 4 {
		swap(i, i+2, quarters)
		swap(i+1, i+3, quarters)
		swap(i, i+1, eighths)
		swap(i+2, i+3, eighths)
	}
}

// below returns the bits under a mask's lowest, or all if it has none.
func below(mask uint64) uint64 { return (mask - 1) &^ mask }

// foldTwos folds the characters of two bytes that start at heads. It returns the
// heads from the first that is malformed, is no letter of the script, or folds
// to another length.
func (c *chunkText) foldTwos(m *chunkMasks, heads uint64, table *FoldTable, script uint32) uint64 {
	const first, last = 0x80, 0x7FF
	for ; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c[i]&0x1F)<<6 | uint32(c[i+1]&0x3F)
		folded := table.Entry(rune(r)) ^ script<<FoldScript // which a flag puts out of range
		if r < first || folded-first > last-first {
			break
		}
		if folded != r {
			utf8.EncodeRune(c[i:], rune(folded))
			m.changed |= heads & -heads
		}
	}
	return heads
}

// checkThrees is foldTwos for three bytes, where capitals are too rare to fold,
// and where all the letters that compose are.
func (c *chunkText) checkThrees(heads uint64, table *FoldTable, script uint32) uint64 {
	const first, joins = 0x800, FoldOpens | FoldCloses
	var previous uint32
	for ; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c[i]&0x0F)<<12 | uint32(c[i+1]&0x3F)<<6 | uint32(c[i+2]&0x3F)
		e := table.Entry(rune(r))
		if r < first || e&^joins != script<<FoldScript|r || Composes(previous, e) {
			break
		}
		previous = e
	}
	return heads
}

// Composes reports whether two characters, by their table entries, may compose into one.
func Composes(first, second uint32) bool {
	return first*(FoldCloses/FoldOpens)&second&FoldCloses != 0
}
