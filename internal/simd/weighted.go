package simd

// AddSigned adds weight to counts[i] where bit i of words is set, and subtracts
// it elsewhere. There are 64 counts for each word.
func AddSigned(counts []int32, words []uint64, weight int32) {
	if len(words) == 0 || len(counts) != 64*len(words) {
		panic("simd: AddSigned: lengths do not match")
	}
	if useSIMD() {
		addSignedSIMD(counts, words, weight)
	} else {
		addSignedPortable(counts, words, weight)
	}
}

// Signs sets bit i of dst if counts[i] is positive, clears it if counts[i] is
// negative, and copies it from ties if counts[i] is zero.
func Signs(dst []uint64, counts []int32, ties []uint64) {
	if len(dst) == 0 || len(counts) != 64*len(dst) || len(ties) != len(dst) {
		panic("simd: Signs: lengths do not match")
	}
	if useSIMD() {
		signsSIMD(dst, counts, ties)
	} else {
		signsPortable(dst, counts, ties)
	}
}

func addSignedPortable(counts []int32, words []uint64, weight int32) {
	steps := [2]int32{-weight, weight}
	for i, word := range words {
		c := (*[64]int32)(counts[64*i:])
		for bit := range c {
			c[bit] += steps[word&1]
			word >>= 1
		}
	}
}

func signsPortable(dst []uint64, counts []int32, ties []uint64) {
	const sign = 1 << 63
	for i := range dst {
		var positive, negative uint64
		for _, c := range (*[64]int32)(counts[64*i:]) {
			positive = positive>>1 | uint64(-int64(c))&sign
			negative = negative>>1 | uint64(c)&sign
		}
		dst[i] = positive | ties[i]&^negative
	}
}
