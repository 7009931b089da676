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

DATA perUnit<>(SB)/4, $(2*const_oneBits-const_topBits) // 1/massUnit
GLOBL perUnit<>(SB), RODATA|NOPTR, $4

// func mass(s *Softmax, t *Tally) float32
TEXT ·mass(SB), NOSPLIT, $0-20
	IF_PORTABLE(·massPortable)
	MOVQ    s+0(FP), DI
	MOVQ    t+8(FP), DX
	MOVWLSX Tally_Top(DX), AX
	MOVWLSX Tally_Second(DX), BX
	MOVL    AX, CX
	SUBL    Softmax_reach(DI), CX
	CMPL    BX, CX
	JLE     alone

	// Y1 is the least total, and Y3 the bits of the power of a total of 0.
	VMOVD        CX, X1
	VPBROADCASTD X1, Y1
	VPBROADCASTD Softmax_step(DI), Y2
	IMULL        Softmax_step(DI), AX
	MOVL         $const_topBits, BX
	SUBL         AX, BX
	VMOVD        BX, X3
	VPBROADCASTD X3, Y3
	MOVQ         Tally_Totals(DX), SI
	MOVQ         (Tally_Totals+8)(DX), CX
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
	VCVTDQ2PS    X0, X0
	VMULSS       perUnit<>(SB), X0, X0
	VMOVSS       X0, ret+16(FP)
	VZEROUPPER
	RET

alone:
	MOVL $const_oneBits, ret+16(FP)
	RET
