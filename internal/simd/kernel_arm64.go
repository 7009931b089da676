//go:build !purego

package simd

// NEON is part of arm64 itself, so there is nothing to detect.
func supported() []Kernel { return []Kernel{NEON} }
