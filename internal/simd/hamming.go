package simd

import "math/bits"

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
	if useSIMD() && len(dst) > 0 {
		hammingManySIMD(dst, query, vectors)
	} else {
		hammingManyPortable(dst, query, vectors)
	}
}

func hammingManyPortable(dst []int32, query, vectors []uint64) {
	for i := range dst {
		distance := 0
		for j, word := range vectors[i*len(query):][:len(query)] {
			distance += bits.OnesCount64(word ^ query[j])
		}
		dst[i] = int32(distance)
	}
}
