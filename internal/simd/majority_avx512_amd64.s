//go:build !purego

#include "textflag.h"

// With ternary logic the arithmetic is so cheap that loads set the pace. So a
// column here is two blocks, each value a pair of registers: the high block of
// one n-gram reuses what the low block of the one before it loaded, and a
// trigram costs two loads a block, not three.
#define LOW(low, high)  low
#define HIGH(low, high) high

// majority_tree.h says what each of these holds.
#define PLANE0(half) half(Z0, Z1)
#define PLANE1(half) half(Z2, Z3)
#define PLANE2(half) half(Z4, Z5)
#define PLANE3(half) half(Z6, Z7)
#define PLANE4(half) half(Z8, Z9)
#define PLANE5(half) half(Z10, Z11)
#define PLANE6(half) half(Z12, Z13)
#define PLANE7(half) half(Z14, Z15)
#define UNITS(half)  half(Z16, Z17)
#define TA(half)     half(Z18, Z19)
#define TB(half)     half(Z20, Z21)
#define TC(half)     half(Z22, Z23)
#define TD(half)     half(Z24, Z25)
#define TE(half)     half(Z26, Z27)
#define HEAD(half)   half(Z28, Z29)
#define U            Z28 // HEAD's registers, when they are used apart
#define V            Z29
#define KEPT_P       Z30 // the low block of character p, permuted once
#define KEPT_Q       Z31 // the low block of character q
#define KEPT_PQ      Z30 // for trigrams alone, the two bound together

#define COLUMN 128
#define READ_INSTRUCTIONS 2

// Truth tables for VPTERNLOGQ z, y, x, which writes to x.
#define XOR3     $0x96
#define CARRY    $0xd4 // x if x = y, else not z
#define IF_Y     $0xb8 // y ? z : x
#define IF_Y_NOT $0x74 // y ? not z : x

#define BINARY(op, a, b, v)     op a(LOW), b(LOW), v(LOW); op a(HIGH), b(HIGH), v(HIGH)
#define TERNARY(table, z, y, x) VPTERNLOGQ table, z(LOW), y(LOW), x(LOW); VPTERNLOGQ table, z(HIGH), y(HIGH), x(HIGH)
#define WITH(op, at, base, v)   op (at)base, v(LOW), v(LOW); op (at+64)base, v(HIGH), v(HIGH)

#define READ(at, base, v)     VMOVDQU64 (at)base, v(LOW); VMOVDQU64 (at+64)base, v(HIGH)
#define WRITE(v, base)        VMOVDQU64 v(LOW), base; VMOVDQU64 v(HIGH), (64)base
#define READ_XOR(at, base, v) WITH(VPXORQ, at, base, v)
#define READ_AND(at, base, v) WITH(VPANDQ, at, base, v)
#define READ_OR(at, base, v)  WITH(VPORQ, at, base, v)
#define WRITE_AT(at, base, v) WRITE(v, base)
#define EACH_PART(op, base)   op(0, base, TA)
#define XOR(a, v)             BINARY(VPXORQ, a, v, v)
#define ADD_HEAD(v)           TERNARY(IF_Y, UNITS, HEAD, v); XOR(HEAD, UNITS)
#define HALF(sum, a)          XOR(a, sum); BINARY(VPANDNQ, a, sum, a)
#define FULL(sum, a, b)       TERNARY(XOR3, b, a, sum); TERNARY(CARRY, sum, b, a)

#include "majority_amd64.h"
#include "majority_tree.h"

#define GROUP(a)           SIXTEEN(a); HALF(PLANE4, a)
#define ODD_SIXTEEN(label) NOP

// BLOCK(0, ch) is the column's low block of a character. Permuting k times
// brings BLOCK(-k, ch) there, and BLOCK(1-k, ch) to the high block.
#define BLOCK(j, ch)  (64*(j))(TABLE)(ch*8)
#define GET(j, ch, z) VMOVDQU64 BLOCK(j, ch), z
#define KEEP(p, q)    GET(-1, p, KEPT_P); GET(0, q, KEPT_Q)

// TWO_CHARS fetches two characters' places with one load.
#define TWO_CHARS(i, r, s) MOVQ (4*(i))(CURSOR), s; MOVL s, r; SHRQ $32, s

#define TWO_BIGRAMS(a, b, i, q, r, s) \
	TWO_CHARS(i+1, r, s);                \
	GET(0, r, V);                        \
	VPXORQ BLOCK(1, r), KEPT_Q, a(HIGH); \
	VPXORQ BLOCK(-1, q), V, a(LOW);      \
	GET(0, s, KEPT_Q);                   \
	VPXORQ BLOCK(1, s), V, b(HIGH);      \
	VPXORQ BLOCK(-1, r), KEPT_Q, b(LOW)

// A bigram's low block ends one trigram's low block and begins the next's high.
#define LOW_BIGRAM(p, q, z) GET(-1, p, z); VPXORQ BLOCK(0, q), z, z

#define TWO_TRIGRAMS(a, b, i, p, q, r, s) \
	TWO_CHARS(i+2, r, s);                 \
	LOW_BIGRAM(q, r, U);                  \
	VPXORQ BLOCK(1, r), KEPT_PQ, a(HIGH); \
	VPXORQ BLOCK(-2, p), U, a(LOW);       \
	LOW_BIGRAM(r, s, KEPT_PQ);            \
	VPXORQ BLOCK(1, s), U, b(HIGH);       \
	VPXORQ BLOCK(-2, q), KEPT_PQ, b(LOW)

// CARRIES turns the bigrams a and b into the carries that PAIR describes, given
// their trigrams' heads. It updates units once for the two.
#define CARRIES(units, headA, headB, a, b) \
	VPTERNLOGQ IF_Y, units, headA, a;     \
	VPTERNLOGQ XOR3, headB, headA, units; \
	VPTERNLOGQ IF_Y_NOT, units, headB, b

#define TWO_PAIRS(a, b, i, p, q, r, s) \
	TWO_CHARS(i+2, r, s);                              \
	GET(-1, q, U);                                     \
	GET(0, r, V);                                      \
	VPXORQ BLOCK(1, r), KEPT_Q, a(HIGH);               \
	VPXORQ BLOCK(1, s), V, b(HIGH);                    \
	VPXORQ U, V, a(LOW);                               \
	CARRIES(UNITS(HIGH), KEPT_P, U, a(HIGH), b(HIGH)); \
	KEEP(r, s);                                        \
	GET(-2, p, U);                                     \
	GET(-2, q, V);                                     \
	VPXORQ KEPT_P, KEPT_Q, b(LOW);                     \
	CARRIES(UNITS(LOW), U, V, a(LOW), b(LOW))

#define STEP 4

// func countBigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countBigramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH1); GET(0, CH1, KEPT_Q)
#define LEAF(v, i, p, q, r) BIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) TWO_BIGRAMS(a, b, i, q, r, s)
#include "majority_count.h"

// func countTrigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countTrigramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME TWO_CHARS(0, CH0, CH1); LOW_BIGRAM(CH0, CH1, KEPT_PQ)
#define LEAF(v, i, p, q, r) TRIGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) TWO_TRIGRAMS(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countAnyGramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countAnyGramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) ANYGRAM(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countPairsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countPairsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PAIRED
#define PRIME TWO_CHARS(0, CH0, CH1); KEEP(CH0, CH1)
#define LEAF(v, i, p, q, r) PAIR(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) TWO_PAIRS(a, b, i, p, q, r, s)
#include "majority_count.h"

// From here the cursor walks slice headers, and TABLE is an offset into each slice.
#undef STEP
#define STEP 24

// func countVectorsAVX512(planes *uint64, width, table int, text *[]uint64, n, option int)
TEXT ·countVectorsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) VECTOR(v, i)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func countBoundAVX512(planes *uint64, width, table int, text *[]uint64, n int, option *[]uint64)
TEXT ·countBoundAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
	FIND_PARTNERS
#define PRIME NOP
#define LEAF(v, i, p, q, r) BOUND(v, i)
#define LEAVES(a, b, i, p, q, r, s) LEAF_BY_LEAF(a, b, i, p, q, r, s)
#include "majority_count.h"

// func addPlanesAVX512(total, run []uint64, width int)
TEXT ·addPlanesAVX512(SB), NOSPLIT, $0-56
	ADD_PLANES

// func exceedsAVX512(dst, planes []uint64, limit int)
TEXT ·exceedsAVX512(SB), NOSPLIT, $0-56
	EXCEEDS

// func majorityOfThreeAVX512(dst, a, b, c []uint64)
TEXT ·majorityOfThreeAVX512(SB), NOSPLIT, $0-96
	MAJORITY_OF_THREE
