package fold

import (
	"slices"
	"unicode/utf8"
)

// OpensWithHashtag reports whether the first mark is a # before a word.
func (s *Scanner) OpensWithHashtag() bool {
	return len(s.Marks) > 0 && s.Marks[0].kind() == '#' && class(s.Marks[0]%classes) == letterClass
}

// Split divides word k in two, the second starting at the given offset in its text.
func (s *Scanner) Split(k, offset int) {
	first, second := s.Words[k], s.Words[k]
	first.End = first.Start + uint16(offset)
	second.Start = first.End
	for _, w := range [...]*Word{&first, &second} {
		w.Code, w.Chars = Code(s.Text(*w)), uint8(utf8.RuneCount(s.Text(*w)))
	}
	s.Words = slices.Replace(s.Words, k, k+1, first, second)
}
