//go:build purego || !(amd64 || arm64)

package simd

func hammingMany(dst []int32, query, vectors []uint64) { hammingManyPortable(dst, query, vectors) }

func addSigned(counts []int32, words []uint64, weight int32) {
	addSignedPortable(counts, words, weight)
}

func signs(dst []uint64, counts []int32, ties []uint64) { signsPortable(dst, counts, ties) }

func countGrams(planes, table []uint64, text []uint32, order int) {
	countGramsPortable(planes, table, text, order)
}

func countPairs(planes, table []uint64, text []uint32, opening int) {
	countPairsPortable(planes, table, text, opening)
}

func addPlanes(total, run []uint64, width int) { addPlanesPortable(total, run, width) }

func exceeds(dst, planes, ties []uint64, limit int) { exceedsPortable(dst, planes, ties, limit) }
