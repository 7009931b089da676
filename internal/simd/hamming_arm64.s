//go:build !purego

#include "textflag.h"

#define DST    R0
#define LEFT   R1 // vectors still to do
#define QUERY  R2
#define WIDTH  R3 // words in a vector
#define VECTOR R4
#define CURSOR R5 // into the query
#define STEPS  R6 // blocks, then words, still to do
#define SUM    V16

// ACCUMULATE adds the bytes of V0 to the 32-bit lanes of SUM. The assembler
// lacks these: UADDLP V0.8H, V0.16B and UADALP V16.4S, V0.8H.
#define ACCUMULATE WORD $0x6e202800; WORD $0x6e606810

#define DIFFER(a, b) VEOR b.B16, a.B16, a.B16; VCNT a.B16, a.B16

// func hammingManySIMD(dst []int32, query, vectors []uint64)
TEXT ·hammingManySIMD(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), DST
	MOVD dst_len+8(FP), LEFT
	MOVD query_base+24(FP), QUERY
	MOVD query_len+32(FP), WIDTH
	MOVD vectors_base+48(FP), VECTOR

vector:
	MOVD  QUERY, CURSOR
	VMOVI $0, SUM.B16
	LSR   $3, WIDTH, STEPS
	CBZ   STEPS, tail

block:
	VLD1.P 64(CURSOR), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(VECTOR), [V4.B16, V5.B16, V6.B16, V7.B16]
	DIFFER(V0, V4)
	DIFFER(V1, V5)
	DIFFER(V2, V6)
	DIFFER(V3, V7)
	VADD   V1.B16, V0.B16, V0.B16
	VADD   V3.B16, V2.B16, V2.B16
	VADD   V2.B16, V0.B16, V0.B16
	ACCUMULATE
	SUBS   $1, STEPS
	BNE    block

tail:
	ANDS $7, WIDTH, STEPS
	BEQ  sum

word:
	FMOVD.P 8(CURSOR), F0
	FMOVD.P 8(VECTOR), F4
	DIFFER(V0, V4)
	ACCUMULATE
	SUBS    $1, STEPS
	BNE     word

sum:
	VADDV   SUM.S4, V0
	FMOVS.P F0, 4(DST)
	SUBS    $1, LEFT
	BNE     vector
	RET
