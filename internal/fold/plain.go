package fold

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// A word's code binds its folded bytes eight at a time, so that a short ASCII
// word is folded and bound in one machine word, with no loop over its letters.
const (
	codeBytes = 8
	eachByte  = 0x0101010101010101
)

func bindBytes(code, bytes uint64) uint64 {
	high, low := bits.Mul64(code^bytes^0x243F6A8885A308D3, 0x9E3779B97F4A7C15)
	return high ^ low
}

// Code returns the code of a folded word.
func Code(folded []byte) uint64 {
	text := unsafe.String(unsafe.SliceData(folded), len(folded))
	var code uint64
	for i := 0; i <= len(text); i += codeBytes {
		code = bindBytes(code, load(text, i))
	}
	return bindBytes(code, 0)
}

// load returns the eight bytes at text[i], with zeros for any past the end.
func load(text string, i int) uint64 {
	data := unsafe.Slice(unsafe.StringData(text), len(text))
	if len(data)-i >= codeBytes {
		return binary.LittleEndian.Uint64(data[i:])
	}
	return loadTail(data, i)
}

func loadTail(data []byte, i int) uint64 {
	n := len(data)
	switch {
	case n >= codeBytes:
		return binary.LittleEndian.Uint64(data[n-codeBytes:]) >> (8 * (codeBytes - n + i))
	case n >= 4: // two halves that overlap
		low, high := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[n-4:])
		return (uint64(low) | uint64(high)<<(8*(n-4))) >> (8 * i)
	case n > 0:
		return (uint64(data[0]) | uint64(data[n/2])<<(8*(n/2)) | uint64(data[n-1])<<(8*(n-1))) >> (8 * i)
	}
	return 0
}

// smallLetters returns how many of the eight bytes, from the first, are a to z.
func smallLetters(bytes uint64) int {
	low := bytes & (0x7F * eachByte)
	fromA := low + (0x80-'a')*eachByte
	pastZ := low + (0x80-'z'-1)*eachByte
	others := (^fromA | pastZ | bytes) & (0x80 * eachByte)
	return bits.TrailingZeros64(others) / 8
}

// plainWords reads words of ASCII letters, small but for the first, that end at
// a space or at a comma or the like before one. It returns where it stopped,
// which is i if the first word is not of that kind.
func (s *Scanner) plainWords(text string, i int) int {
	if s.inHashtag || i > 0 && text[i-1] != ' ' {
		return i
	}
	const longest = 3 * codeBytes
	for len(s.Words) < ScanWords {
		start := len(s.folded)
		if cap(s.folded)-start < longest {
			s.folded = slices.Grow(s.folded, longest)
		}
		room := s.folded[start : start+longest]

		bytes := load(text, i)
		capital := bytes&0x20 == 0
		bytes |= 0x20
		var code uint64
		length := 0
		for {
			n := smallLetters(bytes)
			binary.LittleEndian.PutUint64(room[length:], bytes)
			length += n
			if n < codeBytes {
				code = bindBytes(code, bytes&(1<<(8*n&63)-1))
				break
			}
			if length == longest {
				return i
			}
			code = bindBytes(code, bytes)
			bytes = load(text, i+length)
		}
		end := i + length
		if length == 0 || end < len(text) && text[end] != ' ' && !endsClause(text, end) {
			return i
		}

		role := Ordinary
		if capital {
			role = Opener
			if s.midSentence {
				role = Name
			}
		}
		s.midSentence = true
		s.folded = s.folded[:start+length]
		s.Words = append(s.Words, Word{bindBytes(code, 0), uint16(start), uint16(start + length), uint8(length), Latin, role})
		if end == len(text) || text[end] != ' ' {
			return end
		}
		i = end + 1
	}
	return i
}

// endsClause reports whether text[i] is a comma or the like, with no word right after it.
func endsClause(text string, i int) bool {
	c := text[i]
	return (c == ',' || c == '.' || c == '?' || c == '!') && (i+1 == len(text) || text[i+1] == ' ')
}
