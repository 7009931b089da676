//go:build !purego

#include "textflag.h"

// majority_tree.h says what each of these holds.
#define PLANE0 Z0
#define PLANE1 Z1
#define PLANE2 Z2
#define PLANE3 Z3
#define PLANE4 Z4
#define PLANE5 Z5
#define PLANE6 Z6
#define PLANE7 Z7
#define UNITS  Z8
#define TA     Z9
#define TB     Z10
#define TC     Z11
#define TD     Z12
#define TE     Z13
#define HEAD   Z14
#define SPARE  Z15

#define COLUMN 64
#define MOVE   VMOVDQU64
#define VAND   VPANDQ
#define VOR    VPORQ

// Truth tables for VPTERNLOGQ z, y, x, which writes to x.
#define XOR3     $0x96
#define CARRY    $0xd4 // x if x = y, else not z
#define IF_Y     $0xb8 // y ? z : x
#define IF_Y_NOT $0x74 // y ? not z : x

#define XOR(a, v)        VPXORQ a, v, v
#define PICK(mask, a, v) VPTERNLOGQ IF_Y, a, mask, v
#define HALF(sum, a)     XOR(a, sum); VPANDNQ a, sum, a
#define FULL(sum, a, b)  VPTERNLOGQ XOR3, b, a, sum; VPTERNLOGQ CARRY, sum, b, a

#include "majority_amd64.h"
#include "majority_tree.h"

#define TERNARY_TRIGRAM(v, i, p, q, r) \
	CHAR(i+2, r);      \
	FETCH(2, p, HEAD); \
	FETCH(1, q, v);    \
	VPTERNLOGQ XOR3, PERMUTED(0, r), HEAD, v

// TWO_PAIRS updates UNITS once for two pairs, which halves the chain of
// instructions that must wait for each other.
#define TWO_PAIRS(a, b, i, p, q, r, s) \
	BIGRAM(a, i+1, p, q, r);             \
	FETCH(2, p, HEAD);                   \
	BIGRAM(b, i+2, q, r, s);             \
	FETCH(2, q, SPARE);                  \
	PICK(HEAD, UNITS, a);                \
	VPTERNLOGQ XOR3, SPARE, HEAD, UNITS; \
	VPTERNLOGQ IF_Y_NOT, UNITS, SPARE, b

// func countBigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countBigramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH1)
#define LEAF(v, i, p, q, r) BIGRAM(v, i, p, q, r)
#include "majority_count.h"

// func countTrigramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countTrigramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) TERNARY_TRIGRAM(v, i, p, q, r)
#include "majority_count.h"

// func countAnyGramsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countAnyGramsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PRIME NOP
#define LEAF(v, i, p, q, r) ANYGRAM(v, i, p, q, r)
#include "majority_count.h"

// func countPairsAVX512(planes *uint64, width int, table *uint64, text *uint32, n, option int)
TEXT ·countPairsAVX512(SB), NOSPLIT, $0-48
	ARGUMENTS
#define PAIRED
#define PRIME CHAR(0, CH0); CHAR(1, CH1)
#define LEAF(v, i, p, q, r) PAIR(v, i, p, q, r)
#define LEAVES(a, b, i, p, q, r, s) TWO_PAIRS(a, b, i, p, q, r, s)
#include "majority_count.h"

// func addPlanesAVX512(total, run []uint64, width int)
TEXT ·addPlanesAVX512(SB), NOSPLIT, $0-56
	ADD_PLANES

// func exceedsAVX512(dst, planes, ties []uint64, limit int)
TEXT ·exceedsAVX512(SB), NOSPLIT, $0-80
	EXCEEDS
