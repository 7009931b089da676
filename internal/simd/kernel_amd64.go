//go:build !purego

package simd

import "github.com/klauspost/cpuid/v2"

func supported() []Kernel {
	if !cpuid.CPU.Supports(cpuid.AVX2, cpuid.BMI1, cpuid.BMI2, cpuid.POPCNT) {
		return nil
	}
	// Every CPU with these, Ice Lake and Zen 4 onward, has them all.
	if !cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512CD, cpuid.AVX512DQ, cpuid.AVX512VL,
		cpuid.AVX512VBMI, cpuid.AVX512VBMI2, cpuid.AVX512VPOPCNTDQ) {
		return []Kernel{AVX2}
	}
	return []Kernel{AVX512, AVX2}
}
