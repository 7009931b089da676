package simd

import (
	"math/bits"
	"unicode/utf8"
)

// Rules say which characters are plain.
type Rules struct {
	Table *FoldTable
	// Marks has the rule for a mark: by its first byte, the class of the character
	// before it, and that of the one after.
	Marks [utf8.RuneSelf][Classes][Classes]MarkRule
	// Punctuation has a bit for each character beyond ASCII that may be a plain
	// mark, if the table has it as a symbol.
	Punctuation [1 << 16 / 64]uint64
	// Common has a range for each script, which a kernel may take to be its plain
	// letters without looking each up. Those must not open or close.
	Common [32]Range
}

// A Range has the characters whose first two bytes are above Before, and no more than Last.
type Range struct{ Before, Last [2]byte }

// The classes of character.
const (
	SpaceClass = iota // also beyond the ends of a text
	LetterClass
	DigitClass
	SymbolClass
	Classes
)

// Punctuation beyond ASCII has the rules of these bytes, which are no marks themselves.
const (
	WidePunctuation = 'a' + iota
	WideApostrophe
)

const apostrophe = '\''

// A MarkRule is one of two constants, or else what NewMarkRule returns.
type MarkRule uint16

// The rules that note no mark.
const (
	NotPlain  MarkRule = iota // reading stops before it
	JoinsWord                 // it ends the word before it as an apostrophe, and is no mark
)

// NewMarkRule returns the rule that notes a mark, which is not 0.
func NewMarkRule(mark uint16, endsSentence bool) MarkRule {
	rule := MarkRule(mark << 1)
	if endsSentence {
		rule++
	}
	return rule
}

// doubtfulEnds returns the ends of the words that may be part of a smiley: a
// letter or two between marks, or one letter beyond ASCII that touches a mark.
func (m *chunkMasks) doubtfulEnds(starts uint64, touching bool) uint64 {
	afterMark := m.marks << 1
	if touching {
		afterMark++
	}
	second, afterWide := m.next(starts&afterMark), m.next(starts&(m.tails>>1))
	third := m.next(second & m.letters)
	return (second|third|afterWide)&m.marks | second&afterWide&^m.letters
}

// backUp moves a stop back to the first ASCII mark since the last space. What it
// stopped at may show that to be part of an address.
func (m *chunkMasks) backUp(stop int) int {
	ascii := m.marks &^ (m.tails | m.tails>>1)
	token := bits.Len64(m.spaces & lowest(stop))
	return min(stop, bits.TrailingZeros64(ascii&^lowest(token)))
}

// foundMarks is what a chunk's marks mean for its words.
type foundMarks struct {
	stop        int
	stops       uint64 // has a bit in the gap before each sentence, or at its start
	apostrophes uint64
}

// addMarks notes a chunk's marks before stop, or before any that is not plain.
func (s *scanned) addMarks(m *chunkMasks, rules *Rules, stop int) foundMarks {
	found, count := foundMarks{stop: stop}, len(s.Marks)
	if !s.MidSentence {
		found.stops = 1
	}
	goingOn := m.tails | m.digits&(m.digits<<1)
	heads, ends := m.marks&^goingOn&lowest(stop), m.marks<<1&^goingOn
	known := bits.TrailingZeros64(m.unknown())
	low, high := m.letters|m.marks&^m.digits, m.marks // the bits of each byte's class
	class := func(at int) uint64 { return high>>(at&63)&1<<1 | low>>(at&63)&1 }
	for ; heads != 0; heads, ends = heads&(heads-1), ends&(ends-1) {
		head, end := bits.TrailingZeros64(heads), bits.TrailingZeros64(ends)
		rule := rules.Marks[s.chunk[head]%utf8.RuneSelf][class(head-1)][class(end)]
		switch {
		case end >= known || rule == NotPlain || rule == JoinsWord && s.script == HanScript:
			s.Marks, s.more = s.Marks[:count], false
			return s.addMarks(m, rules, m.backUp(head))
		case rule == JoinsWord:
			s.chunk[head] = apostrophe
			found.apostrophes |= heads & -heads
		default:
			s.Marks = append(s.Marks, uint16(rule>>1))
			found.stops |= heads & -heads * uint64(rule&1)
		}
	}
	return found
}
