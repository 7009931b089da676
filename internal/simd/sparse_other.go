//go:build purego || !amd64

package simd

func decode(dst []rune, src string, table *FoldTable, blank uint32) (read, written int, scripts uint32) {
	return decodePortable(dst, src, table, blank)
}

func squeeze(chars []rune) int { return squeezePortable(chars) }

func bind(dst []uint32, chars []rune, r *Recipe) int { return bindPortable(dst, chars, r) }

func distinct(dst, codes []uint32, seen []uint64, mask, dim uint32) int {
	return distinctPortable(dst, codes, seen, mask, dim)
}

func sumStrip(sums []int32, table []byte, width, left, planes, shift int, rows []uint32) int {
	return sumStripPortable(sums, table, width, left, planes, shift, rows)
}

func nearest(s *Standing, costs []float32, distances []int32, offsets, biases []float32, root, scale float32) {
	nearestPortable(s, costs, distances, offsets, biases, root, scale)
}
