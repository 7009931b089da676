package fold

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Word is a folded word, or a few characters of a script that has no spaces.
type Word = simd.Word[Script, Role]

// A Role is what a word's surroundings say about it.
type Role uint8

// The roles. Words in the last two say less about the language around them.
const (
	Ordinary Role = iota
	Opener        // it has a capital because it opens a sentence
	Name          // it has a capital inside a sentence
	Attached      // it is part of a hashtag, a file name, a smiley or the like
)

const (
	// ScanWords is about the most words that one call of Scan reads.
	ScanWords = 96
	// scanMarks bounds a call on text that has few words.
	scanMarks = 512
	// maxWordBytes divides a longer run of letters.
	maxWordBytes = 120
	// scanBytes bounds the folded text of one call, so that offsets fit a Word.
	scanBytes = 1 << 15
)

// A Scanner splits text into folded words, and notes the marks between them.
// The zero value is ready, and reusing one avoids allocation.
//
// Most words need next to no folding, and plainWords reads those. Any other is
// read a character at a time by word. The few that cannot be folded that way are
// first rewritten into a form that can.
type Scanner struct {
	Words []Word
	Marks []Mark
	// Overlap makes text without spaces give a word at every character, so that
	// training meets each piece however a later text happens to be divided.
	Overlap bool

	chunk       simd.Chunk
	folded      []byte
	midSentence bool
	inHashtag   bool

	rewritten, segment []byte
	rewriting          bool
	iter               norm.Iter
}

// Scan sets Words and Marks from the start of text, and returns what is left.
func (s *Scanner) Scan(text string) (rest string) {
	s.Words, s.Marks, s.folded = s.Words[:0], s.Marks[:0], s.folded[:0]
	s.midSentence, s.inHashtag = false, false
	end := s.scan(text)
	if s.isRepetition() {
		s.mark(repeatMark, "", 0, 0)
	}
	if s.mayHaveSpacedLetters() {
		s.joinSpacedLetters()
	}
	if len(s.Words) > 1 {
		s.reviewWords()
	}
	if end == len(text) {
		return "" // which, unlike an empty end of text, does not keep that in memory
	}
	return text[end:]
}

// Text returns a word's folded text, which is valid until the next Scan.
func (s *Scanner) Text(w Word) []byte { return s.folded[w.Start:w.End] }

func (s *Scanner) full() bool {
	return len(s.Words) >= ScanWords || len(s.Marks) >= scanMarks
}

// scan reads text until the Scanner is full, and returns how far it got.
func (s *Scanner) scan(text string) int {
	i := 0
	for i < len(text) && (s.rewriting || !s.full()) {
		c := text[i]
		switch {
		case c == ' ':
			s.inHashtag = false
			i++
		case isLetter(c) || c >= utf8.RuneSelf:
			end := s.plainWords(text, i)
			if end == i {
				end = s.wordOrAddress(text, i)
			}
			i = end
		case isDigit(c):
			i = s.number(text, i)
		default:
			i = s.punctuation(text, i)
		}
	}
	return i
}

func (s *Scanner) wordOrAddress(text string, i int) int {
	if text[i] < utf8.RuneSelf {
		if n := s.address(text, i); n > 0 {
			return i + n
		}
	}
	return s.word(text, i)
}

// word reads the word at text[start], or else the one character that is there,
// and returns where it ends.
func (s *Scanner) word(text string, start int) int {
	first := len(s.folded)
	folded := slices.Grow(s.folded, maxWordBytes+2*codeRoom)
	w := Word{Script: Common}
	var previous uint32 // the table entry of the last character
	var digits, humps int
	capital := false
	i := start
	for i < len(text) && len(folded)-first < maxWordBytes {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		e := entry(r)
		if !s.rewriting && needsRewriting(text[i:], r, e, previous) {
			return s.rewrite(text, start)
		}
		c, script := rune(e&simd.FoldRune), Script(e>>simd.FoldScript%Scripts)
		if c == 0 { // an optional accent or an invisible joiner
			i += size
			continue
		}
		if r < utf8.RuneSelf && isDigit(byte(r)) && w.Script <= Latin {
			script = Latin
			digits++
		}
		if script == Common {
			break
		}
		if script == Other {
			script = rareScript(r)
		}
		if w.Script == Common {
			w.Script, capital = script, c != r
		} else if script != w.Script {
			if !alphabetic(script) || !alphabetic(w.Script) {
				break
			}
			if !s.rewriting {
				return s.rewrite(text, start)
			}
		}
		if r >= 'A' && r <= 'Z' && i > start && text[i-1] >= 'a' && text[i-1] <= 'z' {
			if s.inHashtag {
				break // #GoodMorning is two words
			}
			humps++
		}
		folded = utf8.AppendRune(folded, c)
		w.Chars++
		previous = e
		i += size
		if script == Script(e>>simd.FoldScript%Scripts) && script != Other {
			room := max(maxWordBytes-(len(folded)-first), 0)
			end, chars, last := foldedLetters(text[:min(len(text), i+room)], i, e)
			folded = append(folded, text[i:end]...)
			w.Chars += uint8(chars)
			i, previous = end, last
		}
	}
	if w.Chars == 0 {
		return s.symbol(text, i)
	}
	if humps > 0 {
		s.mark(humpMark, text, start, i)
	}
	if digits > 0 && (humps > 0 || !spelledWithDigits(folded[first:], digits)) {
		s.mark(identifierMark, text, start, i)
		return i
	}
	w.Role = s.role(text, start, capital)
	if w.Chars <= 2 && standsAmongSymbols(text, start, i) {
		w.Role = Attached
	}
	if w.Chars == 1 && i-start > 1 && (classBefore(text, start) == symbolClass || classAt(text, i) == symbolClass && !endsPlainWord(text, i)) {
		s.mark(faceMark, text, start, i)
	}
	if n := apostropheLen(text[i:]); n > 0 {
		folded = append(folded, '\'')
		i += n
	}
	s.folded = folded
	s.midSentence = true
	if size := pieceChars(w.Script); size > 0 {
		s.addPieces(w, first, size)
	} else {
		s.add(w, first, len(folded))
	}
	return i
}

// add appends a word whose text is folded[start:end].
func (s *Scanner) add(w Word, start, end int) {
	s.Words = append(s.Words, w)
	added := &s.Words[len(s.Words)-1]
	added.Start, added.End = uint16(start), uint16(end)
	added.Code = simd.WordCode(s.folded[start:end])
}

// role returns the role of the word that starts at text[start].
func (s *Scanner) role(text string, start int, capital bool) Role {
	if s.inHashtag || start > 1 && attaches(text[start-1]) && isAlnum(text[start-2]) {
		return Attached
	}
	return s.roleOfCase(capital)
}

func (s *Scanner) roleOfCase(capital bool) Role {
	role := Opener
	if s.midSentence {
		role = Name
	}
	if !capital {
		role = Ordinary
	}
	return role
}

// attaches reports whether c joins the parts of a file name or an identifier.
func attaches(c byte) bool {
	return c == '.' || c == '_' || c == '/' || c == '\\' || c == '=' || isDigit(c)
}

// standsAmongSymbols reports whether text[start:end] has a symbol on one side
// and no space on the other, as the letters in a smiley have.
func standsAmongSymbols(text string, start, end int) bool {
	before, after := classBefore(text, start), classAt(text, end)
	return before == symbolClass && after != spaceClass || after == symbolClass && before != spaceClass
}

// spelledWithDigits reports whether a word uses its digits as letters, as
// romanised Arabic and chat do (7abibi, l8r), and is no code or measure.
func spelledWithDigits(word []byte, digits int) bool {
	for i := 1; i < len(word); i++ {
		if isDigit(word[i]) && isDigit(word[i-1]) {
			return false
		}
	}
	return len(word) > 2*digits
}

// apostropheLen measures an apostrophe that has a letter after it. It ends a
// word and stays with it, so that l'eau is l' and eau.
func apostropheLen(s string) int {
	if s == "" || s[0] == ' ' {
		return 0
	}
	r, size := utf8.DecodeRuneInString(s)
	if entry(r)&simd.FoldRune != '\'' || classAt(s, size) != letterClass {
		return 0
	}
	return size
}

// pieceChars returns how many characters make a word in a script that is
// written without spaces, and 0 for any other script.
func pieceChars(script Script) int {
	switch script {
	case Han:
		return 2
	case thai, lao, khmer, myanmar:
		return 4
	}
	return 0
}

// addPieces divides the run in folded[first:] into words of size characters.
func (s *Scanner) addPieces(run Word, first, size int) {
	for start := first; start < len(s.folded); {
		chars, end := 0, start
		for ; chars < size && end < len(s.folded); chars++ {
			end += charLen(s.folded[end])
		}
		s.add(run, start, end)
		s.Words[len(s.Words)-1].Chars = uint8(chars)
		if s.Overlap {
			end = start + charLen(s.folded[start])
		}
		start = end
	}
}

// charLen returns the length of the character that starts with the byte c.
func charLen(c byte) int {
	return int("\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x02\x02\x03\x04"[c>>4])
}

// HasSpaces reports whether the script puts spaces between words.
func (s Script) HasSpaces() bool { return pieceChars(s) == 0 }
