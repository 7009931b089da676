package fold

import (
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// This file is the Scanner's short cut for plain words, which most are. A plain
// word follows a space, has only letters of one script that fold in place, and
// ends at a space or at a comma or the like before one. They are read a chunk at
// a time, by arithmetic on masks that have a bit for each byte.

// plainWords reads plain words, and returns where it stopped.
func (s *Scanner) plainWords(text string, i int) int {
	if s.inHashtag || i > 0 && text[i-1] != ' ' {
		return i
	}
	script := Latin
	if text[i] >= utf8.RuneSelf {
		r, _ := utf8.DecodeRuneInString(text[i:])
		if script = ScriptOf(r); script == Common || script == Other || !script.HasSpaces() {
			return i
		}
	}
	c := &s.chunk
	c.Script = uint32(script)
	for {
		simd.ReadChunk(c, text[i:], table())
		inner := c.Letters << 1
		odd := c.Capitals & (inner &^ (c.Capitals << 1)) // as in camelCase
		if c.Unfolded != 0 {
			odd |= foldInPlace(c)
		}
		ends := inner &^ c.Letters
		closers := c.Closers & ends & (c.Spaces >> 1)
		odd |= ^(c.Letters | c.Spaces | closers)

		// The plain words end at the last space before anything odd.
		n := bits.Len64(c.Spaces & (odd - 1) &^ odd)
		if n == 0 {
			return i
		}
		plain := ^uint64(0) >> (-n & 63)
		c.Starts, c.Ends = c.Letters&^inner&plain, ends&plain
		s.addChunk(closers & plain)
		i += n
		if i >= len(text) {
			return len(text)
		}
		if s.full() {
			return i
		}
		if odd&(1<<62-1) != 0 { // what is odd at the very end may only have been cut short
			if c.Letters>>n&1 != 0 {
				return s.wordOrAddress(text, i) // which spares the caller a try
			}
			return i
		}
	}
}

// foldInPlace folds a chunk's unfolded letters, which it takes for capitals. It
// returns the bit of the first that needs more than that, if any does.
func foldInPlace(c *simd.Chunk) uint64 {
	for rest := c.Unfolded; rest != 0; rest &= rest - 1 {
		at, bit := c.Text[bits.TrailingZeros64(rest):], rest&-rest
		r, size := utf8.DecodeRune(at)
		e := table().Entry(r)
		folded := rune(e & simd.FoldRune)
		if e&(simd.FoldOpens|simd.FoldCloses) != 0 || utf8.RuneLen(folded) != size {
			return bit
		}
		utf8.EncodeRune(at, folded)
		c.Capitals |= bit
	}
	return 0
}

// addChunk appends the words that s.chunk marks, and the closers between them.
func (s *Scanner) addChunk(closers uint64) {
	c := &s.chunk
	var stops uint64 // each is in the gap before a sentence, or at its start
	if !s.midSentence {
		stops = 1
	}
	for ; closers != 0; closers &= closers - 1 {
		closer := c.Text[bits.TrailingZeros64(closers)]
		s.Marks = append(s.Marks, newMark(closer, letterClass, spaceClass))
		if closer != ',' {
			stops |= closers & -closers
		}
	}
	// Adding a stop carries it through the gap to the next word, or past the last.
	openers, pastLast := bits.Add64(^c.Starts, stops, 0)
	s.midSentence = pastLast == 0
	c.Roles[0], c.Roles[1] = c.Capitals&openers, c.Capitals&^openers // Opener and Name

	words, size := len(s.Words), len(s.folded)
	const mostWords, room = simd.ChunkBytes / 2, 2 * simd.ChunkBytes
	if cap(s.Words)-words < mostWords || cap(s.folded)-size < room {
		s.Words, s.folded = slices.Grow(s.Words, mostWords), slices.Grow(s.folded, room)
	}
	added, end := simd.CutWords((*[mostWords]Word)(s.Words[words:words+mostWords]), (*[room]byte)(s.folded[size:size+room]), size, c)
	s.Words, s.folded = s.Words[:words+added], s.folded[:end]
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
			if r < 1<<11 {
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
