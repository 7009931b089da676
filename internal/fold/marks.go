package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Mark is something in a text that is no word, with the class of character
// on each side. Prose has few kinds of mark, and code, logs and tables have
// many. Saved models depend on the numbering.
type Mark uint16

// MarkKinds is above every Mark.
const MarkKinds = utf8.RuneSelf * classes * classes

// A mark of ASCII punctuation is numbered as its character is. The others take
// the numbers of letters.
const (
	numberMark     = 'a' + iota
	identifierMark // letters and digits mixed
	humpMark       // a capital inside a word
	addressMark
	mentionMark
	tagMark
	smileyMark
	emojiMark
	symbolMark      // any other symbol beyond ASCII
	punctuationMark // punctuation beyond ASCII
	faceMark        // a lone letter beyond ASCII that touches a symbol, as in a kaomoji
	repeatMark      // all the words are two letters over and over, as in laughter
	initialsMark    // all the words are a capital or two, as in a row of sizes
)

type class uint16

const (
	spaceClass  class = simd.SpaceClass // also beyond the ends of a text
	letterClass class = simd.LetterClass
	digitClass  class = simd.DigitClass
	symbolClass class = simd.SymbolClass
	classes           = simd.Classes
)

func classOf(r rune) class {
	switch e := entry(r); {
	case r >= '0' && r <= '9':
		return digitClass
	case e&simd.FoldSymbol != 0:
		return symbolClass
	case r <= ' ' || e == ' ':
		return spaceClass
	}
	return letterClass
}

// asciiClasses spares most characters their decoding.
var asciiClasses = func() (list [utf8.RuneSelf]class) {
	for r := range list {
		list[r] = classOf(rune(r))
	}
	return list
}()

func classAt(text string, i int) class {
	if i == len(text) {
		return spaceClass
	}
	if c := text[i]; c < utf8.RuneSelf {
		return asciiClasses[c]
	}
	r, _ := utf8.DecodeRuneInString(text[i:])
	return classOf(r)
}

func classBefore(text string, i int) class {
	if i == 0 {
		return spaceClass
	}
	if c := text[i-1]; c < utf8.RuneSelf {
		return asciiClasses[c]
	}
	r, _ := utf8.DecodeLastRuneInString(text[:i])
	return classOf(r)
}

// mark notes that text[start:end] is of the given kind.
func (s *Scanner) mark(kind byte, text string, start, end int) {
	s.Marks = append(s.Marks, newMark(kind, classBefore(text, start), classAt(text, end)))
}

func newMark(kind byte, before, after class) Mark {
	return Mark((class(kind)*classes+before)*classes + after)
}

// Commas returns how many of the marks are commas.
func (s *Scanner) Commas() (n int) {
	for _, mark := range s.Marks {
		if mark.kind() == ',' {
			n++
		}
	}
	return n
}

func (m Mark) kind() byte { return byte(m / (classes * classes)) }

// number reads what starts with the digit at text[i], and returns where it ends.
func (s *Scanner) number(text string, i int) int {
	if n := s.address(text, i); n > 0 {
		return i + n
	}
	end := i + 1
	if end < len(text) && isLetter(text[end]) {
		return s.word(text, i)
	}
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	s.mark(numberMark, text, i, end)
	return end
}

// address notes the URL, e-mail address or path at text[i], and returns its length or 0.
func (s *Scanner) address(text string, i int) int {
	if i > 0 && (isAlnum(text[i-1]) || text[i-1] == '.') || isAlnum(text[i]) && !mayEndInAddress(text[i:]) || !isAddress(text[i:]) {
		return 0
	}
	n := addressLen(text[i:])
	if n > 0 {
		s.mark(addressMark, text, i, i+n)
	}
	return n
}

// mayEndInAddress is a quick test that the end of most words fails: in an address,
// one of a few marks comes before any other but a hyphen.
func mayEndInAddress(s string) bool {
	s = ahead(s)
	for i := range len(s) {
		if c := s[i]; !isAlnum(c) && c != '-' {
			return (c == '.' || c == ':' || c == '@' || c == '_' || c == '+') && i+1 < len(s) && s[i+1] != ' '
		}
	}
	return false
}

// punctuation reads what starts with an ASCII character that is no letter or
// digit, and returns where it ends.
func (s *Scanner) punctuation(text string, i int) int {
	kind, n := text[i], 0
	opensWord := i == 0 || !isAlnum(text[i-1])
	switch kind {
	case '.', '!', '?', '\n':
		s.MidSentence = false
	case '<':
		kind, n = tagMark, tagLen(text[i:])
	case ':', ';':
		kind, n = smileyMark, shortcodeLen(text[i:])
	case '@':
		if opensWord {
			kind, n = mentionMark, mentionLen(text[i:])
		}
	case '/', '\\':
		if n := s.address(text, i); n > 0 {
			return i + n
		}
	case '(', '_', '^':
		if end := s.face(text, i); end > i {
			return end
		}
	case '&':
		if !s.rewriting && startsEntity(text[i:]) {
			return s.rewrite(text, i)
		}
	}
	if n == 0 {
		kind, n = text[i], 1
	}
	// In Chinese a second # closes the tag, and the text goes on with no space.
	s.inHashtag = kind == '#' && opensWord && !s.inHashtag || kind == '_' && s.inHashtag
	if kind > ' ' || kind == '\t' {
		s.mark(kind, text, i, i+n)
	}
	return i + n
}

// mentionLen measures @name. A name in Latin letters ends where they do, since
// some scripts put no space after it.
func mentionLen(s string) int {
	name := s[:nameLen(s)]
	if len(name) > 1 && isAlnum(name[1]) {
		if end := strings.IndexFunc(name, func(r rune) bool { return ScriptOf(r) > Latin }); end >= 0 {
			return end
		}
	}
	return len(name)
}

// symbol reads r, a symbol beyond ASCII of so many bytes at text[i], and returns where it ends.
func (s *Scanner) symbol(text string, i int, r rune, size int) int {
	s.inHashtag = false
	kind := byte(symbolMark)
	switch {
	case isEmoji(r):
		kind = emojiMark
	case unicode.In(r, punctuation...):
		kind = punctuationMark
	}
	if kind == symbolMark || mayOpenFace(r) {
		if end := s.face(text, i); end > i {
			return end
		}
	}
	s.mark(kind, text, i, i+size)
	return i + size
}

// punctuation has what a symbol beyond ASCII is a punctuationMark for being.
var punctuation = []*unicode.RangeTable{unicode.Punct, unicode.Digit}

func isEmoji(symbol rune) bool {
	const firstEmoji = '☀'
	return symbol > 0xFFFF || symbol >= firstEmoji && symbol < firstEmoji+0x200
}
