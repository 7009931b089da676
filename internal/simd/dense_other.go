//go:build purego || !(amd64 || arm64)

package simd

// The portable kernel is the only one here, so these are never called.

func hammingManySIMD(dst []int32, query, vectors []uint64)                                    {}
func addSignedSIMD(counts []int32, words []uint64, weight int32)                              {}
func signsSIMD(dst []uint64, counts []int32, ties []uint64)                                   {}
func addPlanesSIMD(total, run []uint64, width int)                                            {}
func exceedsSIMD(dst, planes, ties []uint64, limit int)                                       {}
func countBigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)  {}
func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int) {}
func countAnyGramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int) {}
func countPairsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)    {}
