package simd

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A Word is a folded word in a buffer of them. The caller has its own types for
// the number of a script, and for that of a role, which is under 4.
type Word[Script, Role ~uint8] struct {
	// Code identifies the folded text. Saved models depend on it.
	Code       uint64
	Start, End uint16 // in the buffer
	Chars      uint8  // how many it has
	Script     Script
	Role       Role
}

// A word is any Word, as the kernels see it.
type word Word[uint8, uint8]

func untyped[S, R ~uint8](words []Word[S, R]) []word { return *(*[]word)(unsafe.Pointer(&words)) }

// A word's code binds its bytes eight at a time, so that a short word needs no
// loop over its letters.
const (
	codeSalt = 0x243F6A8885A308D3
	codeMul  = 0x9E3779B97F4A7C15
)

func bindBytes(code, bytes uint64) uint64 {
	high, low := bits.Mul64(code^bytes^codeSalt, codeMul)
	return high ^ low
}

// WordCode returns the code of a folded word, which needs capacity for eight more bytes.
func WordCode(folded []byte) (code uint64) {
	for ; len(folded) >= 8; folded = folded[8:] {
		code = bindBytes(code, binary.LittleEndian.Uint64(folded))
	}
	last := binary.LittleEndian.Uint64(folded[:8]) & (1<<(8*len(folded)&63) - 1)
	return bindBytes(bindBytes(code, last), 0)
}

// CutWords writes the words that c's Starts and Ends mark to words, and their
// text to folded from at on. It returns their number, and where their text ends.
func CutWords[S, R ~uint8](words *[ChunkBytes / 2]Word[S, R], folded *[2 * ChunkBytes]byte, at int, c *Chunk) (n, end int) {
	return cutWords((*[ChunkBytes / 2]word)(unsafe.Pointer(words)), folded, at, c)
}

func cutWordsPortable(words *[ChunkBytes / 2]word, folded *[2 * ChunkBytes]byte, at int, c *Chunk) (n, end int) {
	const inChunk = ChunkBytes - 1
	size := 0
	for starts, ends := c.Starts, c.Ends; starts != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
		start := bits.TrailingZeros64(starts)
		length := (bits.TrailingZeros64(ends) - start) & inChunk
		text := (*[ChunkBytes]byte)(c.Text[start:])
		*(*[ChunkBytes]byte)(folded[size&inChunk:]) = *text
		w := &words[n]
		w.Code = WordCode(text[:length])
		w.Start, w.End = uint16(at+size), uint16(at+size+length)
		w.Chars = uint8(bits.OnesCount64(^c.Tails >> start & (1<<length - 1)))
		w.Script, w.Role = uint8(c.Script), uint8(c.Roles[0]>>start&1|c.Roles[1]>>start&1<<1)
		n, size = n+1, size+length
	}
	return n, at + size
}
