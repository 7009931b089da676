//go:build !purego && (amd64 || arm64)

package simd

// The dense kernels whose names end in SIMD are AVX2 on amd64 and NEON on arm64.
// On amd64 each begins with IF_AVX512, which jumps to its wider twin.

//go:noescape
func hammingManySIMD(dst []int32, query, vectors []uint64)

//go:noescape
func addSignedSIMD(counts []int32, words []uint64, weight int32)

//go:noescape
func signsSIMD(dst []uint64, counts []int32, ties []uint64)

//go:noescape
func addPlanesSIMD(total, run []uint64, width int)

//go:noescape
func exceedsSIMD(dst, planes, ties []uint64, limit int)

//go:noescape
func countBigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countAnyGramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countPairsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
