//go:build !purego

#include "textflag.h"

#define SUMS    R0
#define ROWS    R1
#define FACTORS R2
#define LEFT    R3 // factors still to do
#define SIZE    R4 // values in a row, or in a half
#define LANES   R5 // those of them still to do
#define LOW     R0 // in the first half of a group
#define HIGH    R1 // in its second half
#define END     R2

// The assembler lacks MLA. This adds register n times V16 to register d.
#define MLA_V16(n, d) WORD $(0x4eb09400 | n<<5 | d)

// func addScaledRowsSIMD(sums, rows, factors []int32, width int)
TEXT ·addScaledRowsSIMD(SB), NOSPLIT, $0-80
	MOVD sums_base+0(FP), SUMS
	MOVD rows_base+24(FP), ROWS
	MOVD factors_base+48(FP), FACTORS
	MOVD factors_len+56(FP), LEFT
	MOVD width+72(FP), SIZE

row:
	VLD1R.P 4(FACTORS), [V16.S4]
	MOVD    SIZE, LANES

sixteen:
	VLD1   (SUMS), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(ROWS), [V4.S4, V5.S4, V6.S4, V7.S4]
	MLA_V16(4, 0); MLA_V16(5, 1); MLA_V16(6, 2); MLA_V16(7, 3)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(SUMS)
	SUBS   $16, LANES
	BNE    sixteen
	SUBS   $1, LEFT
	BNE    row
	RET

#define BUTTERFLY(a, b, sum) VADD b.S4, a.S4, sum.S4; VSUB b.S4, a.S4, a.S4

// func butterfliesSIMD(values []int32, half int)
TEXT ·butterfliesSIMD(SB), NOSPLIT, $0-32
	MOVD values_base+0(FP), LOW
	MOVD values_len+8(FP), END
	MOVD half+24(FP), SIZE
	ADD  END<<2, LOW, END

group:
	ADD  SIZE<<2, LOW, HIGH
	MOVD SIZE, LANES

sixteen:
	VLD1   (LOW), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (HIGH), [V4.S4, V5.S4, V6.S4, V7.S4]
	BUTTERFLY(V0, V4, V16); BUTTERFLY(V1, V5, V17)
	BUTTERFLY(V2, V6, V18); BUTTERFLY(V3, V7, V19)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], 64(LOW)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(HIGH)
	SUBS   $16, LANES
	BNE    sixteen
	MOVD   HIGH, LOW
	CMP    END, LOW
	BLO    group
	RET
