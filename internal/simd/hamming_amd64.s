//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"
#include "twins_amd64.h"

#define DST    DI
#define LEFT   R8  // vectors still to do
#define QUERY  SI
#define VECTOR DX
#define SIZE   R9  // bytes in a vector
#define WHOLE  R10 // bytes in its whole blocks
#define AT     AX  // offset into both
#define NEXT   R11 // the three vectors after VECTOR
#define THIRD  R12
#define FOURTH R13
#define TAIL   K1  // the words after the last whole block

#define ARGUMENTS \
	MOVQ dst_base+0(FP), DST;         \
	MOVQ dst_len+8(FP), LEFT;         \
	MOVQ query_base+24(FP), QUERY;    \
	MOVQ query_len+32(FP), SIZE;      \
	MOVQ vectors_base+48(FP), VECTOR; \
	SHLQ $3, SIZE;                    \
	MOVQ SIZE, WHOLE;                 \
	ANDQ $-64, WHOLE

// These add to sum the distance between Z4 and a block of vector, or its tail.
#define BLOCK(vector, sum) \
	VPXORQ   (vector)(AT*1), Z4, Z5; \
	VPOPCNTQ Z5, Z5;                 \
	VPADDQ   Z5, sum, sum

#define PART(vector, sum) \
	VPXORQ.Z (vector)(AT*1), Z4, TAIL, Z5; \
	VPOPCNTQ Z5, Z5;                       \
	VPADDQ   Z5, sum, sum

// FOLD adds the four 128-bit lanes of Z0 into X0, as 32-bit numbers.
#define FOLD \
	VEXTRACTI64X4 $1, Z0, Y1; \
	VPADDD        Y1, Y0, Y0; \
	VEXTRACTI128  $1, Y0, X1; \
	VPADDD        X1, X0, X0

// func hammingManyAVX512(dst []int32, query, vectors []uint64)
//
// Four vectors at a time share each load of the query, and one reduction.
TEXT ·hammingManyAVX512(SB), NOSPLIT, $0-72
	ARGUMENTS
	MOVQ  query_len+32(FP), CX
	ANDL  $7, CX
	MOVL  $0xff, AT
	BZHIL CX, AT, AT
	KMOVB AT, TAIL
	JMP   choose

four:
	LEAQ  (VECTOR)(SIZE*1), NEXT
	LEAQ  (VECTOR)(SIZE*2), THIRD
	LEAQ  (NEXT)(SIZE*2), FOURTH
	VPXOR X1, X1, X1
	VPXOR X2, X2, X2
	VPXOR X3, X3, X3
	TESTQ WHOLE, WHOLE
	JZ    fourTails

fourBlocks:
	VMOVDQU64 (QUERY)(AT*1), Z4
	BLOCK(VECTOR, Z0)
	BLOCK(NEXT, Z1)
	BLOCK(THIRD, Z2)
	BLOCK(FOURTH, Z3)
	ADDQ      $64, AT
	CMPQ      AT, WHOLE
	JB        fourBlocks
	CMPQ      AT, SIZE
	JEQ       fourSums

fourTails:
	VMOVDQU64.Z (QUERY)(AT*1), TAIL, Z4
	PART(VECTOR, Z0)
	PART(NEXT, Z1)
	PART(THIRD, Z2)
	PART(FOURTH, Z3)

fourSums:
	// Interleave the sums, 32 bits each, so that every lane has all four.
	VPSLLQ      $32, Z1, Z1
	VPSLLQ      $32, Z3, Z3
	VPORQ       Z1, Z0, Z0
	VPORQ       Z3, Z2, Z2
	VPUNPCKHQDQ Z2, Z0, Z1
	VPUNPCKLQDQ Z2, Z0, Z0
	VPADDD      Z1, Z0, Z0
	FOLD
	VMOVDQU     X0, (DST)
	ADDQ        $16, DST
	LEAQ        (VECTOR)(SIZE*4), VECTOR
	SUBQ        $4, LEFT

choose:
	XORL  AT, AT
	VPXOR X0, X0, X0
	CMPQ  LEFT, $4
	JAE   four
	TESTQ LEFT, LEFT
	JZ    done
	TESTQ WHOLE, WHOLE
	JZ    oneTail

oneBlock:
	VMOVDQU64 (QUERY)(AT*1), Z4
	BLOCK(VECTOR, Z0)
	ADDQ      $64, AT
	CMPQ      AT, WHOLE
	JB        oneBlock
	CMPQ      AT, SIZE
	JEQ       oneSum

oneTail:
	VMOVDQU64.Z (QUERY)(AT*1), TAIL, Z4
	PART(VECTOR, Z0)

oneSum:
	FOLD
	VPSHUFD $2, X0, X1
	VPADDD  X1, X0, X0
	VMOVD   X0, (DST)
	ADDQ    $4, DST
	ADDQ    SIZE, VECTOR
	DECQ    LEFT
	JMP     choose

done:
	VZEROUPPER
	RET

// AVX2 has no population count, so it looks nibbles up. Low nibbles give 4 plus
// their count and high ones 4 minus it: the sum of absolute differences then
// adds the two and widens them in one instruction.
DATA hammingNibbles<>+0(SB)/8, $0x0706060506050504
DATA hammingNibbles<>+8(SB)/8, $0x0807070607060605
DATA hammingNibbles<>+16(SB)/8, $0x0102020302030304
DATA hammingNibbles<>+24(SB)/8, $0x0001010201020203
DATA hammingNibbles<>+32(SB)/1, $0x0f
GLOBL hammingNibbles<>(SB), RODATA|NOPTR, $33

#define PLUS   Y13
#define MINUS  Y14
#define NIBBLE Y12
#define TOTAL  BX // the distance over the words after the last whole block

#define LOAD_NIBBLES \
	VBROADCASTI128 hammingNibbles<>+0(SB), PLUS;   \
	VBROADCASTI128 hammingNibbles<>+16(SB), MINUS; \
	VPBROADCASTB   hammingNibbles<>+32(SB), NIBBLE

// COUNT replaces each word of v by its number of set bits.
#define COUNT(v) \
	VPSRLW  $4, v, Y9;      \
	VPAND   NIBBLE, v, v;   \
	VPAND   NIBBLE, Y9, Y9; \
	VPSHUFB v, PLUS, v;     \
	VPSHUFB Y9, MINUS, Y9;  \
	VPSADBW Y9, v, v

#define DIFFER(offset, v) VMOVDQU offset(QUERY)(AT*1), v; VPXOR offset(VECTOR)(AT*1), v, v

#define LOOK_UP(offset, low, high) \
	DIFFER(offset, low);                    \
	VPSRLW  $4, low, high;                  \
	VPAND   NIBBLE, low, low;               \
	VPAND   NIBBLE, high, high;             \
	VPSHUFB low, PLUS, low;                 \
	VPSHUFB high, MINUS, high

// func hammingManySIMD(dst []int32, query, vectors []uint64)
TEXT ·hammingManySIMD(SB), NOSPLIT, $0-72
	IF_AVX512(·hammingManyAVX512)
	ARGUMENTS
	LOAD_NIBBLES

vector:
	XORL  AT, AT
	XORL  TOTAL, TOTAL
	VPXOR X0, X0, X0
	CMPQ  SIZE, $384
	JB    blocks

	// A long vector goes through adders first, so that one register in four needs
	// counting. Y5 and Y6 hold the ones and twos, and Y0 counts the fours.
	VPXOR X5, X5, X5
	VPXOR X6, X6, X6
	LEAQ  -64(WHOLE), CX

twoBlocks:
	DIFFER(0, Y1); DIFFER(32, Y2); VPXOR Y1, Y2, Y2
	FIRST(Y5, Y1, Y2)
	DIFFER(64, Y3); DIFFER(96, Y4); VPXOR Y3, Y4, Y4
	SECOND(Y5, Y1, Y3, Y4)
	LAST(Y6, Y3, Y1)
	COUNT(Y3)
	VPADDQ Y3, Y0, Y0
	SUBQ   $-128, AT
	CMPQ   AT, CX
	JB     twoBlocks
	COUNT(Y6); VPADDQ Y0, Y0, Y0; VPADDQ Y6, Y0, Y0
	COUNT(Y5); VPADDQ Y0, Y0, Y0; VPADDQ Y5, Y0, Y0

blocks:
	CMPQ AT, WHOLE
	JEQ  words

block:
	LOOK_UP(0, Y1, Y2)
	LOOK_UP(32, Y3, Y4)
	VPADDB  Y3, Y1, Y1
	VPADDB  Y4, Y2, Y2
	VPSADBW Y2, Y1, Y1
	VPADDQ  Y1, Y0, Y0
	ADDQ    $64, AT
	CMPQ    AT, WHOLE
	JB      block

words:
	CMPQ AT, SIZE
	JEQ  sum

word:
	MOVQ    (QUERY)(AT*1), CX
	XORQ    (VECTOR)(AT*1), CX
	POPCNTQ CX, CX
	ADDL    CX, TOTAL
	ADDQ    $8, AT
	CMPQ    AT, SIZE
	JB      word

sum:
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $2, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, CX
	ADDL         CX, TOTAL
	MOVL         TOTAL, (DST)
	ADDQ         $4, DST
	ADDQ         SIZE, VECTOR
	DECQ         LEFT
	JNZ          vector
	VZEROUPPER
	RET

// The kernels for 256 bits count each word apart. PACK then narrows four
// registers of counts to 16 bits and adds neighbours, so that each 128-bit lane
// of a holds that lane's total in a, b, c and d.
#define PACK(a, b, c, d, ones) \
	VPACKUSDW b, a, a; \
	VPACKUSDW d, c, c; \
	VPACKUSDW c, a, a; \
	VPMADDWD  ones, a, a

#define NEXT_EIGHT(label) \
	VMOVDQU Y0, (DST);    \
	ADDQ    $32, DST;     \
	ADDQ    $256, VECTOR; \
	SUBQ    $8, LEFT;     \
	JNZ     label;        \
	VZEROUPPER;           \
	RET

// Where PACK leaves the first halves of eight vectors, and then their second halves.
DATA hammingHalves<>+0(SB)/8, $0x0b030a0209010800
DATA hammingHalves<>+8(SB)/8, $0x0f070e060d050c04
GLOBL hammingHalves<>(SB), RODATA|NOPTR, $16

#define TWO_VECTORS(i, v) VPXORQ (64*i)(VECTOR), Z4, v; VPOPCNTQ v, v

// func hamming256AVX512(dst []int32, query, vectors []uint64)
TEXT ·hamming256AVX512(SB), NOSPLIT, $0-72
	ARGUMENTS
	VBROADCASTI64X4 (QUERY), Z4
	MOVL            $1, AX
	VPBROADCASTW    AX, Z5
	VPMOVZXBD       hammingHalves<>(SB), Z6

eight:
	TWO_VECTORS(0, Z0); TWO_VECTORS(1, Z1); TWO_VECTORS(2, Z2); TWO_VECTORS(3, Z3)
	PACK(Z0, Z1, Z2, Z3, Z5)
	VPERMD        Z0, Z6, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	NEXT_EIGHT(eight)

#define ONE_VECTOR(i, v) VPXOR (32*i)(VECTOR), Y10, v; COUNT(v)

// func hamming256SIMD(dst []int32, query, vectors []uint64)
TEXT ·hamming256SIMD(SB), NOSPLIT, $0-72
	IF_AVX512(·hamming256AVX512)
	ARGUMENTS
	LOAD_NIBBLES
	VMOVDQU  (QUERY), Y10
	VPCMPEQW Y11, Y11, Y11
	VPSRLW   $15, Y11, Y11

eight:
	ONE_VECTOR(0, Y0); ONE_VECTOR(1, Y1); ONE_VECTOR(2, Y2); ONE_VECTOR(3, Y3)
	ONE_VECTOR(4, Y4); ONE_VECTOR(5, Y5); ONE_VECTOR(6, Y6); ONE_VECTOR(7, Y7)
	PACK(Y0, Y1, Y2, Y3, Y11)
	PACK(Y4, Y5, Y6, Y7, Y11)
	VPERM2I128 $0x21, Y4, Y0, Y1
	VPBLENDD   $0xf0, Y4, Y0, Y0
	VPADDD     Y1, Y0, Y0
	NEXT_EIGHT(eight)

// func leastSIMD(values []int32) int32
//
// It starts with the last sixteen values, which the loop may meet again.
TEXT ·leastSIMD(SB), NOSPLIT, $0-28
	MOVQ    values_base+0(FP), SI
	MOVQ    values_len+8(FP), DI
	LEAQ    -64(SI)(DI*4), DI
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1

sixteen:
	VPMINSD      (SI), Y0, Y0
	VPMINSD      32(SI), Y1, Y1
	ADDQ         $64, SI
	CMPQ         SI, DI
	JB           sixteen
	VPMINSD      Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPMINSD      X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPMINSD      X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPMINSD      X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
