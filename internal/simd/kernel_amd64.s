//go:build !purego

#include "textflag.h"

// func cpuidEDX(leaf uint32) uint32
TEXT ·cpuidEDX(SB), NOSPLIT, $0-12
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL DX, ret+8(FP)
	RET
