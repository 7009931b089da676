//go:build !purego && (amd64 || arm64)

package simd

//go:noescape
func matchesSIMD(masks []uint64, text *byte, c byte)
