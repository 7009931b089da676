//go:build !purego

#include "textflag.h"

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

// func countBigramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countBigramsAVX2(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH1)
#define LEAF(v, i, p, q, r) BIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countTrigramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countTrigramsAVX2(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) TRIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countAnyGramsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countAnyGramsAVX2(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) ANYGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countPairsAVX2(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countPairsAVX2(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PAIRED
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) PAIR(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func addPlanesAVX2(total, run []uint64, width int)
TEXT ·addPlanesAVX2(SB), NOSPLIT, $0-56
	ADD_PLANES

// func exceedsAVX2(dst, planes, ties []uint64, limit int)
TEXT ·exceedsAVX2(SB), NOSPLIT, $0-80
	EXCEEDS
