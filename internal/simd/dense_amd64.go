//go:build !purego

//nolint:unused // only assembly jumps to these, which are declared for go vet
package simd

func hammingManyAVX512(dst []int32, query, vectors []uint64)
func addSignedAVX512(counts []int32, words []uint64, weight int32)
func signsAVX512(above, atLeast []uint64, counts []int32)
func addPlanesAVX512(total, run []uint64, width int)
func exceedsAVX512(dst, planes []uint64, limit int)
func countBigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
func countTrigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
func countAnyGramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
func countPairsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
func countVectorsAVX512(planes *uint64, width, table int, text *[]uint64, n, option int)
func countBoundAVX512(planes *uint64, width, table int, text *[]uint64, n int, option *[]uint64)
func majorityOfThreeAVX512(dst, a, b, c []uint64)
func hamming256AVX512(dst []int32, query, vectors []uint64)
func addScaledRowsAVX512(sums, rows, factors []int32, width int)
func butterfliesAVX512(values []int32, half int)
