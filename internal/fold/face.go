package fold

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A kaomoji draws a face with letters of any script, as (ノ^ω^)ノ and ಠ_ಠ do.
// Those letters are no words, so a Scanner reads the whole as one smiley.

// maxFaceBytes bounds the search for a face's closing bracket.
const maxFaceBytes = 48

// mayOpenFace reports whether a punctuation mark beyond ASCII may start a kaomoji.
func mayOpenFace(r rune) bool { return r == '（' || r == '•' }

// face reads the kaomoji that has the symbol at text[i] as its first bracket,
// its first eye or its mouth. It returns where that ends, or i if there is none.
func (s *Scanner) face(text string, i int) int {
	var n int
	switch r, _ := utf8.DecodeRuneInString(text[i:]); r {
	case '(', '（':
		n = bracketedFaceLen(text, i)
	case '_':
		n = mouthAndEyeLen(text, i)
	default:
		n = bareFaceLen(text[i:])
	}
	if n == 0 {
		return i
	}
	start := i - s.dropLoneLetter(text[:i])
	end := i + n + armLen(text[i+n:])
	s.mark(smileyMark, text, start, end)
	return end
}

// bracketedFaceLen measures brackets that hold no word or number, and something
// that a list of variables would not.
func bracketedFaceLen(text string, i int) int {
	_, opening := utf8.DecodeRuneInString(text[i:])
	inside := text[i+opening : min(i+maxFaceBytes, len(text))]
	previous, chars, drawn := Common, 0, false
	for k, r := range inside {
		if r == ')' || r == '）' {
			// One letter alone is a face only if it has arms, as in ¯\_(ツ)_/¯.
			if !drawn || chars == 1 && !strings.HasSuffix(text[:i], "_") {
				return 0
			}
			return opening + k + utf8.RuneLen(r)
		}
		script := ScriptOf(r)
		if script != Common && script == previous || unicode.IsDigit(r) {
			return 0
		}
		previous = script
		drawn = drawn || r >= utf8.RuneSelf || r == '^' || r == '_'
		chars++
	}
	return 0
}

// mouthAndEyeLen measures the rest of a face like o_O, from its mouth at text[i].
func mouthAndEyeLen(text string, i int) int {
	left, right := loneLetterBefore(text[:i]), loneLetterAt(text[i+1:])
	if left == "" || !strings.EqualFold(left, right) {
		return 0
	}
	return 1 + len(right)
}

// bareFaceLen measures a face like ^ω^, whose eyes are one symbol.
func bareFaceLen(s string) int {
	_, eye := utf8.DecodeRuneInString(s)
	mouth := len(loneLetterAt(s[eye:]))
	if mouth == 0 || !strings.HasPrefix(s[eye+mouth:], s[:eye]) {
		return 0
	}
	return eye + mouth + eye
}

// armLen measures the strokes and lone letters that s starts with.
func armLen(s string) (n int) {
	for n < min(len(s), maxFaceBytes) {
		r, size := utf8.DecodeRuneInString(s[n:])
		isStroke := strings.ContainsRune("_/ノ彡", r) || r >= utf8.RuneSelf && classOf(r) == symbolClass
		if !isStroke && loneLetterAt(s[n:]) == "" {
			break
		}
		n += size
	}
	return n
}

// dropLoneLetter takes back the word that text ends with, if that is a lone
// letter, and returns its length.
func (s *Scanner) dropLoneLetter(text string) int {
	letter, last := loneLetterBefore(text), len(s.Words)-1
	if letter == "" || last < 0 || s.Words[last].Chars != 1 {
		return 0
	}
	s.Folded, s.Words = s.Folded[:s.Words[last].Start], s.Words[:last]
	if n := len(s.Marks); n > 0 && s.Marks[n-1].kind() == faceMark {
		s.Marks = s.Marks[:n-1]
	}
	return len(letter)
}

// loneLetterAt returns the letter that s starts with, unless a letter or digit follows it.
func loneLetterAt(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	if classAt(s, 0) != letterClass || classAt(s, size).isInWord() {
		return ""
	}
	return s[:size]
}

// loneLetterBefore returns the letter that s ends with, unless it follows a letter or digit.
func loneLetterBefore(s string) string {
	_, size := utf8.DecodeLastRuneInString(s)
	if classBefore(s, len(s)) != letterClass || classBefore(s, len(s)-size).isInWord() {
		return ""
	}
	return s[len(s)-size:]
}

func (c class) isInWord() bool { return c == letterClass || c == digitClass }
