//go:build purego || !(amd64 || arm64)

package simd

// The portable kernel is the only one here, so this is never called.
func matchesSIMD([]uint64, *byte, byte) {}
