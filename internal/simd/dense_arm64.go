//go:build !purego

package simd

func hammingMany(dst []int32, query, vectors []uint64) {
	switch active {
	case NEON:
		hammingManyNEON(dst, query, vectors)
	default:
		hammingManyPortable(dst, query, vectors)
	}
}

func addSigned(counts []int32, words []uint64, weight int32) {
	switch active {
	case NEON:
		addSignedNEON(counts, words, weight)
	default:
		addSignedPortable(counts, words, weight)
	}
}

func signs(dst []uint64, counts []int32, ties []uint64) {
	switch active {
	case NEON:
		signsNEON(dst, counts, ties)
	default:
		signsPortable(dst, counts, ties)
	}
}

func addPlanes(total, run []uint64, width int) {
	switch active {
	case NEON:
		addPlanesNEON(total, run, width)
	default:
		addPlanesPortable(total, run, width)
	}
}

func exceeds(dst, planes, ties []uint64, limit int) {
	switch active {
	case NEON:
		exceedsNEON(dst, planes, ties, limit)
	default:
		exceedsPortable(dst, planes, ties, limit)
	}
}

func countGrams(planes, table []uint64, text []uint32, order int) {
	width, n := len(planes)/runPlanes, len(text)-order+1
	switch {
	case active == NEON && order == 2:
		countBigramsNEON(&planes[0], width, &table[0], &text[0], n, order)
	case active == NEON && order == 3:
		countTrigramsNEON(&planes[0], width, &table[0], &text[0], n, order)
	case active == NEON:
		countAnyGramsNEON(&planes[0], width, &table[0], &text[0], n, order)
	default:
		countGramsPortable(planes, table, text, order)
	}
}

func countPairs(planes, table []uint64, text []uint32, opening int) {
	width, n := len(planes)/(runPlanes+1), len(text)-2
	switch active {
	case NEON:
		countPairsNEON(&planes[0], width, &table[0], &text[0], n, opening)
	default:
		countPairsPortable(planes, table, text, opening)
	}
}

//go:noescape
func hammingManyNEON(dst []int32, query, vectors []uint64)

//go:noescape
func addSignedNEON(counts []int32, words []uint64, weight int32)

//go:noescape
func signsNEON(dst []uint64, counts []int32, ties []uint64)

//go:noescape
func addPlanesNEON(total, run []uint64, width int)

//go:noescape
func exceedsNEON(dst, planes, ties []uint64, limit int)

//go:noescape
func countBigramsNEON(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countTrigramsNEON(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countAnyGramsNEON(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countPairsNEON(planes *uint64, width int, table *uint64, text *uint32, n, option int)
