package simd

import (
	"encoding/binary"
	"math/bits"
)

// ChunkBytes is how much text a Chunk holds: a byte for each bit of a mask.
const ChunkBytes = 64

// A Chunk is the start of a text, with masks that say what each byte is. Bit i
// of a mask is for byte i.
type Chunk struct {
	// Script is set by the caller of ReadChunk.
	Script uint32

	// Text has A to Z in lower case. Its second half is room for whole-vector loads.
	Text [2 * ChunkBytes]byte

	// Letters has every byte of the letters of Script. It stops at the first byte
	// that is no such letter, space or closer.
	Letters  uint64
	Capitals uint64 // A to Z
	Spaces   uint64 // and all that is past the end of the text
	Closers  uint64 // , . ? and !
	Tails    uint64 // the bytes of a character after its first
	// Unfolded has the first byte of each letter beyond ASCII that does not fold to
	// itself, or that may compose with the one before.
	Unfolded uint64

	// The caller of AppendWords sets these.
	Starts, Ends uint64    // the first byte of each word, and the one after its last
	Roles        [2]uint64 // at a word's start, the low and the high bit of its role
}

// LatinScript is the script of a to z in a FoldTable.
const LatinScript = 1

// The classes of byte. Each has a byte of its own in an entry of byteClasses.
const (
	letterClass = iota * 8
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
			classes[b] |= 1 << class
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

// readChunkPortable is ReadChunk.
func readChunkPortable(c *Chunk, text string, table *FoldTable) {
	n := copy(c.Text[:ChunkBytes], text)
	binary.LittleEndian.PutUint64(c.Text[n:], 0)
	var ascii, capitals, spaces, closers, tails, twos, threes uint64
	for i := (n - 1) &^ 7; i >= 0; i -= 8 {
		b, k := (*[8]byte)(c.Text[i&(ChunkBytes-1):]), &byteClasses
		classes := k[b[0]] | k[b[1]]<<1 | k[b[2]]<<2 | k[b[3]]<<3 | k[b[4]]<<4 | k[b[5]]<<5 | k[b[6]]<<6 | k[b[7]]<<7
		shiftIn := func(mask uint64, class int) uint64 { return mask<<8 | classes>>class&0xFF }
		ascii, capitals = shiftIn(ascii, letterClass), shiftIn(capitals, capitalClass)
		spaces, closers = shiftIn(spaces, spaceClass), shiftIn(closers, closerClass)
		tails, twos, threes = shiftIn(tails, tailClass), shiftIn(twos, headOfTwoClass), shiftIn(threes, headOfThreeClass)
	}
	for rest := capitals; rest != 0; rest &= rest - 1 {
		c.Text[bits.TrailingZeros64(rest)] |= 0x20
	}
	c.Capitals, c.Spaces, c.Closers, c.Tails = capitals, spaces|^uint64(0)<<n, closers, tails

	twos &= tails >> 1
	threes &= tails >> 1 & (tails >> 2)
	letters := twos*0b11 | threes*0b111
	if c.Script == LatinScript {
		letters |= ascii
	}
	known := below(^(letters | c.Spaces | closers))
	c.Unfolded = 0
	known &= c.checkTwos(twos&known, table)
	known &= c.checkThrees(threes&known, table)
	c.Letters, c.Unfolded = letters&known, c.Unfolded&known
}

// below returns the bits under a mask's lowest, or all if it has none.
func below(mask uint64) uint64 { return (mask - 1) &^ mask }

// checkTwos looks up the characters of two bytes that start at heads. It returns
// the bits below the first that is malformed, or no letter of the script.
func (c *Chunk) checkTwos(heads uint64, table *FoldTable) uint64 {
	for ; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c.Text[i]&0x1F)<<6 | uint32(c.Text[i+1]&0x3F)
		e := table.Entry(rune(r))
		if e>>FoldScript != c.Script || r < 0x80 {
			break
		}
		if e&(1<<FoldScript-1) != r {
			c.Unfolded |= heads & -heads
		}
	}
	return below(heads)
}

// checkThrees is checkTwos for three bytes, where all the letters that compose are.
func (c *Chunk) checkThrees(heads uint64, table *FoldTable) uint64 {
	var previous uint32
	for ; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c.Text[i]&0x0F)<<12 | uint32(c.Text[i+1]&0x3F)<<6 | uint32(c.Text[i+2]&0x3F)
		e := table.Entry(rune(r))
		if e>>FoldScript != c.Script || r < 0x800 {
			break
		}
		if e&(FoldRune|previous<<1&FoldCloses) != r {
			c.Unfolded |= heads & -heads
		}
		previous = e
	}
	return below(heads)
}
