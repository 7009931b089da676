package fold

import (
	"github.com/hdlang/hdlang/internal/simd"
)

// rules tell the kernel which marks it may note by itself: those that start no
// markup, and attach no word. It leaves the others to marks.go.
var rules = simd.Rules{Table: table}

func init() {
	allow := func(kinds string, befores, afters []class) {
		for _, c := range []byte(kinds) {
			for _, before := range befores {
				for _, after := range afters {
					mark := newMark(kindOf(c), before, after)
					rules.Marks[c][before][after] = simd.NewMarkRule(uint16(mark), c == '.' || c == '!' || c == '?')
				}
			}
		}
	}
	const wide = string(simd.WidePunctuation) + string(simd.WideApostrophe)
	all := []class{spaceClass, letterClass, digitClass, symbolClass}
	allow("!\"$%')*,>?[]`{|}~"+wide, all, all)
	allow(`#&/:;<=@\^`, all, []class{spaceClass})
	allow("(", all, []class{digitClass})
	// Beside a letter, a digit is part of a word or attaches one.
	noLetter := []class{spaceClass, digitClass, symbolClass}
	allow("0123456789", noLetter, noLetter)
	// After "www." anything is an address.
	allow(".", all, []class{spaceClass, symbolClass})
	allow(".", []class{digitClass}, []class{digitClass})
	allow("+-", []class{spaceClass, letterClass, digitClass}, all)
	for _, c := range []byte{'\'', simd.WideApostrophe} {
		rules.Marks[c][letterClass][letterClass] = simd.JoinsWord
	}

	for _, letters := range commonLetters {
		first, last := letters.first, letters.last
		rules.Common[letters.script] = simd.Range{Before: [2]byte{first[0], first[1] - 1}, Last: [2]byte{last[0], last[1]}}
	}

	for _, category := range punctuation {
		for _, span := range category.R16 {
			for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
				if !isEmoji(r) && !mayOpenFace(r) {
					rules.Punctuation[r/64] |= 1 << (r % 64)
				}
			}
		}
	}
}

// commonLetters has a script's most used run of letters that need no folding.
// Where they have three bytes, it is made of whole blocks of 64.
var commonLetters = [...]struct {
	script      Script
	first, last string
}{
	{Latin, "ß", "ö"}, {Han, "一", "鿿"}, {Hangul, "가", "흿"}, {cyrillic, "а", "џ"},
	{greek, "ά", "ρ"}, {armenian, "ա", "ֆ"}, {hebrew, "א", "ת"}, {arabic, "ء", "ؿ"},
}

// kindOf returns the kind of the plain mark that has the rules of c.
func kindOf(c byte) byte {
	switch {
	case isDigit(c):
		return numberMark
	case c == simd.WidePunctuation || c == simd.WideApostrophe:
		return punctuationMark
	}
	return c
}
