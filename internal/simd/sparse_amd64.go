//go:build !purego

package simd

import "math/bits"

func decode(dst []rune, src string, table *FoldTable, blank uint32) (read, written int, scripts uint32) {
	if active == AVX512 {
		return decodeAVX512(&dst[0], src, table, blank)
	}
	return decodePortable(dst, src, table, blank)
}

func squeeze(chars []rune) int {
	switch active {
	case AVX512:
		return squeezeAVX512(chars)
	case AVX2:
		return squeezeAVX2(chars)
	}
	return squeezePortable(chars)
}

func bind(dst []uint32, chars []rune, r *Recipe) int {
	if active == AVX512 {
		return bindAVX512(dst, chars, r)
	}
	return bindInPasses(dst, chars, r)
}

func scan(prefix, reach, spaces []uint32, chars []rune, seed uint32) int {
	if active == Portable || len(chars) == 0 {
		return scanPortable(prefix, reach, spaces, chars, seed)
	}
	return scanAVX2(&prefix[0], &reach[0], &spaces[0], chars, seed)
}

func bindOrder(dst, prefix, reach []uint32, order int) int {
	if active == Portable {
		return bindOrderPortable(dst, prefix, reach, order)
	}
	return bindOrderAVX2(&dst[0], &prefix[0], reach, order)
}

// setLanes lists the set bits of each byte, for AVX2, which cannot compress.
//
//nolint:unused // by assembly only
var setLanes = func() (lists [256][8]byte) {
	for mask := range lists {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			lists[mask][i] = byte(bits.TrailingZeros(rest))
		}
	}
	return lists
}()

// intersectLimit is the most codes that distinctAVX512 takes. It compares every
// two vectors of them, which pays only where VP2INTERSECT takes one cycle.
var intersectLimit = func() int {
	if hasFastIntersect() {
		return 512
	}
	return 16
}()

func distinct(dst, codes []uint32, mask, dim uint32) int {
	switch {
	case active == AVX512 && len(codes) <= intersectLimit:
		return distinctAVX512(&dst[0], codes, mask, dim)
	case active == Portable:
		return distinctPortable(dst, codes, mask, dim)
	}
	bitmap := borrowBitmap(dim)
	n := distinctBMI(dst, codes, &(*bitmap)[0], mask, dim)
	bitmaps.Put(bitmap)
	return n
}

func stripBytes(width int) int {
	switch {
	case active == Portable || width <= 8:
		return 8
	case active == AVX2 || width <= 16:
		return 16
	}
	return 32
}

func sumStrip(sums []int32, table []byte, strip, width, planes, shift int, rows []uint32) {
	switch {
	case strip == 32:
		sumStrip32(&sums[0], &table[0], width, planes, shift, rows)
	case strip == 16:
		sumStrip16(&sums[0], &table[0], width, planes, shift, rows)
	case active == Portable:
		sumStripPortable(sums, table, width, planes, shift, rows)
	case width <= 4:
		sumStrip4(&sums[0], &table[0], width, planes, shift, rows)
	default:
		sumStrip8(&sums[0], &table[0], width, planes, shift, rows)
	}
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
func squeezeAVX2(chars []rune) int

//go:noescape
func scanAVX2(prefixes, reaches, spaces *uint32, chars []rune, salt uint32) int

//go:noescape
func bindOrderAVX2(dst, prefixes *uint32, reaches []uint32, order int) int

//go:noescape
func bindAVX512(dst []uint32, chars []rune, r *Recipe) int

//go:noescape
func distinctAVX512(dst *uint32, codes []uint32, mask, dim uint32) int

//go:noescape
func distinctBMI(dst, codes []uint32, seen *uint64, mask, dim uint32) int

//go:noescape
func prefetchRows(table []byte, width int, rows []uint32)

//go:noescape
func sumStrip4(sums *int32, table *byte, width, planes, shift int, rows []uint32)

//go:noescape
func sumStrip8(sums *int32, table *byte, width, planes, shift int, rows []uint32)

//go:noescape
func sumStrip16(sums *int32, table *byte, width, planes, shift int, rows []uint32)

//go:noescape
func sumStrip32(sums *int32, table *byte, width, planes, shift int, rows []uint32)

//go:noescape
func nearestAVX512(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)

//go:noescape
func nearestAVX2(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)
