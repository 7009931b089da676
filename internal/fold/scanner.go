package fold

import (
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
	Ordinary Role = simd.Uncapitalised
	Opener   Role = simd.Opening     // it has a capital because it opens a sentence
	Name     Role = simd.Capitalised // it has a capital inside a sentence
	Attached Role = 3                // it is part of a hashtag, a file name, a smiley or the like
)

const (
	// ScanWords is about the most words that one call of Scan reads.
	ScanWords = simd.WindowWords
	// maxWordBytes divides a longer run of letters.
	maxWordBytes = 120
	// scanBytes bounds the folded text of one call, so that offsets fit a Word.
	scanBytes = 1 << 15
)

// A Scanner splits text into folded words, and notes the marks between them.
// The zero value is ready, and reusing one avoids allocation.
//
// Most words need next to no folding, and a kernel reads those. Any other is
// read a character at a time by word. The few that cannot be folded that way are
// first rewritten into a form that can.
type Scanner struct {
	simd.Scanned[Script, Role, Mark]
	// Overlap makes text without spaces give a word at every character, so that
	// training meets each piece however a later text happens to be divided.
	Overlap bool

	careful   bool // tests set it to read every word without the kernel
	inHashtag bool

	rewritten, segment []byte
	rewriting          bool
	iter               norm.Iter
}

// Scan sets Words and Marks from the start of text, and returns what is left.
func (s *Scanner) Scan(text string) (rest string) {
	if s.Folded == nil {
		s.MakeRoom()
	}
	s.Reset()
	s.inHashtag = false
	end := s.Plain(text, &rules, s.plainScripts())
	if s.Closed < len(s.Words) {
		end = s.closePlain(text, end)
	}
	if end < len(text) {
		end = s.scan(text, end)
	}
	if s.isRepetition() {
		s.mark(repeatMark, "", 0, 0)
	}
	if s.Lone >= spacedLetters {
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
func (s *Scanner) Text(w Word) []byte { return s.Folded[w.Start:w.End] }

func (s *Scanner) full() bool {
	return len(s.Words) >= ScanWords || len(s.Marks) >= simd.WindowMarks
}

// scan reads text from i until the Scanner is full, and returns how far it got.
func (s *Scanner) scan(text string, i int) int {
	for i < len(text) && (s.rewriting || !s.full()) {
		switch c := text[i]; {
		case c == ' ':
			s.inHashtag = false
			i++
		case isLetter(c):
			i = s.words(text, i)
		case c >= utf8.RuneSelf:
			if r, size := utf8.DecodeRuneInString(text[i:]); entry(r)&simd.FoldSymbol != 0 {
				i = s.symbol(text, i, r, size)
			} else {
				i = s.words(text, i)
			}
		case isDigit(c):
			i = s.number(text, i)
		default:
			i = s.punctuation(text, i)
		}
	}
	return i
}
