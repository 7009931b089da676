//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

WORD32(k1, 1)
WORD32(k2, 2)
WORD32(k4, 4)
WORD32(itemMul1, const_itemMul1)
WORD32(itemMul2, const_itemMul2)
WORD32(k7, 7)
WORD32(k31, 31)
WORD32(k32, 32)
WORD32(k8, 8)
WORD32(gramFactor, const_GramMul)

#define src    SI
#define left   CX // elements not yet read
#define out    DI
#define lists  R8 // setLanes
#define prefix R9
#define reach  R10
#define lane   Y15 // 0 to 7
#define space  Y14
#define back1  Y13 // permutations that look back one, two and four lanes
#define back2  Y12
#define back4  Y11
#define zero   Y10

// PUT writes the lanes of y that are among those left and have their bit in BX.
#define PUT(y) \
	FIRST(left, 8, DX);          \
	ANDL      DX, BX;            \
	VPMOVZXBD (lists)(BX*8), Y7; \
	VPERMD    y, Y7, Y7;         \
	VMOVDQU   Y7, (out);         \
	POPCNTL   BX, BX;            \
	LEAQ      (out)(BX*4), out

#define COUNT(start, result) \
	SUBQ start, out; \
	SHRQ $2, out;    \
	MOVQ out, result

// BACK sets y to the permutation that looks back n lanes, and wraps round.
#define BACK(n, y) \
	VPBROADCASTD n<>(SB), y; \
	VPSUBD       y, lane, y

#define ROTATE(n, y) \
	VPSLLD $(n), y, Y7;   \
	VPSRLD $(32-n), y, y; \
	VPOR   Y7, y, y

// SCAN binds each lane of Y0 to the one n before it, and takes the greater of
// the two in Y1. wrapped marks the lanes that have none.
#define SCAN(n, back, wrapped) \
	VPERMD   Y0, back, Y6;           \
	VPBLENDD $wrapped, zero, Y6, Y6; \
	ROTATE(n*const_BindStep, Y6);    \
	VPXOR    Y6, Y0, Y0;             \
	VPERMD   Y1, back, Y6;           \
	VPBLENDD $wrapped, zero, Y6, Y6; \
	VPMAXSD  Y6, Y1, Y1

// Vectors that do not fit in registers.
#define seed      0(SP)
#define mul1      32(SP)
#define mul2      64(SP)
#define turn      96(SP)  // how far each lane turns the last block's final prefix
#define turnRight 128(SP) // 32 less that
#define last      160(SP) // sevens
#define KEEP(value, place) VPBROADCASTD value<>(SB), Y0; VMOVDQU Y0, place

// func scanAVX2(prefixes, reaches, spaces *uint32, chars []rune, salt uint32) int
TEXT ·scanAVX2(SB), NOSPLIT, $192-64
	MOVQ         prefixes+0(FP), prefix
	MOVQ         reaches+8(FP), reach
	MOVQ         spaces+16(FP), out
	MOVQ         chars_base+24(FP), src
	MOVQ         chars_len+32(FP), left
	LEAQ         ·setLanes(SB), lists
	VBROADCASTSS salt+48(FP), Y0
	VMOVDQU      Y0, seed
	VPMOVZXBD    ·byteIndex(SB), lane
	KEEP(itemMul1, mul1)
	KEEP(itemMul2, mul2)
	KEEP(k7, last)
	VPMOVZXBD    ·byteIndex+1(SB), Y1
	VPMULLD      Y0, Y1, Y1 // BindStep is seven too
	VPBROADCASTD k31<>(SB), Y0
	VPAND        Y0, Y1, Y1
	VMOVDQU      Y1, turn
	VPBROADCASTD k32<>(SB), space
	VPSUBD       Y1, space, Y1
	VMOVDQU      Y1, turnRight
	BACK(k1, back1)
	BACK(k2, back2)
	BACK(k4, back4)
	VPXOR        zero, zero, zero
	VPXOR        Y2, Y2, Y2 // the last block's final prefix
	VPXOR        Y3, Y3, Y3 // the place of the last space before this block
	VMOVDQA      lane, Y4   // each lane's place
	VPBROADCASTD k8<>(SB), Y8
	VPBROADCASTD k2<>(SB), Y9
	MOVL         $0, (prefix)
	MOVL         $1, (reach)

block:
	CMPQ    left, $8
	JB      tail
	VMOVDQU (src), Y0

loaded:
	VPCMPEQD  space, Y0, Y1
	VMOVMSKPS Y1, BX
	PUT(Y4)
	VPAND     Y4, Y1, Y1
	VPADDD    seed, Y0, Y0
	VPMULLD   mul1, Y0, Y0
	VPSRLD    $15, Y0, Y6
	VPXOR     Y6, Y0, Y0
	VPMULLD   mul2, Y0, Y0
	VPSRLD    $13, Y0, Y6
	VPXOR     Y6, Y0, Y0
	SCAN(1, back1, 0x01)
	SCAN(2, back2, 0x03)
	SCAN(4, back4, 0x0F)
	VPSLLVD   turn, Y2, Y6
	VPSRLVD   turnRight, Y2, Y2
	VPXOR     Y6, Y0, Y0
	VPXOR     Y2, Y0, Y0
	VPMAXSD   Y3, Y1, Y1
	VMOVDQU   Y0, 4(prefix)
	VPSUBD    Y1, Y4, Y6
	VPADDD    Y9, Y6, Y6
	VMOVDQU   Y6, 4(reach)
	VMOVDQU   last, Y5
	VPERMD    Y0, Y5, Y2
	VPERMD    Y1, Y5, Y3
	VPADDD    Y8, Y4, Y4
	ADDQ      $32, src
	ADDQ      $32, prefix
	ADDQ      $32, reach
	SUBQ      $8, left
	JG        block

	COUNT(spaces+16(FP), ret+56(FP))
	VZEROUPPER
	RET

tail:
	VMOVD        left, X0
	VPBROADCASTD X0, Y0
	VPCMPGTD     lane, Y0, Y0
	VPMASKMOVD   (src), Y0, Y0
	JMP          loaded

// func bindOrderAVX2(dst, prefixes *uint32, reaches []uint32, order int) int
TEXT ·bindOrderAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst+0(FP), out
	MOVQ         prefixes+8(FP), prefix
	MOVQ         reaches_base+16(FP), reach
	MOVQ         reaches_len+24(FP), left
	MOVQ         order+40(FP), src
	LEAQ         ·setLanes(SB), lists
	LEAL         -1(src), AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2
	IMUL3L       $const_BindStep, src, BX
	ANDL         $31, BX
	VMOVD        BX, X3
	NEGL         BX
	ADDL         $32, BX
	VMOVD        BX, X4
	VPBROADCASTD gramFactor<>(SB), Y5

block:
	VMOVDQU   (prefix), Y0
	VPSLLD    X3, Y0, Y1
	VPSRLD    X4, Y0, Y0
	VPXOR     (prefix)(src*4), Y1, Y1
	VPXOR     Y1, Y0, Y0
	VPMULLD   Y5, Y0, Y0
	VMOVDQU   (reach), Y1
	VPCMPGTD  Y2, Y1, Y1
	VMOVMSKPS Y1, BX
	PUT(Y0)
	ADDQ      $32, prefix
	ADDQ      $32, reach
	SUBQ      $8, left
	JG        block

	COUNT(dst+0(FP), ret+48(FP))
	VZEROUPPER
	RET

// func squeezeAVX2(chars []rune) int
TEXT ·squeezeAVX2(SB), NOSPLIT, $0-32
	MOVQ      chars_base+0(FP), src
	MOVQ      chars_len+8(FP), left
	MOVQ      src, out
	LEAQ      ·setLanes(SB), lists
	VPMOVZXBD ·byteIndex(SB), lane
	VPBROADCASTD k32<>(SB), space
	BACK(k1, back1)
	BACK(k2, back2)
	VPXOR     Y1, Y1, Y1 // the last block

block:
	VMOVDQU   (src), Y0
	VPBLENDD  $0xC0, Y1, Y0, Y3
	VPBLENDD  $0x80, Y1, Y0, Y2
	VMOVDQA   Y0, Y1
	VPERMD    Y2, back1, Y2
	VPERMD    Y3, back2, Y3
	VPCMPEQD  Y0, Y2, Y2
	VPCMPEQD  Y0, Y3, Y3
	VPCMPEQD  Y0, space, Y4
	VPOR      Y4, Y3, Y3
	VPCMPEQD  4(src), Y0, Y4
	VPOR      Y4, Y3, Y3
	VPAND     Y3, Y2, Y2
	VMOVMSKPS Y2, BX
	NOTL      BX
	PUT(Y0)
	ADDQ      $32, src
	SUBQ      $8, left
	JG        block

	COUNT(chars_base+0(FP), ret+24(FP))
	VZEROUPPER
	RET
