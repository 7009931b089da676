//go:build !purego

#include "textflag.h"

// majority_tree.h says what each of these holds.
#define PLANE0 V0
#define PLANE1 V1
#define PLANE2 V2
#define PLANE3 V3
#define PLANE4 V4
#define PLANE5 V5
#define PLANE6 V6
#define PLANE7 V7
#define UNITS  V8
#define TA     V9
#define TB     V10
#define TC     V11
#define TD     V12
#define TE     V13
#define HEAD   V14
#define SPARE  V15
#define LOADED F15 // SPARE, as loads name it

#define PLANES R0 // this column of the lowest plane
#define TABLE  R1 // this column of the table
#define TEXT0  R2 // the first character
#define END    R3 // where the cursor stops
#define CURSOR R4
#define COUNT  R5 // leaves in a column
#define STRIDE R6 // bytes in a plane
#define LEFT   R7 // bytes of a plane still to do
#define OUT    R8 // the next plane to store
#define OPTION R9 // the order, or whether the opening bigram counts
#define CH0    R10
#define CH1    R11
#define CH2    R12
#define CH3    R13

#define ARGUMENTS \
	MOVD planes+0(FP), PLANES;  \
	MOVD width+8(FP), STRIDE;   \
	MOVD table+16(FP), TABLE;   \
	MOVD text+24(FP), TEXT0;    \
	MOVD n+32(FP), COUNT;       \
	MOVD option+40(FP), OPTION; \
	LSL  $3, STRIDE;            \
	MOVD STRIDE, LEFT

#define FIND_END             MOVD $STEP, END; MUL COUNT, END; ADD TEXT0, END
#define START_COLUMN         MOVD TEXT0, CURSOR; MOVD PLANES, OUT
#define NEXT_COLUMN(label)   ADD $16, PLANES; ADD $16, TABLE; SUBS $16, LEFT; BNE label
#define ADVANCE(n)           ADD $(STEP*n), CURSOR
#define UNLESS_BIT(b, label) TBZ $b, COUNT, label
#define IF_AT_END(label)     CMP END, CURSOR; BEQ label
#define UNLESS_AT_END(label) CMP END, CURSOR; BNE label
#define UNLESS_OPTION(label) CBZ OPTION, label
#define FINISH               RET
#define IF_AVX512(twin)

// The move in FETCH is there because macros cannot turn V1 into F1. Recent
// cores rename the register and execute nothing.
#define CHAR(i, ch)      MOVWU (4*(i))(CURSOR), ch; ADD ch<<3, TABLE, ch
#define FETCH(k, ch, v)  FMOVQ (-64*k)(ch), LOADED; VMOV SPARE.B16, v.B16
#define BIND(k, ch, v)   FMOVQ (-64*k)(ch), LOADED; XOR(SPARE, v)
#define STORE(v)         VST1.P [v.B16], (OUT)(STRIDE)
#define XOR(a, v)        VEOR a.B16, v.B16, v.B16
#define ZERO(v)          VMOVI $0, v.B16
#define PICK(mask, a, v) VBIT mask.B16, a.B16, v.B16
#define ADD_HEAD(v)      PICK(HEAD, UNITS, v); XOR(HEAD, UNITS)
#define FULL(sum, a, b)  XOR(a, b); PICK(b, sum, a); XOR(b, sum)
#define HALF(sum, a)     VAND sum.B16, a.B16, SPARE.B16; XOR(a, sum); VMOV SPARE.B16, a.B16

#define FIND_PARTNERS SUB TEXT0, OPTION
#define VECTOR(v, i)  MOVD (STEP*(i))(CURSOR), CH0; ADD TABLE, CH0; VLD1 (CH0), [v.B16]
#define PARTNER(v, i) ADD OPTION, CURSOR, CH1; MOVD (STEP*(i))(CH1), CH1; ADD TABLE, CH1; BIND(0, CH1, v)

// ANYGRAM walks back through OPTION characters, a block lower for each.
#define ANYGRAM(v, i, p, q, r) \
	MOVD  OPTION, CH0;           \
	MOVD  TABLE, CH1;            \
	ADD   $(4*(i)), CURSOR, CH3; \
	ZERO(v);                     \
	SUB   $1, CH0;               \
	MOVWU (CH3)(CH0<<2), CH2;    \
	ADD   CH2<<3, CH1, CH2;      \
	BIND(0, CH2, v);             \
	SUB   $64, CH1;              \
	CBNZ  CH0, -6(PC)

#include "majority_tree.h"

#define GROUP(a)           SIXTEEN(a); HALF(PLANE4, a)
#define ODD_SIXTEEN(label) NOP
#include "majority_kernels.h"

#undef STEP
#define STEP 4

// func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countTrigramsSIMD(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) TRIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func addPlanesSIMD(total, run []uint64, width int)
//
// OUT and CURSOR walk up the planes of total and of run, until END and TEXT0.
TEXT ·addPlanesSIMD(SB), NOSPLIT, $0-56
	MOVD total_base+0(FP), PLANES
	MOVD total_len+8(FP), END
	MOVD run_base+24(FP), TABLE
	MOVD run_len+32(FP), TEXT0
	MOVD width+48(FP), STRIDE
	ADD  END<<3, PLANES, END
	ADD  TEXT0<<3, TABLE, TEXT0
	LSL  $3, STRIDE
	MOVD STRIDE, LEFT

column:
	MOVD PLANES, OUT
	MOVD TABLE, CURSOR
	ZERO(TA)

both:
	VLD1   (OUT), [TC.B16]
	VLD1.P (CURSOR)(STRIDE), [TB.B16]
	FULL(TC, TA, TB)
	STORE(TC)
	CMP    TEXT0, CURSOR
	BLO    both

carry:
	CMP  END, OUT
	BHS  next
	VLD1 (OUT), [TC.B16]
	HALF(TC, TA)
	STORE(TC)
	B    carry

next:
	NEXT_COLUMN(column)
	RET

#define EACH_QUARTER(op) \
	op TA.B16, PLANE0.B16, PLANE0.B16; \
	op TB.B16, PLANE1.B16, PLANE1.B16; \
	op TC.B16, PLANE2.B16, PLANE2.B16; \
	op TD.B16, PLANE3.B16, PLANE3.B16

// func exceedsSIMD(dst, planes []uint64, limit int)
//
// PLANE0-PLANE3 hold the verdict on one block, while CURSOR walks up its planes.
TEXT ·exceedsSIMD(SB), NOSPLIT, $0-56
	MOVD dst_base+0(FP), OUT
	MOVD dst_len+8(FP), STRIDE
	MOVD planes_base+24(FP), PLANES
	MOVD planes_len+32(FP), END
	ADD  END<<3, PLANES, END
	LSL  $3, STRIDE
	MOVD STRIDE, LEFT

block:
	ZERO(PLANE0); ZERO(PLANE1); ZERO(PLANE2); ZERO(PLANE3)
	MOVD   limit+48(FP), COUNT
	MOVD   PLANES, CURSOR

plane:
	VLD1.P (CURSOR)(STRIDE), [TA.B16, TB.B16, TC.B16, TD.B16]
	TBNZ   $0, COUNT, one
	EACH_QUARTER(VORR)
	B      next

one:
	EACH_QUARTER(VAND)

next:
	LSR    $1, COUNT
	CMP    END, CURSOR
	BLO    plane
	VST1.P [PLANE0.B16, PLANE1.B16, PLANE2.B16, PLANE3.B16], 64(OUT)
	ADD    $64, PLANES
	SUBS   $64, LEFT
	BNE    block
	RET

// func majorityOfThreeSIMD(dst, a, b, c []uint64)
TEXT ·majorityOfThreeSIMD(SB), NOSPLIT, $0-96
	MOVD dst_base+0(FP), OUT
	MOVD dst_len+8(FP), LEFT
	MOVD a_base+24(FP), CH0
	MOVD b_base+48(FP), CH1
	MOVD c_base+72(FP), CH2

column:
	VLD1.P 32(CH0), [V0.B16, V1.B16]
	VLD1.P 32(CH1), [V2.B16, V3.B16]
	VLD1.P 32(CH2), [V4.B16, V5.B16]
	XOR(V0, V2); PICK(V2, V4, V0)
	XOR(V1, V3); PICK(V3, V5, V1)
	VST1.P [V0.B16, V1.B16], 32(OUT)
	SUBS   $4, LEFT
	BNE    column
	RET
