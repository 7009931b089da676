//go:build !purego

#include "textflag.h"

#define COUNTS R0
#define WORDS  R1
#define SECOND R2 // the second result
#define LEFT   R3 // steps still to do
#define WEIGHT V20
#define MINUS  V21 // its negative
#define BITS   V22 // the bits in hand, in every lane

#define ADD_FOUR(laneBits, counts) \
	VCMTST laneBits.S4, BITS.S4, V4.S4;   \
	VBSL   MINUS.B16, WEIGHT.B16, V4.B16; \
	VADD   V4.S4, counts.S4, counts.S4

// func addSignedSIMD(counts []int32, words []uint64, weight int32)
TEXT ·addSignedSIMD(SB), NOSPLIT, $0-52
	MOVD  counts_base+0(FP), COUNTS
	MOVD  counts_len+8(FP), LEFT
	MOVD  words_base+24(FP), WORDS
	MOVW  weight+48(FP), R4
	VDUP  R4, WEIGHT.S4
	NEGW  R4, R4
	VDUP  R4, MINUS.S4
	VMOVQ $0x0000000200000001, $0x0000000800000004, V16
	VSHL  $4, V16.S4, V17.S4
	VSHL  $8, V16.S4, V18.S4
	VSHL  $12, V16.S4, V19.S4

sixteen:
	VLD1R.P 2(WORDS), [BITS.H8]
	VLD1    (COUNTS), [V0.S4, V1.S4, V2.S4, V3.S4]
	ADD_FOUR(V16, V0)
	ADD_FOUR(V17, V1)
	ADD_FOUR(V18, V2)
	ADD_FOUR(V19, V3)
	VST1.P  [V0.S4, V1.S4, V2.S4, V3.S4], 64(COUNTS)
	SUBS    $16, LEFT
	BNE     sixteen
	RET

// The assembler lacks these. They take register numbers: source, destination.
#define SQXTN_4H(n, d)   WORD $(0x0e614800 | n<<5 | d)
#define SQXTN2_8H(n, d)  WORD $(0x4e614800 | n<<5 | d)
#define SQXTN_8B(n, d)   WORD $(0x0e214800 | n<<5 | d)
#define SQXTN2_16B(n, d) WORD $(0x4e214800 | n<<5 | d)
#define CMGT_ZERO(n, d)  WORD $(0x4e208800 | n<<5 | d)
#define CMLT_ZERO(n, d)  WORD $(0x4e20a800 | n<<5 | d)

// SIXTEEN_SIGNS narrows sixteen counts to bytes, saturating, and marks the
// positive ones in one register and the negative ones in another.
#define SIXTEEN_SIGNS(positive, negative) \
	VLD1.P 64(COUNTS), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	SQXTN_4H(0, 0); SQXTN2_8H(1, 0);                 \
	SQXTN_4H(2, 2); SQXTN2_8H(3, 2);                 \
	SQXTN_8B(0, 0); SQXTN2_16B(2, 0);                \
	CMGT_ZERO(0, positive); CMLT_ZERO(0, negative)

// GATHER turns 64 marked bytes into the bits of word. V16 gives each byte its bit.
#define GATHER(a, b, c, d, word) \
	VAND  V16.B16, a.B16, a.B16; \
	VAND  V16.B16, b.B16, b.B16; \
	VAND  V16.B16, c.B16, c.B16; \
	VAND  V16.B16, d.B16, d.B16; \
	VADDP b.B16, a.B16, a.B16;   \
	VADDP d.B16, c.B16, c.B16;   \
	VADDP c.B16, a.B16, a.B16;   \
	VADDP a.B16, a.B16, a.B16;   \
	VMOV  a.D[0], word

// func signsSIMD(above, atLeast []uint64, counts []int32)
TEXT ·signsSIMD(SB), NOSPLIT, $0-72
	MOVD  above_base+0(FP), WORDS
	MOVD  above_len+8(FP), LEFT
	MOVD  atLeast_base+24(FP), SECOND
	MOVD  counts_base+48(FP), COUNTS
	VMOVQ $0x8040201008040201, $0x8040201008040201, V16

word:
	SIXTEEN_SIGNS(4, 8)
	SIXTEEN_SIGNS(5, 9)
	SIXTEEN_SIGNS(6, 10)
	SIXTEEN_SIGNS(7, 11)
	GATHER(V4, V5, V6, V7, R4)
	GATHER(V8, V9, V10, V11, R5)
	MVN    R5, R5
	MOVD.P R5, 8(SECOND)
	MOVD.P R4, 8(WORDS)
	SUBS   $1, LEFT
	BNE    word
	RET
