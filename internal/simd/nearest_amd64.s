//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

WORD32(k16, 16)
WORD32(k8, 8)
WORD32(infinity, 0x7F800000) // +Inf
WORD32(mantissa, 0x4B000000) // 2^23
WORD32(massUnit, 0x48800000) // 2^18
WORD32(noColumn, -1)
WORD32(lowest, 0xC2FC0000) // -126

#define standing R8
#define cost     DI
#define distance SI
#define offset   R9
#define bias     R10
#define n        CX
#define i        DX

// Vector registers, of either width:
//   0 root, then 2^23     1 scale, then massUnit
//   2 least               3 second least
//   4, 5, 6 scratch       7 mass
//   8 each lane's column  9 the first column of least cost
//   10 the lanes in a vector, 11 the lowest exponent

#define ARGUMENTS(v0, v1, v2, v3) \
	MOVQ         s+0(FP), standing;      \
	MOVQ         costs+8(FP), cost;      \
	MOVQ         distances+16(FP), distance; \
	MOVQ         offsets+24(FP), offset; \
	MOVQ         biases_base+32(FP), bias; \
	MOVQ         biases_len+40(FP), n;   \
	VBROADCASTSS root+56(FP), v0;        \
	VBROADCASTSS scale+60(FP), v1;       \
	VPBROADCASTD infinity<>(SB), v2;          \
	VMOVAPS      v2, v3;                 \
	XORL         i, i

// COSTS works out a vector of costs and keeps each lane's two least.
#define COSTS(v0, v1, v2, v3, v4, v5) \
	VCVTDQ2PS (distance)(i*4), v4;   \
	VMULPS    (offset)(i*4), v0, v5; \
	VADDPS    v5, v4, v4;            \
	VMULPS    v1, v4, v4;            \
	VADDPS    (bias)(i*4), v4, v4;   \
	VMOVUPS   v4, (cost)(i*4);       \
	VMAXPS    v4, v2, v5;            \
	VMINPS    v4, v2, v2;            \
	VMINPS    v5, v3, v3

// MERGE takes in other lanes' least (4) and second least (5).
#define MERGE(v2, v3, v4, v5, v6) \
	VMAXPS v4, v2, v6; \
	VMINPS v4, v2, v2; \
	VMINPS v5, v3, v3; \
	VMINPS v6, v3, v3

// LEAST reduces Y2 and Y3, and stores them.
#define LEAST \
	VEXTRACTF128 $1, Y2, X4;                  \
	VEXTRACTF128 $1, Y3, X5;                  \
	MERGE(X2, X3, X4, X5, X6);                \
	VPSHUFD      $0x4E, X2, X4;               \
	VPSHUFD      $0x4E, X3, X5;               \
	MERGE(X2, X3, X4, X5, X6);                \
	VPSHUFD      $0xB1, X2, X4;               \
	VPSHUFD      $0xB1, X3, X5;               \
	MERGE(X2, X3, X4, X5, X6);                \
	VMOVSS       X2, Standing_Least(standing); \
	VMOVSS       X3, Standing_Second(standing)

#define PREPARE(lanes, v0, v1, v2, v8, v9, v10, v11) \
	VBROADCASTSS X2, v2;             \
	VPBROADCASTD mantissa<>(SB), v0;      \
	VPBROADCASTD massUnit<>(SB), v1;      \
	VPBROADCASTD noColumn<>(SB), v9;              \
	VPBROADCASTD lanes<>(SB), v10;         \
	VPBROADCASTD lowest<>(SB), v11;    \
	VPMOVZXBD    ·byteIndex(SB), v8; \
	VPXOR        X7, X7, X7;         \
	XORL         i, i

// WEIGH adds Exp2 of the gaps in 4 to the mass.
#define WEIGH(v0, v1, v4, v7, v11) \
	VMAXPS     v11, v4, v4; \
	VMULPS     v0, v4, v4;  \
	VCVTTPS2DQ v4, v4;      \
	VPADDD     v1, v4, v4;  \
	VCVTTPS2DQ v4, v4;      \
	VPADDD     v4, v7, v7

#define REDUCE(op, y, x, field) \
	VEXTRACTI128 $1, y, X4;    \
	op           X4, x, x;     \
	VPSHUFD      $0x4E, x, X4; \
	op           X4, x, x;     \
	VPSHUFD      $0xB1, x, X4; \
	op           X4, x, x;     \
	VMOVD        x, field(standing)

// func nearestAVX512(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)
TEXT ·nearestAVX512(SB), NOSPLIT, $0-64
	ARGUMENTS(Z0, Z1, Z2, Z3)

first:
	COSTS(Z0, Z1, Z2, Z3, Z4, Z5)
	ADDQ $16, i
	CMPQ i, n
	JB   first

	VEXTRACTF64X4 $1, Z2, Y4
	VEXTRACTF64X4 $1, Z3, Y5
	MERGE(Y2, Y3, Y4, Y5, Y6)
	LEAST
	PREPARE(k16, Z0, Z1, Z2, Z8, Z9, Z10, Z11)

second:
	VCMPPS  $0, (cost)(i*4), Z2, K1
	VPMINUD Z8, Z9, K1, Z9
	VPADDD  Z10, Z8, Z8
	VSUBPS  (cost)(i*4), Z2, Z4
	WEIGH(Z0, Z1, Z4, Z7, Z11)
	ADDQ    $16, i
	CMPQ    i, n
	JB      second

	VEXTRACTI64X4 $1, Z7, Y4
	VPADDD        Y4, Y7, Y7
	VEXTRACTI64X4 $1, Z9, Y4
	VPMINUD       Y4, Y9, Y9
	REDUCE(VPADDD, Y7, X7, Standing_mass)
	REDUCE(VPMINUD, Y9, X9, Standing_Best)
	VZEROUPPER
	RET

// func nearestAVX2(s *Standing, costs *float32, distances *int32, offsets *float32, biases []float32, root, scale float32)
TEXT ·nearestAVX2(SB), NOSPLIT, $0-64
	ARGUMENTS(Y0, Y1, Y2, Y3)

first:
	COSTS(Y0, Y1, Y2, Y3, Y4, Y5)
	ADDQ $8, i
	CMPQ i, n
	JB   first

	LEAST
	PREPARE(k8, Y0, Y1, Y2, Y8, Y9, Y10, Y11)

second:
	VCMPPS  $4, (cost)(i*4), Y2, Y5
	VPOR    Y8, Y5, Y5
	VPMINUD Y5, Y9, Y9
	VPADDD  Y10, Y8, Y8
	VSUBPS  (cost)(i*4), Y2, Y4
	WEIGH(Y0, Y1, Y4, Y7, Y11)
	ADDQ    $8, i
	CMPQ    i, n
	JB      second

	REDUCE(VPADDD, Y7, X7, Standing_mass)
	REDUCE(VPMINUD, Y9, X9, Standing_Best)
	VZEROUPPER
	RET
