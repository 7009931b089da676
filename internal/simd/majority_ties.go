package simd

import "math/bits"

// Saved models depend on these.
const (
	tieStep = 0x9e3779b97f4a7c15
	tieSalt = 0xbf58476d1ce4e5b9
)

// DrawTies sets dst to above, but draws at random each bit that only atLeast has.
// The generator's seed is a hash of both. All three have one length, which is not 0.
func DrawTies(dst, above, atLeast []uint64) {
	above, atLeast = above[:len(dst)], atLeast[:len(dst)]
	if useSIMD() && len(dst)%4 == 0 {
		drawTiesSIMD(dst, above, atLeast)
	} else {
		drawTiesPortable(dst, above, atLeast)
	}
}

func drawTiesPortable(dst, above, atLeast []uint64) {
	above, atLeast = above[:len(dst)], atLeast[:len(dst)]
	var hash, key uint64
	for i := range above {
		key += tieStep
		hash += foldedProduct(above[i]^key, atLeast[i]^tieSalt)
	}
	for i := range dst {
		hash += tieStep
		dst[i] = above[i] | atLeast[i]&foldedProduct(hash, hash^tieSalt)
	}
}

// foldedProduct mixes two words with one multiplication, as wyhash does.
func foldedProduct(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}
