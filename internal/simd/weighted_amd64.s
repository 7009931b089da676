//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define COUNTS DI
#define WORDS  SI
#define SECOND DX // the second result
#define LEFT   CX // words still to do

// Lane i holds bit i.
DATA weightedBits<>+0(SB)/8, $0x0000000200000001
DATA weightedBits<>+8(SB)/8, $0x0000000800000004
DATA weightedBits<>+16(SB)/8, $0x0000002000000010
DATA weightedBits<>+24(SB)/8, $0x0000008000000040
GLOBL weightedBits<>(SB), RODATA|NOPTR, $32

// Packing works within 128-bit lanes. These put its groups of four bytes back in
// order: sixteen groups for AVX-512, then eight for AVX2.
DATA weightedOrder<>+0(SB)/8, $0x0d0905010c080400
DATA weightedOrder<>+8(SB)/8, $0x0f0b07030e0a0602
DATA weightedOrder<>+16(SB)/8, $0x0703060205010400
GLOBL weightedOrder<>(SB), RODATA|NOPTR, $24

#define ADD_ARGUMENTS \
	MOVQ counts_base+0(FP), COUNTS; \
	MOVQ words_base+24(FP), WORDS;  \
	MOVQ words_len+32(FP), LEFT;    \
	MOVL weight+48(FP), AX

#define SIGNS_ARGUMENTS \
	MOVQ above_base+0(FP), WORDS;     \
	MOVQ above_len+8(FP), LEFT;       \
	MOVQ atLeast_base+24(FP), SECOND; \
	MOVQ counts_base+48(FP), COUNTS

#define NEXT_WORD(label) \
	ADDQ $8, WORDS;    \
	ADDQ $256, COUNTS; \
	DECQ LEFT;         \
	JNZ  label;        \
	VZEROUPPER;        \
	RET

// Z0 is the weight, and Z1 its negative.
#define ADD_SIXTEEN(i) \
	KMOVW     (2*i)(WORDS), K1;       \
	VPBLENDMD Z0, Z1, K1, Z2;         \
	VPADDD    (64*i)(COUNTS), Z2, Z2; \
	VMOVDQU32 Z2, (64*i)(COUNTS)

// func addSignedAVX512(counts []int32, words []uint64, weight int32)
TEXT ·addSignedAVX512(SB), NOSPLIT, $0-52
	ADD_ARGUMENTS
	VPBROADCASTD AX, Z0
	NEGL         AX
	VPBROADCASTD AX, Z1

word:
	ADD_SIXTEEN(0); ADD_SIXTEEN(1); ADD_SIXTEEN(2); ADD_SIXTEEN(3)
	NEXT_WORD(word)

// Y0 is the weight, and Y1 is weightedBits. A lane whose bit is clear becomes
// -1, any other 1, and VPSIGND gives the weight that sign.
#define ADD_EIGHT(i) \
	VPBROADCASTB i(WORDS), Y2;           \
	VPANDN       Y1, Y2, Y2;             \
	VPCMPEQD     Y1, Y2, Y2;             \
	VPOR         Y1, Y2, Y2;             \
	VPSIGND      Y2, Y0, Y2;             \
	VPADDD       (32*i)(COUNTS), Y2, Y2; \
	VMOVDQU      Y2, (32*i)(COUNTS)

// func addSignedSIMD(counts []int32, words []uint64, weight int32)
TEXT ·addSignedSIMD(SB), NOSPLIT, $0-52
	IF_AVX512(·addSignedAVX512)
	ADD_ARGUMENTS
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VMOVDQU      weightedBits<>(SB), Y1

word:
	ADD_EIGHT(0); ADD_EIGHT(1); ADD_EIGHT(2); ADD_EIGHT(3)
	ADD_EIGHT(4); ADD_EIGHT(5); ADD_EIGHT(6); ADD_EIGHT(7)
	NEXT_WORD(word)

// NARROW packs four registers of counts into the bytes of a. Saturation keeps
// their signs.
#define NARROW(move, at, size, order, a, b) \
	move      (at)(COUNTS), a;           \
	move      (at+2*size)(COUNTS), b;    \
	VPACKSSDW (at+size)(COUNTS), a, a;   \
	VPACKSSDW (at+3*size)(COUNTS), b, b; \
	VPACKSSWB b, a, a;                   \
	VPERMD    a, order, a

// func signsAVX512(above, atLeast []uint64, counts []int32)
TEXT ·signsAVX512(SB), NOSPLIT, $0-72
	SIGNS_ARGUMENTS
	VPMOVZXBD weightedOrder<>(SB), Z0
	VPXOR     X1, X1, X1

word:
	NARROW(VMOVDQU32, 0, 64, Z0, Z2, Z3)
	VPCMPGTB Z1, Z2, K1
	VPMOVB2M Z2, K2
	KMOVQ    K1, AX
	KMOVQ    K2, BX
	NOTQ     BX
	MOVQ     BX, (SECOND)
	MOVQ     AX, (WORDS)
	ADDQ     $8, SECOND
	NEXT_WORD(word)

#define SIGNS_OF_HALF(i) \
	NARROW(VMOVDQU, 128*i, 32, Y0, Y2, Y3); \
	VPCMPGTB  Y1, Y2, Y3;                   \
	VPMOVMSKB Y3, AX;                       \
	VPMOVMSKB Y2, BX;                       \
	NOTL      BX;                           \
	MOVL      BX, (4*i)(SECOND);              \
	MOVL      AX, (4*i)(WORDS)

// func signsSIMD(above, atLeast []uint64, counts []int32)
TEXT ·signsSIMD(SB), NOSPLIT, $0-72
	IF_AVX512(·signsAVX512)
	SIGNS_ARGUMENTS
	VPMOVZXBD weightedOrder<>+16(SB), Y0
	VPXOR     X1, X1, X1

word:
	SIGNS_OF_HALF(0)
	SIGNS_OF_HALF(1)
	ADDQ $8, SECOND
	NEXT_WORD(word)
