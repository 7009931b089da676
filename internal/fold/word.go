package fold

import (
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// word reads the word at text[start], or else skips what is no word or symbol,
// and returns where that ends.
func (s *Scanner) word(text string, start int) int {
	first := len(s.Folded)
	folded := slices.Grow(s.Folded, maxWordBytes+2*codeRoom)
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
			end, chars, last := foldedLetters(text[:min(len(text), i+room)], i, size, e)
			folded = append(folded, text[i:end]...)
			w.Chars += uint8(chars)
			i, previous = end, last
		}
	}
	if i == start { // a space beyond ASCII, or an invalid byte
		s.inHashtag = false
		_, size := utf8.DecodeRuneInString(text[i:])
		return i + size
	}
	if w.Chars == 0 { // they were all invisible
		return i
	}
	if humps > 0 {
		s.mark(humpMark, text, start, i)
	}
	if digits > 0 && (humps > 0 || !spelledWithDigits(folded[first:], digits)) {
		s.mark(identifierMark, text, start, i)
		return i
	}
	w.Role = s.roleOfCase(capital)
	if w.Chars == 1 {
		s.Lone++
	}
	s.Folded = folded
	added := len(s.Words)
	if w.Script.HasSpaces() {
		w.Code, w.Start, w.End = simd.WordCode(folded[first:]), uint16(first), uint16(len(folded))
		s.Words = append(s.Words, w)
	} else {
		s.addPieces(w, first)
	}
	return s.finish(added, text, start, i)
}

// finish completes the last word, or run of pieces, which is Words[first:] and
// was read from text[start:end]. It returns where that now ends.
func (s *Scanner) finish(first int, text string, start, end int) int {
	s.place(s.Words[first:], text, start, end)
	s.MidSentence = true
	if w := &s.Words[first]; w.Script.HasSpaces() {
		if n := apostropheLen(text[end:]); n > 0 {
			s.Folded = append(s.Folded, '\'')
			w.Code, w.End = Code(s.Folded[w.Start:]), w.End+1
			end += n
		}
	}
	return end
}

// place allows for what surrounds a word, or a run of pieces, at text[start:end].
func (s *Scanner) place(run []Word, text string, start, end int) {
	attached := s.isAttached(text, start)
	if len(run) == 1 && run[0].Chars <= 2 {
		// The letters in a smiley have a symbol on one side and no space on the other.
		before, after := classBefore(text, start), classAt(text, end)
		attached = attached || before == symbolClass && after != spaceClass || after == symbolClass && before != spaceClass
		if run[0].Chars == 1 && end-start > 1 && (before == symbolClass || after == symbolClass && !endsPlainly(text, end)) {
			s.mark(faceMark, text, start, end)
		}
	}
	for i := 0; attached && i < len(run); i++ {
		run[i].Role = Attached
	}
}

func (s *Scanner) roleOfCase(capital bool) Role {
	role := Opener
	if s.MidSentence {
		role = Name
	}
	if !capital {
		role = Ordinary
	}
	return role
}

// isAttached reports whether what comes before the word at text[start] makes it Attached.
func (s *Scanner) isAttached(text string, start int) bool {
	return s.inHashtag || start > 1 && attaches(text[start-1]) && isAlnum(text[start-2])
}

// attaches reports whether c joins the parts of a file name or an identifier.
func attaches(c byte) bool {
	return c == '.' || c == '_' || c == '/' || c == '\\' || c == '=' || isDigit(c)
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

// foldedLetters measures the letters from text[i] on that need no folding, and
// are of the script and the size of the one before, whose table entry is given.
// It returns where they end, how many they are, and the entry of the last.
func foldedLetters(text string, i, size int, previous uint32) (end, chars int, last uint32) {
	const joins = simd.FoldOpens | simd.FoldCloses
	entries, script := table, previous&((Scripts-1)<<simd.FoldScript)
	// UTF-8 is spelt out because a call to package utf8 would halve the speed.
	for ; size == 3 && i+2 < len(text) && text[i]&0xF0 == 0xE0 && text[i+1]&0xC0 == 0x80 && text[i+2]&0xC0 == 0x80; chars++ {
		r := rune(text[i]&0x0F)<<12 | rune(text[i+1]&0x3F)<<6 | rune(text[i+2]&0x3F)
		e := entries.Entry(r)
		if r < 1<<11 || e&^joins != script|uint32(r) || simd.Composes(previous, e) {
			break
		}
		i, previous = i+3, e
	}
	for ; size == 2 && i+1 < len(text) && text[i]-0xC2 < 0xE0-0xC2 && text[i+1]&0xC0 == 0x80; chars++ {
		r := rune(text[i]&0x1F)<<6 | rune(text[i+1]&0x3F)
		if entries.Entry(r) != script|uint32(r) {
			break
		}
		i, previous = i+2, script
	}
	for ; script == uint32(Latin)<<simd.FoldScript && i < len(text) && text[i]-'a' < 26; chars++ {
		i, previous = i+1, script
	}
	return i, chars, previous
}

// endsPlainly reports whether text[i] is a space, or a comma or the like with
// no word right after it.
func endsPlainly(text string, i int) bool {
	if i == len(text) || text[i] == ' ' {
		return true
	}
	c := text[i]
	return (c == ',' || c == '.' || c == '?' || c == '!') && (i+1 == len(text) || text[i+1] == ' ')
}
