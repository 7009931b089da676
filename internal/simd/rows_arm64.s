//go:build !purego

#include "textflag.h"

#define out   R0
#define base  R1 // of the table
#define scale R2 // the width of a row
#define next  R3
#define left  R4 // rows not yet added

// V0 to V3 hold the sums of a strip's first eight bytes, and V4 to V7 those of
// its last eight. V16 to V19 hold each column's shift, negated; V20 masks a
// byte to the four columns in hand; V21 holds the planes.

// USHL shifts each lane by another's, to the right if that is negative. The
// assembler lacks it.
#define USHL_B16(m, n, d) WORD $(0x6E204400 | (m)<<16 | (n)<<5 | (d))
#define USHL_H8(m, n, d)  WORD $(0x6E604400 | (m)<<16 | (n)<<5 | (d))

#define ADD_COLUMN(shifts, low, high) \
	USHL_B16(shifts, 22, 23);         \
	VUADDW  V23.B8, low.H8, low.H8;   \
	VUADDW2 V23.B16, high.H8, high.H8

// HALF sets first and second to a column of eight bytes: its own sum less the
// following one, which is numbered, shifted back.
#define HALF(sum, following, first, second) \
	USHL_H8(21, following, 23);     \
	VSUB   V23.H8, sum.H8, V23.H8;  \
	VUXTL  V23.H4, first.S4;        \
	VUXTL2 V23.H8, second.S4

#define COLUMN(low, high, followingLow, followingHigh) \
	HALF(low, followingLow, V24, V25);             \
	HALF(high, followingHigh, V26, V27);           \
	VST1 [V24.S4, V25.S4, V26.S4, V27.S4], (out); \
	ADD  scale<<2, out

// func sumStrip16(sums *int32, table *byte, width, planes, shift int, rows []uint32)
TEXT ·sumStrip16(SB), NOSPLIT, $0-64
	MOVD sums+0(FP), out
	MOVD table+8(FP), base
	MOVD width+16(FP), scale
	MOVD planes+24(FP), R5
	MOVD shift+32(FP), R6
	MOVD rows_base+40(FP), next
	MOVD rows_len+48(FP), left
	VDUP R5, V21.H8
	NEG  R6, R7
	VDUP R7, V16.B16
	SUB  R5, R7
	VDUP R7, V17.B16
	SUB  R5, R7
	VDUP R7, V18.B16
	SUB  R5, R7
	VDUP R7, V19.B16
	LSL  $2, R5
	MOVD $1, R7
	LSL  R5, R7
	SUB  $1, R7
	LSL  R6, R7
	VDUP R7, V20.B16
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16
	CBZ  left, summed

row:
	MOVWU.P 4(next), R5
	MADD    scale, base, R5, R5
	VLD1    (R5), [V22.B16]
	VAND    V20.B16, V22.B16, V22.B16
	ADD_COLUMN(16, V0, V4)
	ADD_COLUMN(17, V1, V5)
	ADD_COLUMN(18, V2, V6)
	ADD_COLUMN(19, V3, V7)
	SUB     $1, left
	CBNZ    left, row

summed:
	VEOR V22.B16, V22.B16, V22.B16
	COLUMN(V0, V4, 1, 5)
	COLUMN(V1, V5, 2, 6)
	COLUMN(V2, V6, 3, 7)
	COLUMN(V3, V7, 22, 22)
	RET

// func prefetchRows(table []byte, width int, rows []uint32)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVD table_base+0(FP), base
	MOVD width+24(FP), scale
	MOVD rows_base+32(FP), next
	MOVD rows_len+40(FP), left
	CBZ  left, done

row:
	MOVWU.P 4(next), R5
	MADD    scale, base, R5, R5
	PRFM    (R5), PLDL1KEEP
	SUB     $1, left
	CBNZ    left, row

done:
	RET
