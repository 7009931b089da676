//go:build purego || !(amd64 || arm64)

//nolint:revive // the signatures match those of the assembly
package simd

// The portable kernel is the only one here, so these are never called.

func hammingManySIMD(dst []int32, query, vectors []uint64)                                     {}
func addSignedSIMD(counts []int32, words []uint64, weight int32)                               {}
func signsSIMD(above, atLeast []uint64, counts []int32)                                        {}
func addPlanesSIMD(total, run []uint64, width int)                                             {}
func exceedsSIMD(dst, planes []uint64, limit int)                                              {}
func countBigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)   {}
func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)  {}
func countAnyGramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)  {}
func countPairsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)     {}
func countVectorsSIMD(planes *uint64, width, table int, text *[]uint64, n, option int)         {}
func countBoundSIMD(planes *uint64, width, table int, text *[]uint64, n int, option *[]uint64) {}
func majorityOfThreeSIMD(dst, a, b, c []uint64)                                                {}
func hamming256SIMD(dst []int32, query, vectors []uint64)                                      {}
func leastSIMD(values []int32) int32                                                           { return 0 }
func addScaledRowsSIMD(sums, rows, factors []int32, width int)                                 {}
func butterfliesSIMD(values []int32, half int)                                                 {}
func drawTiesSIMD(dst, above, atLeast []uint64)                                                {}
