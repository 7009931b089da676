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

// Each of these adds that many leaves, and leaves a twin of carries in x and u.
#define TWIN_OF_TWO(x, u, i, p, q, r, s) LEAVES(x, u, i, p, q, r, s); XOR(x, u)

#define TWIN_OF_FOUR(x, u, i) \
	TWIN_OF_TWO(u, TE, i, CH0, CH1, CH2, CH3);   \
	FIRST(PLANE0, u, TE);                        \
	TWIN_OF_TWO(x, TE, i+2, CH2, CH3, CH0, CH1); \
	SECOND(PLANE0, u, x, TE)

#define TWIN_OF_EIGHT(x, u, i) \
	TWIN_OF_FOUR(u, TD, i);   \
	FIRST(PLANE1, u, TD);     \
	TWIN_OF_FOUR(x, TD, i+4); \
	SECOND(PLANE1, u, x, TD)

#define TWIN_OF_SIXTEEN(x, u, i) \
	TWIN_OF_EIGHT(u, TC, i);   \
	FIRST(PLANE2, u, TC);      \
	TWIN_OF_EIGHT(x, TC, i+8); \
	SECOND(PLANE2, u, x, TC)

#define ODD_SIXTEEN(label) \
	UNLESS_BIT(4, label);           \
	TWIN_OF_SIXTEEN(PLANE4, TB, 0); \
	LAST(PLANE3, PLANE4, TB);       \
	ADVANCE(16)

#define GROUP(a) \
	TWIN_OF_SIXTEEN(TF, TB, 0); \
	FIRST(PLANE3, TF, TB);      \
	ADVANCE(16);                \
	TWIN_OF_SIXTEEN(a, TB, 0);  \
	SECOND(PLANE3, TF, a, TB);  \
	LAST(PLANE4, a, TF)

#include "majority_kernels.h"

#undef STEP
#define STEP 4

// Two trigrams in a row share a bigram: it ends the first, and permuted it begins
// the second. So each block of it is bound once, and saved for the next block.
// OPTION points at this column's half of the saved blocks, less 8 times TEXT0.
#define SAVED(i) (32*(i))(OPTION)(CURSOR*8)

#define TWO_TRIGRAMS(a, b, i, p, q, r, s) \
	BIGRAM(a, i+1, p, q, r); \
	CHAR(i+3, s);            \
	VMOVDQU SAVED(i), b;     \
	VMOVDQU a, SAVED(i);     \
	BIND(2, p, a);           \
	BIND(0, s, b)

#undef NEXT_COLUMN
#define NEXT_COLUMN(label) XORQ $COLUMN, OPTION; ADVANCE_COLUMN(label)

// func countTrigramsSIMD(planes *uint64, width int, table *uint64, text *uint32, n int, option *uint64)
TEXT ·countTrigramsSIMD(SB), NOSPLIT, $0-48
	IF_AVX512(·countTrigramsAVX512)
	ARGUMENTS
	FIND_END
	LEAQ (TEXT0*8), CH0
	SUBQ CH0, OPTION
	ADDQ $COLUMN, OPTION // so that either half is inside the buffer

	// Save the bigrams' block before the first, for the twos that count from the end.
	MOVQ OPTION, OUT
	XORQ $COLUMN, OUT
	LEAQ -8(END), CURSOR
	JMP  check

save:
	CHAR(1, CH1); CHAR(2, CH2)
	FETCH(2, CH1, TA); BIND(1, CH2, TA)
	READ(-96, (TABLE)(CH1*8), TB); READ_XOR(-32, (TABLE)(CH2*8), TB)
	VMOVDQU TA, SAVED(0)
	VMOVDQU TB, (OUT)(CURSOR*8)
	SUBQ    $8, CURSOR

check:
	CMPQ CURSOR, TEXT0
	JAE  save

#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) TRIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) TWO_TRIGRAMS(a, b, i, p, q, r, s)
#include "majority_count.h"

#undef NEXT_COLUMN
#define NEXT_COLUMN(label) ADVANCE_COLUMN(label)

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
