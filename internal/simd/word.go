package simd

import (
	"encoding/binary"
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

func bindBytes(code, bytes uint64) uint64 { return foldedProduct(code^bytes^codeSalt, codeMul) }

// WordCode returns the code of a folded word, which needs capacity for eight more bytes.
func WordCode(folded []byte) (code uint64) {
	for ; len(folded) >= 8; folded = folded[8:] {
		code = bindBytes(code, binary.LittleEndian.Uint64(folded))
	}
	last := binary.LittleEndian.Uint64(folded[:8]) & (1<<(8*len(folded)&63) - 1)
	return bindBytes(bindBytes(code, last), 0)
}
