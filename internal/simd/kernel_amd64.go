//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func supported() []Kernel {
	has := &cpu.X86
	avx2 := has.HasAVX2 && has.HasBMI1 && has.HasBMI2 && has.HasPOPCNT
	// Every CPU with the last three, Ice Lake and Zen 4 onward, has them all.
	avx512 := has.HasAVX512F && has.HasAVX512BW && has.HasAVX512CD && has.HasAVX512DQ && has.HasAVX512VL &&
		has.HasAVX512VBMI && has.HasAVX512VBMI2 && has.HasAVX512VPOPCNTDQ
	switch {
	case avx2 && avx512:
		return []Kernel{AVX512, AVX2}
	case avx2:
		return []Kernel{AVX2}
	}
	return nil
}

// hasFastIntersect reports whether VP2INTERSECT takes one cycle, as it does on
// AMD's CPUs. Package cpu knows neither the instruction nor the vendor, and the
// libraries that do ask so much of a virtual machine that they delay start-up.
func hasFastIntersect() bool {
	const (
		vendorLeaf, amd            = 0, 0x69746e65 // "enti", of "AuthenticAMD"
		featuresLeaf, vp2intersect = 7, 1 << 8
	)
	return cpu.X86.HasAVX512F && cpuidEDX(vendorLeaf) == amd && cpuidEDX(featuresLeaf)&vp2intersect != 0
}

func cpuidEDX(leaf uint32) uint32
