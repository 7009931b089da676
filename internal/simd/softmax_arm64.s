//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

// POWERS adds to V0 the powers of four totals.
#define POWERS(v) \
	VSMAX   V1.S4, v.S4, v.S4; \
	VMUL    V2.S4, v.S4, v.S4; \
	VADD    V3.S4, v.S4, v.S4; \
	VFCVTZS v.S4, v.S4;        \
	VADD    v.S4, V0.S4, V0.S4

// func mass(s *Softmax, t *Tally) float32
TEXT ·mass(SB), NOSPLIT, $0-20
	IF_PORTABLE(·massPortable)
	MOVD s+0(FP), R2
	MOVD t+8(FP), R3
	MOVH Tally_Top(R3), R4
	MOVH Tally_Second(R3), R5
	MOVW Softmax_reach(R2), R6
	SUB  R6, R4, R6
	CMP  R6, R5
	BLE  alone

	// V1 is the least total, and V3 the bits of the power of a total of 0.
	VDUP  R6, V1.S4
	MOVW  Softmax_step(R2), R6
	VDUP  R6, V2.S4
	MOVW  $const_topBits, R5
	MSUBW R6, R5, R4, R5
	VDUP  R5, V3.S4
	LDP   Tally_Totals(R3), (R0, R1)
	VEOR  V0.B16, V0.B16, V0.B16

next:
	VLD1.P 16(R0), [V6.H8]
	VSXTL V6.H4, V4.S4
	VSXTL2 V6.H8, V5.S4
	POWERS(V4)
	POWERS(V5)
	SUBS   $8, R1
	BGT    next

	VADDV   V0.S4, V0
	VMOV    V0.S[0], R0
	SCVTFWS R0, F0
	MOVW    $const_topBits, R0
	FMOVS   R0, F1
	FDIVS   F1, F0
	FMOVS   F0, ret+16(FP)
	RET

alone:
	MOVW $const_oneBits, R0
	MOVW R0, ret+16(FP)
	RET
