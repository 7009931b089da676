package fold

import (
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
)

// codeRoom is the capacity that simd.WordCode needs past a word's end.
const codeRoom = 8

// Code returns the code of a folded word.
func Code(folded []byte) uint64 { return simd.WordCode(slices.Grow(folded, codeRoom)) }

func asString(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
