//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// majority_tree.h says what each of these holds.
#define PLANE0 Y0
#define PLANE1 Y1
#define PLANE2 Y2
#define PLANE3 Y3
#define PLANE4 Y4
#define PLANE5 Y5
#define PLANE6 Y6
#define PLANE7 Y7
#define UNITS  Y8
#define TA     Y9
#define TB     Y10
#define TC     Y11
#define TD     Y12
#define TE     Y13
#define TF     Y14
#define HEAD   Y15 // the same as SPARE, which no leaf needs
#define SPARE  Y15

#define COLUMN 32
#define READ_INSTRUCTIONS 1

#define READ(at, base, v)     VMOVDQU (at)base, v
#define WRITE(v, base)        VMOVDQU v, base
#define READ_XOR(at, base, v) VPXOR (at)base, v, v
#define READ_AND(at, base, v) VPAND (at)base, v, v
#define READ_OR(at, base, v)  VPOR (at)base, v, v
#define WRITE_AT(at, base, v) VMOVDQU v, (at)base
#define EACH_PART(op, base)   op(0, base, TA); op(32, base, TB); op(64, base, TC); op(96, base, TD)

#define XOR(a, v)        VPXOR a, v, v
#define ADD_HEAD(v)      VPANDN v, HEAD, v; HALF(UNITS, HEAD); VPOR HEAD, v, v
#define HALF(sum, a)     XOR(a, sum); VPANDN a, sum, a

// The carry is the old sum where a and b differ, and a where they agree.
#define FULL(sum, a, b) \
	XOR(a, b);            \
	VPAND  sum, b, SPARE; \
	XOR(b, sum);          \
	VPANDN a, b, a;       \
	VPOR   SPARE, a, a

#include "majority_amd64.h"
#include "majority_tree.h"
#include "twins_amd64.h"

#define TWIN_OF_TWO(x, u, i, p, q, r, s) LEAVES(x, u, i, p, q, r, s); XOR(x, u)
#define ADD_FIRST(sum, x, u)             FIRST(sum, x, u)
#define ADD_SECOND(sum, held, x, u)      SECOND(sum, held, x, u)

#define ODD_SIXTEEN(label) \
	UNLESS_BIT(4, label);        \
	TWIN_OF_SIXTEEN(PLANE4, TB); \
	LAST(PLANE3, PLANE4, TB);    \
	ADVANCE(16)

#define GROUP(a) \
	TWIN_OF_SIXTEEN(TF, TB);   \
	FIRST(PLANE3, TF, TB);     \
	ADVANCE(16);               \
	TWIN_OF_SIXTEEN(a, TB);    \
	SECOND(PLANE3, TF, a, TB); \
	LAST(PLANE4, a, TF)

#include "majority_kernels.h"

// func addPlanesSIMD(total, run []uint64, width int)
TEXT ·addPlanesSIMD(SB), NOSPLIT, $0-56
	IF_AVX512(·addPlanesAVX512)
	ADD_PLANES

// func exceedsSIMD(dst, planes []uint64, limit int)
TEXT ·exceedsSIMD(SB), NOSPLIT, $0-56
	IF_AVX512(·exceedsAVX512)
	EXCEEDS

// func majorityOfThreeSIMD(dst, a, b, c []uint64)
TEXT ·majorityOfThreeSIMD(SB), NOSPLIT, $0-96
	IF_AVX512(·majorityOfThreeAVX512)
	MAJORITY_OF_THREE
