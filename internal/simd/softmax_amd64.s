//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// POWERS adds to Y0 the powers of eight totals.
#define POWERS(offset) \
	VPMOVSXWD  offset(SI)(CX*2), Y4; \
	VPMAXSD    Y1, Y4, Y4;           \
	VPMULLD    Y2, Y4, Y4;           \
	VPADDD     Y3, Y4, Y4;           \
	VCVTTPS2DQ Y4, Y4;               \
	VPADDD     Y4, Y0, Y0

// func mass(totals []int16, least, step, zero int32) int32
TEXT ·mass(SB), NOSPLIT, $0-44
	IF_PORTABLE(·massPortable)
	MOVQ         totals_base+0(FP), SI
	MOVQ         totals_len+8(FP), CX
	VBROADCASTSS least+24(FP), Y1
	VBROADCASTSS step+28(FP), Y2
	VBROADCASTSS zero+32(FP), Y3
	VPXOR        Y0, Y0, Y0

next:
	POWERS(-16)
	POWERS(-32)
	SUBQ $const_Lanes, CX
	JG   next

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET
