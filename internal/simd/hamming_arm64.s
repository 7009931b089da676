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

// TWO_VECTORS leaves eight byte counts of each of two vectors in a.
#define TWO_VECTORS(a, b, c, d) \
	VLD1.P 64(VECTOR), [a.B16, b.B16, c.B16, d.B16];               \
	DIFFER(a, V16); DIFFER(b, V17); DIFFER(c, V16); DIFFER(d, V17); \
	VADD   b.B16, a.B16, a.B16;                                    \
	VADD   d.B16, c.B16, c.B16;                                    \
	VADDP  c.B16, a.B16, a.B16

// func hamming256SIMD(dst []int32, query, vectors []uint64)
TEXT ·hamming256SIMD(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), DST
	MOVD dst_len+8(FP), LEFT
	MOVD query_base+24(FP), QUERY
	MOVD vectors_base+48(FP), VECTOR
	VLD1 (QUERY), [V16.B16, V17.B16]

four:
	TWO_VECTORS(V0, V1, V2, V3)
	TWO_VECTORS(V4, V5, V6, V7)
	VADDP  V4.B16, V0.B16, V0.B16
	WORD   $0x6e202800 // UADDLP V0.8H, V0.16B
	WORD   $0x6e602800 // UADDLP V0.4S, V0.8H
	VST1.P [V0.S4], 16(DST)
	SUBS   $4, LEFT
	BNE    four
	RET

// The assembler lacks this. It takes register numbers: source, destination.
#define SMIN_4S(n, d) WORD $(0x4ea06c00 | n<<16 | d<<5 | d)

// func leastSIMD(values []int32) int32
//
// It starts with the last sixteen values, which the loop may meet again.
TEXT ·leastSIMD(SB), NOSPLIT, $0-28
	MOVD values_base+0(FP), R0
	MOVD values_len+8(FP), R1
	ADD  R1<<2, R0, R1
	SUB  $64, R1
	VLD1 (R1), [V0.S4, V1.S4, V2.S4, V3.S4]

sixteen:
	VLD1.P 64(R0), [V4.S4, V5.S4, V6.S4, V7.S4]
	SMIN_4S(4, 0); SMIN_4S(5, 1); SMIN_4S(6, 2); SMIN_4S(7, 3)
	CMP    R1, R0
	BLO    sixteen
	SMIN_4S(1, 0); SMIN_4S(3, 2); SMIN_4S(2, 0)
	WORD   $0x4eb1a800 // SMINV S0, V0.4S
	FMOVS  F0, R0
	MOVW   R0, ret+24(FP)
	RET
