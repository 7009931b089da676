package simd

import (
	"math/bits"
	"slices"
	"unicode/utf8"
	"unsafe"
)

// Most words are plain. A plain word has only letters of one script that fold
// in place, and ends at a space, or at a closer such as a comma before one. They
// are read a chunk at a time, by arithmetic on masks with a bit for each byte.

// Scanned is what has been read of a window of text.
type Scanned[Script, Role ~uint8, Mark ~uint16] struct {
	Words       []Word[Script, Role]
	Marks       []Mark
	Folded      []byte // the text of the words, end to end
	MidSentence bool

	script uint8 // of the chunk
	chunk  chunkText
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

// The mark of a closer c is c<<closerShift | closerSides.
const closerShift, closerSides = 4, 4

// Reset starts a window, and must come before Plain.
func (s *Scanned[S, R, M]) Reset() {
	if s.Folded == nil {
		s.makeRoom()
	}
	s.Words, s.Marks, s.Folded, s.MidSentence = s.Words[:0], s.Marks[:0], s.Folded[:0], false
}

func (s *Scanned[S, R, M]) makeRoom() {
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
	for read < len(text) && len(s.Words) < WindowWords && len(s.Marks) < WindowMarks && len(s.Folded) < windowBytes {
		first, _ := utf8.DecodeRuneInString(text[read:])
		script := table.Entry(first) >> FoldScript % 32
		if scripts>>script&1 == 0 {
			break
		}
		var m chunkMasks
		s.chunk.read(&m, text[read:], table, script)
		inner := m.letters << 1
		ends := inner &^ m.letters
		closers := m.closers & ends & (m.spaces >> 1)
		humps := m.capitals & inner &^ (m.capitals << 1) // as in camelCase
		odd := humps | ^(m.letters | m.spaces | closers)

		// The plain words end at the last space before anything odd.
		n := bits.Len64(m.spaces & below(odd))
		if n == 0 {
			break
		}
		plain := ^uint64(0) >> (-n & 63)
		starts := m.letters &^ inner & plain
		openers := s.addClosers(closers&plain, starts)
		s.script = uint8(script)
		s.addWords(&m, starts, ends, openers)
		read += n
	}
	return min(read, len(text))
}

// addClosers notes a chunk's closers, and returns the starts that open a sentence.
func (s *scanned) addClosers(closers, starts uint64) (openers uint64) {
	var stops uint64 // each is in the gap before a sentence, or at its start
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
	// Adding a stop carries it through its gap to the next start, or past the last.
	openers, pastLast := bits.Add64(^starts, stops, 0)
	s.MidSentence = pastLast == 0
	return openers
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
		*(*[chunkBytes]byte)(folded[size&inChunk:]) = *text
		w := &words[k]
		w.Code = WordCode(text[:length])
		w.Start, w.End = uint16(at+size), uint16(at+size+length)
		w.Chars = uint8(bits.OnesCount64(heads >> start & (1<<length - 1)))
		w.Script, w.Role = s.script, uint8(capitals>>start&1+names>>start&1)
		size += length
	}
	s.Folded = s.Folded[:at+size]
}
