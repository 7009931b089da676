//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

// POWERS adds to V0 the powers of four totals.
#define POWERS(n, v) \
	SMAX_S4(1, n, n);       \
	MUL_S4(2, n, n);        \
	VADD V3.S4, v.S4, v.S4; \
	FCVTZS_S4(n, n);        \
	VADD v.S4, V0.S4, V0.S4

// func mass(totals []int16, least, step, zero int32) int32
TEXT ·mass(SB), NOSPLIT, $0-44
	IF_PORTABLE(·massPortable)
	MOVD totals_base+0(FP), R0
	MOVD totals_len+8(FP), R1
	SPREAD(least+24(FP), V1.S4)
	SPREAD(step+28(FP), V2.S4)
	SPREAD(zero+32(FP), V3.S4)
	VEOR V0.B16, V0.B16, V0.B16

next:
	VLD1.P 16(R0), [V6.H8]
	SXTL_S4(6, 4)
	SXTL2_S4(6, 5)
	POWERS(4, V4)
	POWERS(5, V5)
	SUBS   $8, R1
	BGT    next

	VADDV V0.S4, V0
	VMOV  V0.S[0], R0
	MOVW  R0, ret+40(FP)
	RET
