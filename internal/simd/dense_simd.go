//go:build !purego && (amd64 || arm64)

package simd

// The dense kernels whose names end in SIMD are AVX2 on amd64 and NEON on arm64.
// On amd64 most begin with IF_AVX512, which jumps to a wider twin.

//go:noescape
func hammingManySIMD(dst []int32, query, vectors []uint64)

//go:noescape
func addSignedSIMD(counts []int32, words []uint64, weight int32)

//go:noescape
func signsSIMD(above, atLeast []uint64, counts []int32)

//go:noescape
func addPlanesSIMD(total, run []uint64, width int)

//go:noescape
func exceedsSIMD(dst, planes []uint64, limit int)

//go:noescape
func countBigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countAnyGramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countPairsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)

//go:noescape
func countVectorsSIMD(planes *uint64, width, table int, text *[]uint64, n, option int)

//go:noescape
func countBoundSIMD(planes *uint64, width, table int, text *[]uint64, n int, option *[]uint64)

//go:noescape
func majorityOfThreeSIMD(dst, a, b, c []uint64)

//go:noescape
func hamming256SIMD(dst []int32, query, vectors []uint64)

//go:noescape
func leastSIMD(values []int32) int32

//go:noescape
func addScaledRowsSIMD(sums, rows, factors []int32, width int)

//go:noescape
func butterfliesSIMD(values []int32, half int)

//go:noescape
func drawTiesSIMD(dst, above, atLeast []uint64)
