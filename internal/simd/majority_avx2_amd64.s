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
#define HEAD   Y14
#define SPARE  Y15

#define COLUMN 32
#define READ_INSTRUCTIONS 1

#define READ(at, base, v)     VMOVDQU (at)base, v
#define WRITE(v, base)        VMOVDQU v, base
#define READ_XOR(at, base, v) VPXOR (at)base, v, v
#define READ_AND(base, v)     VPAND base, v, v
#define READ_OR(base, v)      VPOR base, v, v

#define XOR(a, v)        VPXOR a, v, v
#define PICK(mask, a, v) VPAND a, mask, SPARE; VPANDN v, mask, v; VPOR SPARE, v, v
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
