package fold

import "slices"

// isRepetition reports whether the words are one pair of letters, three times or more.
func (s *Scanner) isRepetition() bool {
	if len(s.Folded) == 0 {
		return false
	}
	pair := 2 * charLen(s.Folded[0])
	return len(s.Folded) >= 3*pair && s.Folded[0] == s.Folded[pair] && string(s.Folded[pair:]) == string(s.Folded[:len(s.Folded)-pair])
}

// reviewWords allows for words that say less together than they would apart.
// It needs two or more, and on ordinary text it makes only three comparisons.
func (s *Scanner) reviewWords() {
	words, n := s.Words, len(s.Words)
	if len(s.Folded) < 2*n && s.areInitials() {
		s.mark(initialsMark, "", 0, 0)
	}
	// A word that is said again at once, as in laughter or a chant, is no new
	// evidence. Such a run opens or closes a text, or else has little weight in it.
	if words[0].Code == words[1].Code || words[n-2].Code == words[n-1].Code {
		s.Words = slices.CompactFunc(words, func(a, b Word) bool { return a.Code == b.Code })
	}
}

// areInitials reports whether there are three words or more, and all have capitals.
func (s *Scanner) areInitials() bool {
	return len(s.Words) >= 3 && !slices.ContainsFunc(s.Words, func(w Word) bool { return w.Role == Ordinary })
}
