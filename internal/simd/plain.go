package simd

import (
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// Most words are plain: they have only letters of one script that fold in place.
// So are most marks between them: they are a number or a character that starts no
// markup. Such text is read a chunk at a time, by arithmetic on masks with a bit
// for each byte. Reading stops at anything else, for the caller to judge. A word
// that it stops right after is left open.

// Scanned is what has been read of a window of text.
type Scanned[Script, Role ~uint8, Mark ~uint16] struct {
	Words       []Word[Script, Role]
	Marks       []Mark
	Folded      []byte // the text of the words, end to end
	MidSentence bool   // after the last closed word
	Touching    bool   // what Plain is to read next follows something other than a space
	Closed      int    // how many of Words are, once Plain returns
	Lone        int    // at least as many as the words of one letter
	// Indexes, unless nil, has the word memories. Plain starts to load each word's bucket.
	Indexes *Indexes

	// These are of the chunk in hand.
	script  uint8
	more    bool       // another may follow it
	buckets [2]uintptr // where its script's are, and their size
	masks   chunkMasks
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

// HanScript has no spaces. A run of its letters is read as words of two.
const HanScript = 2

// Reset starts a window.
func (s *Scanned[S, R, M]) Reset() {
	s.Words, s.Marks, s.Folded = s.Words[:0], s.Marks[:0], s.Folded[:0]
	s.MidSentence, s.Touching, s.Lone = false, false, 0
}

// MakeRoom must come once before Plain.
func (s *Scanned[S, R, M]) MakeRoom() {
	s.Words = slices.Grow(s.Words, WindowWords+chunkBytes/2)
	s.Marks = slices.Grow(s.Marks, WindowMarks+chunkBytes)
	s.Folded = slices.Grow(s.Folded, windowBytes+2*chunkBytes)
}

// Plain reads the plain words and marks that text starts with, if it starts with a
// word, and returns how many bytes that took. It takes only the scripts that have
// a bit in scripts.
func (s *Scanned[S, R, M]) Plain(text string, rules *Rules, scripts uint32) int {
	return scanPlain((*scanned)(unsafe.Pointer(s)), text, rules, scripts)
}

func scanPlainPortable(s *scanned, text string, rules *Rules, scripts uint32) (read int) {
	s.Closed = len(s.Words)
	for s.more = true; s.more && read < len(text) && len(s.Words) < WindowWords && len(s.Marks) < WindowMarks && len(s.Folded) < windowBytes; {
		first, _ := utf8.DecodeRuneInString(text[read:])
		s.script = uint8(rules.Table.Entry(first) >> FoldScript % 32)
		if scripts>>s.script&1 == 0 {
			break
		}
		s.chunk.read(&s.masks, text[read:], rules, uint32(s.script))
		read += s.cut(&s.masks, rules)
	}
	return min(read, len(text))
}

// A character that starts this near the end of a chunk may have been cut short.
const chunkEnd = chunkBytes - 2

// cut adds a chunk's words and marks, and returns their length.
func (s *scanned) cut(m *chunkMasks, rules *Rules) int {
	inner := m.letters << 1
	starts := m.letters &^ inner
	humps := m.capitals & inner &^ (m.capitals << 1) // as in camelCase
	stop := bits.TrailingZeros64(m.unknown() | humps | m.doubtfulEnds(starts, s.Touching))
	breaks := starts & (m.spaces << 1) // where the next chunk may start
	if s.script == HanScript {
		starts = pairStarts(starts, m.letters)
		breaks = starts
	}
	s.more = stop >= chunkEnd
	switch {
	case !s.more:
		stop = m.backUp(stop)
	case stop < chunkBytes || m.spaces>>(chunkBytes-1) == 0:
		stop = bits.Len64(breaks&lowest(stop)|1) - 1
	}
	found := s.addMarks(m, rules, stop)
	if stop = found.stop; stop == 0 {
		s.more = false
		return 0
	}
	s.more = s.more || m.spaces>>(stop-1)&1 != 0
	s.Touching = m.marks>>(stop-1)&1 != 0

	letters := m.letters & lowest(stop)
	starts &= letters
	ends := letters<<1&(starts|^letters)&^found.apostrophes | found.apostrophes<<1
	s.Lone += bits.OnesCount64(m.next(starts) &^ letters)
	m.tails |= found.apostrophes // since they count as no character
	closed := starts & lowest(bits.Len64(lowest(stop)&^letters))
	if closed != 0 {
		s.Closed = len(s.Words) + bits.OnesCount64(closed)
	}
	// Adding a bit to a gap carries it to the next start, or past the last.
	_, pastLast := bits.Add64(^closed, found.stops, 0)
	s.MidSentence = pastLast == 0
	s.addWords(m, starts, ends, ^starts+found.stops)
	return stop
}

// lowest returns a mask of n bits, from 0 to 64.
func lowest(n int) uint64 { return 1<<uint(n) - 1 }

// A Han letter takes hanBytes.
const hanBytes = 3

// pairStarts adds every other letter of each run to the runs' starts.
func pairStarts(starts, letters uint64) uint64 {
	thirds := letters & (letters << hanBytes)
	for next := starts; next != 0; starts |= next {
		next = next << (2 * hanBytes) & thirds
	}
	return starts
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
