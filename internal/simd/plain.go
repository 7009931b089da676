package simd

import (
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// Most words are plain: they have only letters of one script that fold in place.
// Such words are read a chunk at a time, by arithmetic on masks with a bit for
// each byte. A word is closed if a space follows it, or a closer such as a comma
// and then a space. Reading stops after one that is not, for the caller to judge.

// Scanned is what has been read of a window of text.
type Scanned[Script, Role ~uint8, Mark ~uint16] struct {
	Words       []Word[Script, Role]
	Marks       []Mark
	Folded      []byte // the text of the words, end to end
	MidSentence bool   // after the last closed word
	Closed      int    // how many of Words are, once Plain returns
	// Indexes, unless nil, has the word memories. Plain starts to load each word's bucket.
	Indexes *Indexes

	// These are of the chunk in hand.
	script  uint8
	more    bool       // another may follow it
	buckets [2]uintptr // where its script's are, and their size
	chunk   chunkText
}

// A scanned is any Scanned, as the kernels see it.
type scanned Scanned[uint8, uint8, uint16]

// Plain reads no further chunk once a window has so much.
const (
	WindowWords = 96
	WindowMarks = 512
	windowBytes = 4096
)

// The roles of plain words.
const (
	Uncapitalised = iota
	Opening       // it has a capital, and opens a sentence
	Capitalised   // it has a capital inside a sentence
)

// HanScript has no spaces. A run of its letters is read as words of two, which are never closed.
const HanScript = 2

// The mark of a closer c is c<<closerShift | closerSides.
const closerShift, closerSides = 4, 4

// Reset starts a window.
func (s *Scanned[S, R, M]) Reset() {
	s.Words, s.Marks, s.Folded, s.MidSentence = s.Words[:0], s.Marks[:0], s.Folded[:0], false
}

// MakeRoom must come once before Plain.
func (s *Scanned[S, R, M]) MakeRoom() {
	s.Words = slices.Grow(s.Words, WindowWords+chunkBytes/2)
	s.Marks = slices.Grow(s.Marks, WindowMarks+chunkBytes/2)
	s.Folded = slices.Grow(s.Folded, windowBytes+2*chunkBytes)
}

// Plain reads the plain words that text starts with, and returns how many bytes
// that took. It takes only the scripts that have a bit in scripts.
func (s *Scanned[S, R, M]) Plain(text string, table *FoldTable, scripts uint32) int {
	return scanPlain((*scanned)(unsafe.Pointer(s)), text, table, scripts)
}

func scanPlainPortable(s *scanned, text string, table *FoldTable, scripts uint32) (read int) {
	s.Closed = len(s.Words)
	for s.more = true; s.more && read < len(text) && len(s.Words) < WindowWords && len(s.Marks) < WindowMarks && len(s.Folded) < windowBytes; {
		first, _ := utf8.DecodeRuneInString(text[read:])
		s.script = uint8(table.Entry(first) >> FoldScript % 32)
		if scripts>>s.script&1 == 0 {
			break
		}
		var m chunkMasks
		s.chunk.read(&m, text[read:], table, uint32(s.script))
		if s.script == HanScript {
			read += s.cutPairs(&m)
		} else {
			read += s.cutWords(&m)
		}
	}
	return min(read, len(text))
}

// A character that starts this near the end of a chunk may have been cut short.
const chunkEnd = chunkBytes - 2

// cutWords adds a chunk's words, and returns their length.
func (s *scanned) cutWords(m *chunkMasks) int {
	inner := m.letters << 1
	closers := m.closers & inner & (m.spaces >> 1)
	humps := m.capitals & inner &^ (m.capitals << 1) // as in camelCase
	stop := bits.TrailingZeros64(humps | ^(m.letters | m.spaces | closers))
	closed := bits.Len64(m.spaces & lowest(stop))
	if stop >= chunkEnd {
		stop = closed
	}
	letters := m.letters & lowest(stop)
	starts, ends := letters&^inner, letters<<1&^letters
	s.more = starts != 0 && stop == closed
	if starts == 0 {
		return 0
	}
	s.Closed += bits.OnesCount64(starts & lowest(closed))

	// Adding a bit to a gap carries it to the next start, or past the last.
	stops := s.addClosers(closers & lowest(closed))
	_, pastLast := bits.Add64(^(starts & lowest(closed)), stops, 0)
	s.MidSentence = pastLast == 0
	s.addWords(m, starts, ends, ^starts+stops)
	return stop
}

// lowest returns a mask of n bits, from 0 to 64.
func lowest(n int) uint64 { return 1<<uint(n) - 1 }

// Two Han letters take pairBytes. pairStarts marks the pairs that a chunk has room for.
const pairBytes, pairStarts = 6, 0x1041041041041041

// cutPairs is cutWords for a run of Han.
func (s *scanned) cutPairs(m *chunkMasks) int {
	n := bits.TrailingZeros64(^m.letters)
	s.more = n >= chunkEnd
	if s.more {
		n = chunkBytes / pairBytes * pairBytes
	}
	starts := pairStarts & lowest(n)
	s.addWords(m, starts, starts&^1|1<<n, 0)
	return n
}

// addClosers notes a chunk's closers. It returns a bit in the gap before each
// sentence, or at its start.
func (s *scanned) addClosers(closers uint64) (stops uint64) {
	if !s.MidSentence {
		stops = 1
	}
	for ; closers != 0; closers &= closers - 1 {
		closer := s.chunk[bits.TrailingZeros64(closers)]
		s.Marks = append(s.Marks, uint16(closer)<<closerShift|closerSides)
		if closer != ',' {
			stops |= closers & -closers
		}
	}
	return stops
}

func (s *scanned) addWords(m *chunkMasks, starts, ends, openers uint64) {
	const inChunk = chunkBytes - 1
	capitals := m.capitals | m.changed
	names, heads := capitals&^openers, ^m.tails
	first, at := len(s.Words), len(s.Folded)
	s.Words = s.Words[:first+bits.OnesCount64(starts)]
	words, folded := s.Words[first:], (*chunkText)(s.Folded[at:cap(s.Folded)])
	size := 0
	for k := range words {
		start := bits.TrailingZeros64(starts) & inChunk
		length := (bits.TrailingZeros64(ends) - start) & inChunk
		starts, ends = starts&(starts-1), ends&(ends-1)
		text := (*[chunkBytes]byte)(s.chunk[start:])
		to := (*[chunkBytes]byte)(folded[size&inChunk:])
		*(*[16]byte)(to[:]) = [16]byte(text[:]) // which needs no call
		if length > 16 {
			*to = *text
		}
		w := &words[k]
		w.Code = WordCode(text[:length])
		w.Start, w.End = uint16(at+size), uint16(at+size+length)
		w.Chars = uint8(bits.OnesCount64(heads >> start & (1<<length - 1)))
		w.Script, w.Role = s.script, uint8(capitals>>start&1+names>>start&1)
		size += length
	}
	s.Folded = s.Folded[:at+size]
}
