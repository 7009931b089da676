//go:build purego || !(amd64 || arm64)

package simd

func supported() []Kernel { return nil }
