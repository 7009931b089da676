// The counting kernels in which AVX2 and NEON differ only by their macros.

#define STEP 4

// func countBigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countBigramsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countBigramsAVX512)
	ARGUMENTS
#define PRIME CHAR(0, CH1)
#define LEAF(v, i, p, q, r) BIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countAnyGramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countAnyGramsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countAnyGramsAVX512)
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) ANYGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countPairsSIMD(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countPairsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countPairsAVX512)
	ARGUMENTS
#define PAIRED
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) PAIR(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// From here the cursor walks slice headers, and TABLE is an offset into each slice.
#undef STEP
#define STEP 24

// func countVectorsSIMD(planes *uint64, width, table int, text *[]uint64, n, option int)
TEXT ·countVectorsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countVectorsAVX512)
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) VECTOR(v, i)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countBoundSIMD(planes *uint64, width, table int, text *[]uint64, n int, option *[]uint64)
TEXT ·countBoundSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countBoundAVX512)
	ARGUMENTS
	FIND_PARTNERS
#define PRIME NOP
#define LEAF(v, i, p, q, r) BOUND(v, i)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"
