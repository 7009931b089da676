package simd

import "sync"

// Pick maps a code to one of dim bits by multiply-shift, using only the code's
// bits in mask.
func Pick(code, mask, dim uint32) uint32 {
	return uint32(uint64(code&mask) * uint64(dim) >> 32)
}

// SlotMask returns the bits of a code that pick one of dim: 20, or 24 for a larger dim.
func SlotMask(dim int) uint32 {
	if dim <= 1<<20 {
		return 1<<32 - 1<<12
	}
	return 1<<32 - 1<<8
}

// Distinct writes the bit that each code picks, in order and without repeats,
// and returns how many there are. dst needs room for len(codes)+Slack.
func Distinct(dst, codes []uint32, mask, dim uint32) int {
	return distinct(dst[:len(codes)+Slack], codes, mask, dim)
}

// bitmaps holds *[]uint64 that are all zero. Sharing them keeps one in the cache.
var bitmaps sync.Pool

func borrowBitmap(dim uint32) *[]uint64 {
	words := int(dim-1)/64 + 1
	if b, ok := bitmaps.Get().(*[]uint64); ok && len(*b) >= words {
		return b
	}
	return new(make([]uint64, words))
}

func distinctPortable(dst, codes []uint32, mask, dim uint32) int {
	bitmap := borrowBitmap(dim)
	seen, n := *bitmap, 0
	for _, code := range codes {
		bit := Pick(code, mask, dim)
		word := seen[bit/64]
		seen[bit/64] = word | 1<<(bit%64)
		dst[n] = bit
		n += int(^word >> (bit % 64) & 1)
	}
	for _, bit := range dst[:n] {
		seen[bit/64] = 0
	}
	bitmaps.Put(bitmap)
	return n
}
