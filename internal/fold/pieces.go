package fold

import "github.com/hdlang/hdlang/internal/simd"

// A script that is written without spaces is divided into pieces of a few
// characters, which stand for its words.

const unspacedScripts = 1<<Han | 1<<thai | 1<<lao | 1<<khmer | 1<<myanmar

// pieceChars returns how many characters make a piece, or 0 if the script has spaces.
func pieceChars(script Script) int {
	switch {
	case script.HasSpaces():
		return 0
	case script == Han:
		return 2
	}
	return 4
}

// addPieces divides the run in Folded[first:] into pieces.
func (s *Scanner) addPieces(run Word, first int) {
	size := uint8(pieceChars(run.Script))
	folded, words := s.Folded, s.Words
	for start := first; start < len(folded); {
		chars, end := uint8(0), start
		for ; chars < size && end < len(folded); chars++ {
			end += charLen(folded[end])
		}
		words = append(words, run)
		w := &words[len(words)-1]
		w.Code, w.Start, w.End, w.Chars = simd.WordCode(folded[start:end]), uint16(start), uint16(end), chars
		if s.Overlap {
			end = start + charLen(folded[start])
		}
		start = end
	}
	s.Words = words
}

// charLen returns the length of the character that starts with the byte c.
func charLen(c byte) int {
	return int("\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x02\x02\x03\x04"[c>>4])
}

// HasSpaces reports whether the script puts spaces between words.
func (s Script) HasSpaces() bool { return uint32(unspacedScripts)>>s&1 == 0 }
