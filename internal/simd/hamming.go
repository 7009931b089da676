package simd

import (
	"math/bits"
	"slices"
)

// Hamming counts the bits in which a and b, of equal length, differ.
func Hamming(a, b []uint64) int {
	var distance [1]int32
	HammingMany(distance[:], a, b)
	return int(distance[0])
}

// HammingMany sets dst[i] to the Hamming distance between query and the i-th
// of the len(dst) vectors of its length that lie end to end in vectors.
func HammingMany(dst []int32, query, vectors []uint64) {
	if len(query) == 0 || len(vectors) != len(dst)*len(query) {
		panic("simd: HammingMany: lengths do not match")
	}
	if !useSIMD() {
		hammingManyPortable(dst, query, vectors)
		return
	}
	// Vectors of 256 bits, the commonest short kind, go eight at a time.
	if done := len(dst) &^ 7; len(query) == 4 && done > 0 {
		hamming256SIMD(dst[:done], query, vectors)
		dst, vectors = dst[done:], vectors[4*done:]
	}
	if len(dst) > 0 {
		hammingManySIMD(dst, query, vectors)
	}
}

// Least returns the least of one or more values.
func Least(values []int32) int32 {
	if useSIMD() && len(values) >= 16 {
		return leastSIMD(values)
	}
	return slices.Min(values)
}

func hammingManyPortable(dst []int32, query, vectors []uint64) {
	if len(query) == 4 { // too short to pay for a call
		q := [4]uint64(query)
		for i := range dst {
			v := (*[4]uint64)(vectors[4*i : 4*i+4])
			dst[i] = int32(bits.OnesCount64(v[0]^q[0]) + bits.OnesCount64(v[1]^q[1]) + bits.OnesCount64(v[2]^q[2]) + bits.OnesCount64(v[3]^q[3]))
		}
		return
	}
	for i := range dst {
		dst[i] = int32(hammingPortable(query, vectors[i*len(query):][:len(query)]))
	}
}

func hammingPortable(a, b []uint64) (distance int) {
	i := 0
	for ; i < len(a)-3; i += 4 {
		x, y := (*[4]uint64)(a[i:i+4]), (*[4]uint64)(b[i:i+4])
		distance += bits.OnesCount64(x[0]^y[0]) + bits.OnesCount64(x[1]^y[1]) + bits.OnesCount64(x[2]^y[2]) + bits.OnesCount64(x[3]^y[3])
	}
	for ; i < len(a); i++ {
		distance += bits.OnesCount64(a[i] ^ b[i])
	}
	return distance
}
