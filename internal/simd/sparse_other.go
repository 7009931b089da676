//go:build purego || !amd64

package simd

func decode(dst []rune, src string, table *FoldTable, blank uint32) (read, written int, scripts uint32) {
	return decodePortable(dst, src, table, blank)
}

func squeeze(chars []rune) int { return squeezePortable(chars) }

func bind(dst []uint32, chars []rune, r *Recipe) int { return bindInPasses(dst, chars, r) }

func scan(prefix, reach, spaces []uint32, chars []rune, seed uint32) int {
	return scanPortable(prefix, reach, spaces, chars, seed)
}

func bindOrder(dst, prefix, reach []uint32, order int) int {
	return bindOrderPortable(dst, prefix, reach, order)
}

func distinct(dst, codes []uint32, mask, dim uint32) int {
	return distinctPortable(dst, codes, mask, dim)
}

func nearest(s *Standing, costs []float32, distances []int32, offsets, biases []float32, root, scale float32) {
	nearestPortable(s, costs, distances, offsets, biases, root, scale)
}
