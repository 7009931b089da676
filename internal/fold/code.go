package fold

import (
	"encoding/binary"
	"math/bits"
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
func Code(folded []byte) uint64 { return codeAt(asString(folded), 0, len(folded)) }

// codeAt returns the code of text[start:end]. It is faster if text goes on after that.
func codeAt(text string, start, end int) (code uint64) {
	for ; end-start >= codeBytes; start += codeBytes {
		code = bindBytes(code, load(text, start))
	}
	return bindLast(code, load(text, start), end-start)
}

// bindLast completes a code with the first n of the bytes, which is under eight.
func bindLast(code, bytes uint64, n int) uint64 {
	return bindBytes(bindBytes(code, bytes&(1<<(8*n&63)-1)), 0)
}

func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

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
