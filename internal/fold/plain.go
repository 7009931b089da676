package fold

import (
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// A kernel reads plain words and marks many at a time, by the rules in rules.go.
// This file joins what it reads to what comes before and after.

// plainScripts returns a bit for each script whose words the kernel can read.
func (s *Scanner) plainScripts() uint32 {
	const spaced = (1<<Scripts - 1) &^ (1<<Common | 1<<Other | unspacedScripts)
	switch {
	case s.careful:
		return 0
	case s.Overlap:
		return spaced
	}
	return spaced | 1<<Han
}

// words reads at least the word or the character at text[start], and returns where it stopped.
func (s *Scanner) words(text string, start int) int {
	end := start
	if !s.isAttached(text, start) {
		s.Touching = start > 0 && text[start-1] != ' '
		end += s.Plain(text[start:], &rules, s.plainScripts())
	}
	if end == start {
		return s.addressOrWord(text, start)
	}
	if s.Closed < len(s.Words) {
		return s.closePlain(text, end)
	}
	return end
}

// closePlain finishes the word that the kernel left open at text[end], or else
// takes it back and reads it with care. It returns where it stopped.
func (s *Scanner) closePlain(text string, end int) int {
	w := &s.Words[s.Closed]
	start := end - (len(s.Folded) - int(w.Start)) // it was folded in place
	inAddress := mayEndInAddress(text[end:]) && isAddress(text[start:])
	if !inAddress && endsWord(text[end:], w.Script) {
		return s.finish(s.Closed, text, start, end)
	}
	s.Folded, s.Words = s.Folded[:w.Start], s.Words[:s.Closed]
	return s.addressOrWord(text, start)
}

// endsWord reports whether rest is sure to be no part of the word before it, which is in script.
func endsWord(rest string, script Script) bool {
	if rest == "" {
		return true
	}
	r, _ := utf8.DecodeRuneInString(rest)
	e := entry(r)
	switch next := Script(e >> simd.FoldScript % Scripts); {
	case e&simd.FoldRune == 0 || needsRewriting(rest, r, e, simd.FoldOpens):
		return false
	case next == Common:
		return script != Latin || !isDigit(rest[0])
	default:
		return !mixes(next, script)
	}
}

func (s *Scanner) addressOrWord(text string, i int) int {
	if text[i] < utf8.RuneSelf {
		if n := s.address(text, i); n > 0 {
			return i + n
		}
	}
	return s.word(text, i)
}
