package fold

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// This file is the Scanner's short cut for plain words, which most are. A plain
// word follows a space, is folded already but for its first letter, and ends at
// a space or at a comma or the like before one.

// plainWords reads plain words, and returns where it stopped.
func (s *Scanner) plainWords(text string, i int) int {
	if s.inHashtag || i > 0 && text[i-1] != ' ' {
		return i
	}
	for i < len(text) && len(s.Words) < ScanWords {
		if cap(s.folded)-len(s.folded) < maxWordBytes+codeBytes {
			s.folded = slices.Grow(s.folded, maxWordBytes+codeBytes)
		}
		end := i
		if text[i] < utf8.RuneSelf {
			end = s.plainASCII(text, i)
		}
		if end == i {
			end = s.plainUnicode(text, i)
		}
		if end == i || end == len(text) || text[end] != ' ' {
			return end
		}
		i = end + 1
	}
	return i
}

// plainASCII reads a plain word of ASCII letters, eight at a time. It returns
// where that ends, or i if there is none.
func (s *Scanner) plainASCII(text string, i int) int {
	const longest = 3 * codeBytes
	room := s.folded[len(s.folded):][:longest+codeBytes]
	bytes := load(text, i)
	capital := bytes&0x20 == 0
	bytes |= 0x20
	var code uint64
	length, n := 0, smallLetters(bytes)
	for ; n == codeBytes && length < longest; n = smallLetters(bytes) {
		binary.LittleEndian.PutUint64(room[length:], bytes)
		code = bindBytes(code, bytes)
		length += codeBytes
		bytes = load(text, i+length)
	}
	binary.LittleEndian.PutUint64(room[length:], bytes)
	length += n
	if length == 0 || n == codeBytes || !endsPlainWord(text, i+length) {
		return i
	}
	s.addPlain(bindLast(code, bytes, n), length, length, Latin, capital)
	return i + length
}

// smallLetters returns how many of the eight bytes, from the first, are a to z.
func smallLetters(bytes uint64) int {
	low := bytes & (0x7F * eachByte)
	fromA := low + (0x80-'a')*eachByte
	pastZ := low + (0x80-'z'-1)*eachByte
	others := (^fromA | pastZ | bytes) & (0x80 * eachByte)
	return bits.TrailingZeros64(others) / 8
}

// plainUnicode is plainASCII for any script that has spaces.
func (s *Scanner) plainUnicode(text string, i int) int {
	r, size := utf8.DecodeRuneInString(text[i:])
	e := entry(r)
	c, script := rune(e&simd.FoldRune), Script(e>>simd.FoldScript%Scripts)
	if script == Common || script == Other || !script.HasSpaces() || e&simd.FoldStops != 0 || r == hangulFiller {
		return i
	}
	end, chars, _ := foldedLetters(text, i+size, e)
	if end-i >= maxWordBytes-utf8.UTFMax || !endsPlainWord(text, end) {
		return i
	}
	word := utf8.AppendRune(s.folded[len(s.folded):], c)
	word = append(word, text[i+size:end]...)
	source, start := text, i // reading what was only just written is slower
	if c != r {
		source, start = asString(word), 0
	}
	s.addPlain(codeAt(source, start, start+len(word)), len(word), 1+chars, script, c != r)
	return end
}

// foldedLetters measures the letters from text[i] on that need no folding, and
// are in the script of the one before, whose table entry is given. It returns
// where they end, how many they are, and the entry of the last.
func foldedLetters(text string, i int, previous uint32) (end, chars int, last uint32) {
	const joins = simd.FoldOpens | simd.FoldCloses
	entries, script := table(), previous&((Scripts-1)<<simd.FoldScript)
	for ; i < len(text); chars++ {
		// Spelt out because a call to package utf8 would halve the speed.
		r, size := rune(text[i]), 1
		switch {
		case r < utf8.RuneSelf:
		case r >= 0xC2 && r < 0xE0 && i+1 < len(text) && text[i+1]&0xC0 == 0x80:
			r, size = r&0x1F<<6|rune(text[i+1]&0x3F), 2
		case r&0xF0 == 0xE0 && i+2 < len(text) && text[i+1]&0xC0 == 0x80 && text[i+2]&0xC0 == 0x80:
			r, size = r&0x0F<<12|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
			if r < 1<<11 || r == hangulFiller {
				return i, chars, previous
			}
		default:
			return i, chars, previous
		}
		e := entries.Entry(r)
		if e&^joins != script|uint32(r) || joinsPrevious(e, previous) {
			break
		}
		previous = e
		i += size
	}
	return i, chars, previous
}

// endsPlainWord reports whether text[i] is a space, or a comma or the like with
// no word right after it.
func endsPlainWord(text string, i int) bool {
	if i == len(text) || text[i] == ' ' {
		return true
	}
	c := text[i]
	return (c == ',' || c == '.' || c == '?' || c == '!') && (i+1 == len(text) || text[i+1] == ' ')
}

// addPlain appends the word whose folded text has been put just past the end of s.folded.
func (s *Scanner) addPlain(code uint64, length, chars int, script Script, capital bool) {
	start := len(s.folded)
	s.folded = s.folded[:start+length]
	s.Words = append(s.Words, Word{})
	w := &s.Words[len(s.Words)-1] // set in place, since a copy would wait for these narrow stores
	w.Code, w.start, w.end, w.Chars, w.Script = code, uint16(start), uint16(start+length), uint8(chars), script
	w.Role = s.roleOfCase(capital)
	s.midSentence = true
}
