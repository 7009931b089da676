//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"
#include "twins_amd64.h"

// The AVX2 kernel for trigrams takes two columns at a time, as majority.go explains.
// Each value is thus a pair of registers.
#define LOW(low, high)  low
#define HIGH(low, high) high

// majority_tree.h says what each of these holds.
#define PLANE0(column) column(Y0, Y1)
#define PLANE1(column) column(Y2, Y3)
#define PLANE2(column) column(Y4, Y5)
#define TA(column)     column(Y6, Y7)
#define TB(column)     column(Y8, Y9)
#define TC(column)     column(Y10, Y11)
#define TD(column)     column(Y12, Y13)
#define TE(column)     column(Y14, Y15)

// No registers are left for the upper planes, which change seldom and are counted
// where they lie. OUT points at the first of them, and OPTION at the second.
#define PLANE3 (OUT)
#define PLANE4 (OPTION)
#define PLANE5 (OUT)(STRIDE*2)
#define PLANE6 (OPTION)(STRIDE*2)
#define PLANE7 (OUT)(STRIDE*4)
#define HELD   (PLANES) // a carry waits here, until the lowest plane is stored

#define BOTH(op, a, b, v)  op a(LOW), b(LOW), v(LOW); op a(HIGH), b(HIGH), v(HIGH)
#define XOR(a, v)          BOTH(VPXOR, a, v, v)
#define HALF(sum, a)       XOR(a, sum); BOTH(VPANDN, a, sum, a)
#define LOAD(at, v)        VMOVDQU at, v(LOW); VMOVDQU (64)at, v(HIGH)
#define WRITE(v, at)       VMOVDQU v(LOW), at; VMOVDQU v(HIGH), (64)at
#define XOR_WITH(at, a, v) VPXOR at, a(LOW), v(LOW); VPXOR (64)at, a(HIGH), v(HIGH)

#define ADD_FIRST(sum, x, u) FIRST(sum(LOW), x(LOW), u(LOW)); FIRST(sum(HIGH), x(HIGH), u(HIGH))
#define ADD_LAST(sum, x, u)  LAST(sum(LOW), x(LOW), u(LOW)); LAST(sum(HIGH), x(HIGH), u(HIGH))
#define ADD_SECOND(sum, held, x, u) \
	SECOND(sum(LOW), held(LOW), x(LOW), u(LOW)); \
	SECOND(sum(HIGH), held(HIGH), x(HIGH), u(HIGH))

// CARRY adds a to an upper plane, and leaves the carry in a.
#define CARRY(plane, a) XOR_WITH(plane, a, TE); WRITE(TE, plane); BOTH(VPANDN, a, TE, a)

#include "majority_amd64.h"
#include "majority_tree.h"

#define STEP  4
#define PRIME CHAR(0, CH0); CHAR(1, CH1); CHAR(2, CH2)

// ITEM is the low column of ch's vector, permuted k times. The high column is the
// same, permuted once less.
#define ITEM(k, ch) (-64*(k))(TABLE)(ch*8)

// TRIGRAM_AT makes one column of the trigram in CH0 to CH2, permuted k times.
#define TRIGRAM_AT(k, v) VMOVDQU ITEM(k+2, CH0), v; VPXOR ITEM(k+1, CH1), v, v; VPXOR ITEM(k, CH2), v, v

// LEAF makes the trigram pqr in the low column, and qrs in the high.
#define LEAF(v, i, p, q, r, s) \
	CHAR(i+3, s);                         \
	VMOVDQU ITEM(1, q), v(HIGH);          \
	VPXOR   ITEM(0, r), v(HIGH), v(HIGH); \
	VPXOR   ITEM(2, p), v(HIGH), v(LOW);  \
	VPXOR   ITEM(-1, s), v(HIGH), v(HIGH)

#define TWIN_OF_TWO(x, u, i, p, q, r, s) LEAF(x, i, p, q, r, s); LEAF(u, i+1, q, r, s, p); XOR(x, u)

// func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countTrigramsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countTrigramsAVX512)
	ARGUMENTS
	DECQ COUNT // the leaves: one trigram of each column is left out of them
	FIND_END

columns:
	LEAQ (PLANES)(STRIDE*4), OPTION
	MOVQ OPTION, OUT
	SUBQ STRIDE, OUT
	ZERO(PLANE1); ZERO(PLANE2)
	WRITE(PLANE1, PLANE3); WRITE(PLANE1, PLANE4); WRITE(PLANE1, PLANE5)
	WRITE(PLANE1, PLANE6); WRITE(PLANE1, PLANE7)

	// Start with the last trigram in the low column, and the first in the high.
	MOVQ END, CURSOR
	PRIME
	TRIGRAM_AT(0, PLANE0(LOW))
	MOVQ TEXT0, CURSOR
	PRIME
	TRIGRAM_AT(-1, PLANE0(HIGH))

	// The leaves that do not fill a group come first, fewest first: the last carry
	// of each lot then lands in a plane that is still empty.
	UNLESS_BIT(0, two)
	LEAF(PLANE1, 0, CH0, CH1, CH2, CH3)
	HALF(PLANE0, PLANE1)
	ADVANCE(1)
	PRIME

two:
	UNLESS_BIT(1, four)
	TWIN_OF_TWO(PLANE2, TB, 0, CH0, CH1, CH2, CH3)
	ADD_LAST(PLANE0, PLANE2, TB)
	HALF(PLANE1, PLANE2)
	ADVANCE(2)
	PRIME

four:
	UNLESS_BIT(2, eight)
	TWIN_OF_FOUR(TA, TB, 0)
	ADD_LAST(PLANE1, TA, TB)
	HALF(PLANE2, TA)
	WRITE(TA, PLANE3)
	ADVANCE(4)

eight:
	UNLESS_BIT(3, sixteen)
	TWIN_OF_EIGHT(TA, TB, 0)
	ADD_LAST(PLANE2, TA, TB)
	CARRY(PLANE3, TA)
	WRITE(TA, PLANE4)
	ADVANCE(8)

sixteen:
	UNLESS_BIT(4, groups)
	TWIN_OF_SIXTEEN(TA, TB)
	LOAD(PLANE3, TC)
	ADD_LAST(TC, TA, TB)
	WRITE(TC, PLANE3)
	CARRY(PLANE4, TA)
	WRITE(TA, PLANE5)
	ADVANCE(16)

groups:
	IF_AT_END(store)

group:
	TWIN_OF_SIXTEEN(TA, TB)
	LOAD(PLANE3, TC)
	ADD_FIRST(TC, TA, TB)
	WRITE(TC, PLANE3)
	WRITE(TA, HELD)
	ADVANCE(16)
	TWIN_OF_SIXTEEN(TA, TB)
	LOAD(PLANE3, TC)
	LOAD(HELD, TD)
	ADD_SECOND(TC, TD, TA, TB)
	WRITE(TC, PLANE3)
	LOAD(PLANE4, TC)
	ADD_LAST(TC, TA, TD)
	WRITE(TC, PLANE4)
	CARRY(PLANE5, TA)
	CARRY(PLANE6, TA)
	XOR_WITH(PLANE7, TA, TA)
	WRITE(TA, PLANE7)
	ADVANCE(16)
	UNLESS_AT_END(group)

store:
	WRITE(PLANE0, (PLANES))
	WRITE(PLANE1, (PLANES)(STRIDE*1))
	WRITE(PLANE2, (PLANES)(STRIDE*2))

	// Go on to the second halves of these two blocks, or else to the next two.
	MOVL    $32, CH0
	MOVL    $96, CH1
	TESTQ   CH0, LEFT
	CMOVQNE CH1, CH0
	ADDQ    CH0, PLANES
	ADDQ    CH0, TABLE
	SUBQ    CH0, LEFT
	JNZ     columns
	FINISH
