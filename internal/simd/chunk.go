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
	// tails has the bytes of a character after its first, and changed the first
	// byte of each letter beyond ASCII that folding changed.
	tails, changed uint64
	// letters has every byte of the letters of one script that fold in place, and
	// marks those of digits, ASCII symbols and other punctuation. Both stop at
	// the first byte that is neither and no space.
	letters, marks   uint64
	capitals, digits uint64 // in ASCII
	spaces           uint64 // and all that is past the end of the text
}

func (m *chunkMasks) unknown() uint64 { return ^(m.letters | m.spaces | m.marks) }

// next returns the character after each of heads. The sum carries a bit through its character's tail.
func (m *chunkMasks) next(heads uint64) uint64 { return (heads<<1 + m.tails) &^ m.tails }

// LatinScript is the script of a to z in a FoldTable.
const LatinScript = 1

// The kinds of byte. Each has a byte of its own in an entry of byteKinds.
const (
	letterByte = iota
	capitalByte
	spaceByte
	digitByte
	visibleByte // any in ASCII but a space or a control
	tailByte
	headOfTwo
	headOfThree
)

var byteKinds = func() (kinds [256]uint64) {
	set := func(kind int, first, last byte) {
		for b := first; b <= last; b++ {
			kinds[b] |= 1 << (8 * kind)
		}
	}
	set(letterByte, 'a', 'z')
	set(letterByte, 'A', 'Z')
	set(capitalByte, 'A', 'Z')
	set(spaceByte, ' ', ' ')
	set(digitByte, '0', '9')
	set(visibleByte, '!', '~')
	set(tailByte, 0x80, 0xBF)
	set(headOfTwo, 0xC0, 0xDF)
	set(headOfThree, 0xE0, 0xEF)
	return kinds
}()

// read folds the start of text into c, and sets m to describe it.
func (c *chunkText) read(m *chunkMasks, text string, rules *Rules, script uint32) {
	n := copy(c[:chunkBytes], text)
	binary.LittleEndian.PutUint64(c[n:], 0)
	var masks [8]uint64 // first by eight bytes of text, and then by kind
	for i := 0; i < n; i += 8 {
		b, k := (*[8]byte)(c[i&(chunkBytes-1):]), &byteKinds
		masks[i/8&7] = k[b[0]] | k[b[1]]<<1 | k[b[2]]<<2 | k[b[3]]<<3 | k[b[4]]<<4 | k[b[5]]<<5 | k[b[6]]<<6 | k[b[7]]<<7
	}
	transposeBytes(&masks)
	m.capitals, m.digits, m.spaces = masks[capitalByte], masks[digitByte], masks[spaceByte]|^lowest(n)
	m.tails, m.changed, m.marks = masks[tailByte], 0, masks[visibleByte]&^masks[letterByte]
	for rest := m.capitals; rest != 0; rest &= rest - 1 {
		c[bits.TrailingZeros64(rest)] |= 0x20
	}

	twos, threes := masks[headOfTwo]&(m.tails>>1), masks[headOfThree]&(m.tails>>1)&(m.tails>>2)
	m.letters = twos*0b11 | threes*0b111
	if script == LatinScript {
		m.letters |= masks[letterByte]
	}
	known := below(m.unknown())
	known &= below(c.foldTwos(m, twos&known, rules, script))
	known &= below(c.checkThrees(m, threes&known, rules, script))
	m.marks &= known
	m.letters &= known &^ m.marks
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
// heads from the first that is malformed, folds to another length, or is neither
// punctuation nor a letter of the script.
func (c *chunkText) foldTwos(m *chunkMasks, heads uint64, rules *Rules, script uint32) uint64 {
	const first, last = 0x80, 0x7FF
	for table := rules.Table; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c[i]&0x1F)<<6 | uint32(c[i+1]&0x3F)
		folded := table.Entry(rune(r)) ^ script<<FoldScript // which a flag puts out of range
		switch {
		case r < first:
			return heads
		case folded == r:
		case folded-first <= last-first:
			utf8.EncodeRune(c[i:], rune(folded))
			m.changed |= heads & -heads
		case c.markWide(i, r, rules):
			m.marks |= 0b11 << i
		default:
			return heads
		}
	}
	return 0
}

// checkThrees is foldTwos for three bytes, where capitals are too rare to fold,
// and where all the letters that compose are.
func (c *chunkText) checkThrees(m *chunkMasks, heads uint64, rules *Rules, script uint32) uint64 {
	const first, joins = 0x800, FoldOpens | FoldCloses
	var previous uint32
	for table := rules.Table; heads != 0; heads &= heads - 1 {
		i := bits.TrailingZeros64(heads)
		r := uint32(c[i]&0x0F)<<12 | uint32(c[i+1]&0x3F)<<6 | uint32(c[i+2]&0x3F)
		e := table.Entry(rune(r))
		switch {
		case r < first:
			return heads
		case e&^joins == script<<FoldScript|r && !Composes(previous, e):
		case c.markWide(i, r, rules):
			m.marks |= 0b111 << i
		default:
			return heads
		}
		previous = e
	}
	return 0
}

// markWide reports whether r, at c[i], is punctuation. If so it leaves there the byte that has its rules.
func (c *chunkText) markWide(i int, r uint32, rules *Rules) bool {
	e := rules.Table.Entry(rune(r))
	if e&FoldSymbol == 0 || rules.Punctuation[uint16(r)/64]>>(r%64)&1 == 0 {
		return false
	}
	c[i] = WidePunctuation
	if e&FoldRune == apostrophe {
		c[i] = WideApostrophe
	}
	return true
}

// Composes reports whether two characters, by their table entries, may compose into one.
func Composes(first, second uint32) bool {
	return first*(FoldCloses/FoldOpens)&second&FoldCloses != 0
}
