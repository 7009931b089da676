//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define SUMS    DI
#define ROWS    SI
#define FACTORS DX
#define LEFT    CX // factors still to do
#define SIZE    R8 // bytes in a row, or in a half
#define AT      AX // offset into that
#define LOW     DI // the first half of a group
#define HIGH    SI // its second half
#define END     DX

// Each body takes the bytes in a register, and the registers to use.
#define ADD_SCALED_ROWS(bytes, factor, v) \
	MOVQ         sums_base+0(FP), SUMS;        \
	MOVQ         rows_base+24(FP), ROWS;       \
	MOVQ         factors_base+48(FP), FACTORS; \
	MOVQ         factors_len+56(FP), LEFT;     \
	MOVQ         width+72(FP), SIZE;           \
	SHLQ         $2, SIZE;                     \
row:                                           \
	VPBROADCASTD (FACTORS), factor;            \
	XORL         AT, AT;                       \
lanes:                                         \
	VPMULLD      (ROWS)(AT*1), factor, v;      \
	VPADDD       (SUMS)(AT*1), v, v;           \
	VMOVUPS      v, (SUMS)(AT*1);              \
	ADDQ         $bytes, AT;                   \
	CMPQ         AT, SIZE;                     \
	JB           lanes;                        \
	ADDQ         SIZE, SUMS;                   \
	ADDQ         SIZE, ROWS;                   \
	ADDQ         $4, FACTORS;                  \
	DECQ         LEFT;                         \
	JNZ          row;                          \
	VZEROUPPER;                                \
	RET

#define BUTTERFLIES(bytes, a, b, sum) \
	MOVQ    values_base+0(FP), LOW; \
	MOVQ    values_len+8(FP), END;  \
	MOVQ    half+24(FP), SIZE;      \
	LEAQ    (LOW)(END*4), END;      \
	SHLQ    $2, SIZE;               \
group:                              \
	LEAQ    (LOW)(SIZE*1), HIGH;    \
	XORL    AT, AT;                 \
lanes:                              \
	VMOVUPS (LOW)(AT*1), a;         \
	VMOVUPS (HIGH)(AT*1), b;        \
	VPADDD  b, a, sum;              \
	VPSUBD  b, a, a;                \
	VMOVUPS sum, (LOW)(AT*1);       \
	VMOVUPS a, (HIGH)(AT*1);        \
	ADDQ    $bytes, AT;             \
	CMPQ    AT, SIZE;               \
	JB      lanes;                  \
	LEAQ    (HIGH)(SIZE*1), LOW;    \
	CMPQ    LOW, END;               \
	JB      group;                  \
	VZEROUPPER;                     \
	RET

// func addScaledRowsSIMD(sums, rows, factors []int32, width int)
TEXT ·addScaledRowsSIMD(SB), NOSPLIT, $0-80
	IF_AVX512(·addScaledRowsAVX512)
	ADD_SCALED_ROWS(32, Y0, Y1)

// func addScaledRowsAVX512(sums, rows, factors []int32, width int)
TEXT ·addScaledRowsAVX512(SB), NOSPLIT, $0-80
	ADD_SCALED_ROWS(64, Z0, Z1)

// func butterfliesSIMD(values []int32, half int)
TEXT ·butterfliesSIMD(SB), NOSPLIT, $0-32
	IF_AVX512(·butterfliesAVX512)
	BUTTERFLIES(32, Y0, Y1, Y2)

// func butterfliesAVX512(values []int32, half int)
TEXT ·butterfliesAVX512(SB), NOSPLIT, $0-32
	BUTTERFLIES(64, Z0, Z1, Z2)
