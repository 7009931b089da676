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

// Signs sets bit i of above if counts[i] is above zero, and of atLeast if it is
// at least zero. If the two are one slice, it receives above.
func Signs(above, atLeast []uint64, counts []int32) {
	if len(above) == 0 || len(counts) != 64*len(above) || len(atLeast) != len(above) {
		panic("simd: Signs: lengths do not match")
	}
	if useSIMD() {
		signsSIMD(above, atLeast, counts)
	} else {
		signsPortable(above, atLeast, counts)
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

func signsPortable(above, atLeast []uint64, counts []int32) {
	const sign = 1 << 63
	for i := range above {
		var positive, negative uint64
		for _, c := range (*[64]int32)(counts[64*i:]) {
			positive = positive>>1 | uint64(-int64(c))&sign
			negative = negative>>1 | uint64(c)&sign
		}
		atLeast[i] = ^negative
		above[i] = positive
	}
}
