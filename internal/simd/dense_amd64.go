//go:build !purego

package simd

func hammingMany(dst []int32, query, vectors []uint64) {
	switch active {
	case AVX512:
		hammingManyAVX512(dst, query, vectors)
	case AVX2:
		hammingManyAVX2(dst, query, vectors)
	default:
		hammingManyPortable(dst, query, vectors)
	}
}

func addSigned(counts []int32, words []uint64, weight int32) {
	switch active {
	case AVX512:
		addSignedAVX512(counts, words, weight)
	case AVX2:
		addSignedAVX2(counts, words, weight)
	default:
		addSignedPortable(counts, words, weight)
	}
}

func signs(dst []uint64, counts []int32, ties []uint64) {
	switch active {
	case AVX512:
		signsAVX512(dst, counts, ties)
	case AVX2:
		signsAVX2(dst, counts, ties)
	default:
		signsPortable(dst, counts, ties)
	}
}

func addPlanes(total, run []uint64, width int) {
	switch active {
	case AVX512:
		addPlanesAVX512(total, run, width)
	case AVX2:
		addPlanesAVX2(total, run, width)
	default:
		addPlanesPortable(total, run, width)
	}
}

func exceeds(dst, planes, ties []uint64, limit int) {
	switch active {
	case AVX512:
		exceedsAVX512(dst, planes, ties, limit)
	case AVX2:
		exceedsAVX2(dst, planes, ties, limit)
	default:
		exceedsPortable(dst, planes, ties, limit)
	}
}

func countGrams(planes, table []uint64, text []uint32, order int) {
	width, n := len(planes)/runPlanes, len(text)-order+1
	switch {
	case active == AVX512 && order == 2:
		countBigramsAVX512(&planes[0], width, &table[0], &text[0], n, order)
	case active == AVX512 && order == 3:
		countTrigramsAVX512(&planes[0], width, &table[0], &text[0], n, order)
	case active == AVX512:
		countAnyGramsAVX512(&planes[0], width, &table[0], &text[0], n, order)
	case active == AVX2 && order == 2:
		countBigramsAVX2(&planes[0], width, &table[0], &text[0], n, order)
	case active == AVX2 && order == 3:
		countTrigramsAVX2(&planes[0], width, &table[0], &text[0], n, order)
	case active == AVX2:
		countAnyGramsAVX2(&planes[0], width, &table[0], &text[0], n, order)
	default:
		countGramsPortable(planes, table, text, order)
	}
}

func countPairs(planes, table []uint64, text []uint32, opening int) {
	width, n := len(planes)/(runPlanes+1), len(text)-2
	switch active {
	case AVX512:
		countPairsAVX512(&planes[0], width, &table[0], &text[0], n, opening)
	case AVX2:
		countPairsAVX2(&planes[0], width, &table[0], &text[0], n, opening)
	default:
		countPairsPortable(planes, table, text, opening)
	}
}

//go:noescape
func hammingManyAVX512(dst []int32, query, vectors []uint64)

//go:noescape
func addSignedAVX512(counts []int32, words []uint64, weight int32)

//go:noescape
func signsAVX512(dst []uint64, counts []int32, ties []uint64)

//go:noescape
func addPlanesAVX512(total, run []uint64, width int)

//go:noescape
func exceedsAVX512(dst, planes, ties []uint64, limit int)

//go:noescape
func countBigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countTrigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countAnyGramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countPairsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func hammingManyAVX2(dst []int32, query, vectors []uint64)

//go:noescape
func addSignedAVX2(counts []int32, words []uint64, weight int32)

//go:noescape
func signsAVX2(dst []uint64, counts []int32, ties []uint64)

//go:noescape
func addPlanesAVX2(total, run []uint64, width int)

//go:noescape
func exceedsAVX2(dst, planes, ties []uint64, limit int)

//go:noescape
func countBigramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countTrigramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countAnyGramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countPairsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)
