//go:build !purego

#include "textflag.h"

// The kernels of votes.go, in AVX2. In each, AX is the column and CX their number.

// SPREAD sets every 32-bit lane of y, whose low half is x, to a constant.
#define SPREAD(constant, x, y) \
	MOVL         constant, DX; \
	VMOVD        DX, x;        \
	VPBROADCASTD x, y

// func addVoteSIMD(totals []int16, vote *byte, weight int16)
TEXT ·addVoteSIMD(SB), NOSPLIT, $0-34
	MOVQ         totals_base+0(FP), DI
	MOVQ         totals_len+8(FP), CX
	MOVQ         vote+24(FP), SI
	MOVWLZX      weight+32(FP), AX
	VMOVD        AX, X1
	VPBROADCASTW X1, Y1
	XORL         AX, AX

next:
	VPMOVZXBW (SI)(AX*1), Y0
	VPMULLW   Y1, Y0, Y0
	VPADDW    (DI)(AX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $16, AX
	CMPQ      AX, CX
	JB        next
	VZEROUPPER
	RET

// HIGHEST sets every 16-bit lane of y to the highest of them. The instruction
// finds an unsigned minimum, so the order is reversed by X15, which is 0x7FFF.
#define HIGHEST(x, y) \
	VEXTRACTI128 $1, y, X14; \
	VPMAXSW      X14, x, x;  \
	VPXOR        X15, x, x;  \
	VPHMINPOSUW  x, x;       \
	VPXOR        X15, x, x;  \
	VPBROADCASTW x, y

// func leadersSIMD(totals []int16) (best int, second int16)
//
// Each lane keeps its highest total in Y0, the column where that vector starts
// in Y2, and its next highest in Y1.
TEXT ·leadersSIMD(SB), NOSPLIT, $0-34
	MOVQ     totals_base+0(FP), SI
	MOVQ     totals_len+8(FP), CX
	VPCMPEQW Y13, Y13, Y13
	VPSRLW   $1, Y13, Y15
	VPSLLW   $15, Y13, Y0
	VMOVDQA  Y0, Y1
	VMOVDQU  columns<>(SB), Y3
	VMOVDQA  Y3, Y2
	VPSRLW   $15, Y13, Y4
	VPSLLW   $4, Y4, Y4
	XORL     AX, AX

next:
	VMOVDQU  (SI)(AX*2), Y5
	VPCMPGTW Y0, Y5, Y6
	VPAND    Y3, Y6, Y6
	VPMAXSW  Y6, Y2, Y2
	VPMINSW  Y5, Y0, Y6
	VPMAXSW  Y5, Y0, Y0
	VPMAXSW  Y6, Y1, Y1
	VPADDW   Y4, Y3, Y3
	ADDQ     $16, AX
	CMPQ     AX, CX
	JB       next

	// The best column is the lowest among the lanes that have the highest total.
	VMOVDQA      Y0, Y5
	HIGHEST(X5, Y5)
	VPCMPGTW     Y0, Y5, Y6
	VPOR         Y2, Y6, Y6
	VEXTRACTI128 $1, Y6, X7
	VPMINUW      X7, X6, X6
	VPHMINPOSUW  X6, X6
	VPBROADCASTW X6, Y6
	VPEXTRW      $0, X6, AX
	MOVQ         AX, best+24(FP)

	// That lane offers its next highest total, and the others their highest.
	VPCMPEQW  Y2, Y6, Y6
	VPBLENDVB Y6, Y1, Y0, Y0
	HIGHEST(X0, Y0)
	VMOVD     X0, AX
	MOVW      AX, second+32(FP)
	VZEROUPPER
	RET

DATA columns<>+0(SB)/8, $0x0003000200010000
DATA columns<>+8(SB)/8, $0x0007000600050004
DATA columns<>+16(SB)/8, $0x000B000A00090008
DATA columns<>+24(SB)/8, $0x000F000E000D000C
GLOBL columns<>(SB), RODATA|NOPTR, $32

// func massSIMD(totals []int16, top int32, scale float32) int32
TEXT ·massSIMD(SB), NOSPLIT, $0-36
	MOVQ         totals_base+0(FP), SI
	MOVQ         totals_len+8(FP), CX
	VBROADCASTSS top+24(FP), Y1
	VBROADCASTSS scale+28(FP), Y2
	SPREAD($(23<<23), X3, Y3)
	VPADDD       Y3, Y2, Y2                // scale * 2^23, so that a gap lands in the exponent
	SPREAD($0xCD200000, X3, Y3)            // -20 * 2^23
	SPREAD($((127+18)<<23), X4, Y4)        // massUnit
	VPXOR        Y0, Y0, Y0
	XORL         AX, AX

next:
	VPMOVSXWD  (SI)(AX*2), Y5
	VPSUBD     Y1, Y5, Y5
	VCVTDQ2PS  Y5, Y5
	VMULPS     Y2, Y5, Y5
	VMAXPS     Y3, Y5, Y5
	VCVTTPS2DQ Y5, Y5
	VPADDD     Y4, Y5, Y5
	VCVTTPS2DQ Y5, Y5
	VPADDD     Y5, Y0, Y0
	ADDQ       $8, AX
	CMPQ       AX, CX
	JB         next

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+32(FP)
	VZEROUPPER
	RET

// func toVoteSIMD(vote []byte, costs *int32, offsets, surcharges *int16, scale, limit int32)
TEXT ·toVoteSIMD(SB), NOSPLIT, $0-56
	MOVQ vote_base+0(FP), DI
	MOVQ vote_len+8(FP), CX
	MOVQ costs+24(FP), SI
	MOVQ offsets+32(FP), R8
	MOVQ surcharges+40(FP), R9
	VBROADCASTSS scale+48(FP), Y1
	VBROADCASTSS limit+52(FP), Y2
	SPREAD($0x7FFFFFFF, X0, Y0) // the ceiling
	XORL AX, AX

cost:
	VPMULLD   (SI)(AX*4), Y1, Y3
	VPSRAD    $8, Y3, Y3
	VPMOVSXWD (R8)(AX*2), Y4
	VPADDD    Y4, Y3, Y3
	VMOVDQU   Y3, (SI)(AX*4)
	VPMOVSXWD (R9)(AX*2), Y4
	VPMINSD   Y2, Y4, Y4
	VPADDD    Y4, Y3, Y3
	VPMINSD   Y3, Y0, Y0
	ADDQ      $8, AX
	CMPQ      AX, CX
	JB        cost

	VPERM2I128 $1, Y0, Y0, Y3
	VPMINSD    Y3, Y0, Y0
	VPSHUFD    $0x4E, Y0, Y3
	VPMINSD    Y3, Y0, Y0
	VPSHUFD    $0xB1, Y0, Y3
	VPMINSD    Y3, Y0, Y0
	XORL       AX, AX

gain:
	VPSUBD       (SI)(AX*4), Y0, Y3
	VPSUBD       32(SI)(AX*4), Y0, Y4
	VPACKSSDW    Y4, Y3, Y3
	VPSRAW       $3, Y3, Y3
	VEXTRACTI128 $1, Y3, X4
	VPACKUSWB    X4, X3, X3           // which also turns what is negative to 0
	VPSHUFD      $0xD8, X3, X3
	VMOVDQU      X3, (DI)(AX*1)
	ADDQ         $16, AX
	CMPQ         AX, CX
	JB           gain
	VZEROUPPER
	RET

// A loop would mispredict its end, so this takes four steps whatever the length.
//
// func Prefetch(data []byte)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ       data_base+0(FP), SI
	MOVQ       data_len+8(FP), CX
	SHRQ       $2, CX
	LEAQ       (SI)(CX*1), DI
	PREFETCHT0 (SI)
	PREFETCHT0 (DI)
	PREFETCHT0 (SI)(CX*2)
	PREFETCHT0 (DI)(CX*2)
	RET
