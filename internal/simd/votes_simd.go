//go:build !purego && (amd64 || arm64)

package simd

// These are AVX2 on amd64 and NEON on arm64. Their loops are short, so AVX-512 would gain little.

//go:noescape
func addVoteSIMD(totals []int16, vote *byte, weight int16)

//go:noescape
func leadersSIMD(totals []int16) (best int, second int16)

//go:noescape
func massSIMD(totals []int16, top int32, scale float32) int32

//go:noescape
func toVoteSIMD(vote []byte, costs *int32, offsets, surcharges *int16, scale, limit int32)

// Prefetch starts to load the first few cache lines of data.
//
//go:noescape
func Prefetch(data []byte)
