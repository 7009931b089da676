//go:build !purego

package simd

func decode(dst []rune, src string, table *FoldTable, blank uint32) (read, written int, scripts uint32) {
	if active == AVX512 {
		return decodeAVX512(&dst[0], src, table, blank)
	}
	return decodePortable(dst, src, table, blank)
}

func squeeze(chars []rune) int {
	if active == AVX512 {
		return squeezeAVX512(chars)
	}
	return squeezePortable(chars)
}

func bind(dst []uint32, chars []rune, r *Recipe) int {
	if active == AVX512 {
		return bindAVX512(dst, chars, r)
	}
	return bindPortable(dst, chars, r)
}

func distinct(dst, codes []uint32, seen []uint64, mask, dim uint32) int {
	if active == Portable {
		return distinctPortable(dst, codes, seen, mask, dim)
	}
	return distinctBMI(dst, codes, &seen[0], mask, dim)
}

func sumStrip(sums []int32, table []byte, width, left, planes, shift int, rows []uint32) int {
	switch {
	case active == Portable:
		return sumStripPortable(sums, table, width, left, planes, shift, rows)
	case left <= 8:
		sumStrip8(&sums[0], &table[0], width, left, planes, shift, rows)
		return left
	case left <= 16 || active == AVX2:
		left = min(left, 16)
		sumStrip16(&sums[0], &table[0], width, left, planes, shift, rows)
		return left
	}
	left = min(left, 32)
	sumStrip32(&sums[0], &table[0], width, left, planes, shift, rows)
	return left
}

func nearest(s *Standing, costs []float32, distances []int32, offsets, biases []float32, root, scale float32) {
	switch active {
	case AVX512:
		nearestAVX512(s, &costs[0], &distances[0], &offsets[0], biases, root, scale)
	case AVX2:
		nearestAVX2(s, &costs[0], &distances[0], &offsets[0], biases, root, scale)
	default:
		nearestPortable(s, costs, distances, offsets, biases, root, scale)
	}
}

//go:noescape
func decodeAVX512(dst *rune, input string, entries *FoldTable, flags uint32) (read, written int, seen uint32)

//go:noescape
func squeezeAVX512(chars []rune) int

//go:noescape
func bindAVX512(dst []uint32, chars []rune, r *Recipe) int

//go:noescape
func distinctBMI(dst, codes []uint32, seen *uint64, mask, dim uint32) int

//go:noescape
func sumStrip8(sums *int32, table *byte, width, left, planes, shift int, rows []uint32)

//go:noescape
func sumStrip16(sums *int32, table *byte, width, left, planes, shift int, rows []uint32)

//go:noescape
func sumStrip32(sums *int32, table *byte, width, left, planes, shift int, rows []uint32)

//go:noescape
func nearestAVX512(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)

//go:noescape
func nearestAVX2(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)
