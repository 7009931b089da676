// The adder tree that every instruction set shares: see majority.go for the
// method, and majority_count.h for the loop around it.
//
// An instruction set's file names these registers:
//
//	PLANE0-PLANE7  the counts of one column, a register's width of the vectors
//	UNITS          the plane below those, when bigrams and trigrams are paired
//	TA-TE          carries on their way up the tree
//	HEAD           the part of a trigram before its last bigram
//	CH0-CH3        the last few characters' places in the table
//
// and defines these operations:
//
//	CHAR(i, ch)        ch = the place of the i-th character from the cursor
//	FETCH(k, ch, v)    v = this column of ch's vector, permuted k times
//	BIND(k, ch, v)     v ^= the same
//	FULL(sum, a, b)    add a and b to sum, leaving the carry in a; b is lost
//	HALF(sum, a)       add a to sum, leaving the carry in a
//	ADD_HEAD(v)        v = UNITS wherever HEAD is set, and UNITS ^= HEAD; HEAD is lost
//	XOR(a, v)          v ^= a
//	ANYGRAM            the leaf for any order, which needs a loop
//	GROUP(a)           add 16 or 32 leaves, leaving in a the carry out of PLANE4
//	                   and the cursor at the last 16
//	ODD_SIXTEEN(label) if groups are of 32, add the 16 leaves that may be left over
//	VECTOR(v, i)       v = this column of the i-th slice from the cursor
//	PARTNER(v, i)      v ^= the same from a second list, OPTION bytes further on

// A leaf macro makes the tree's i-th input from the cursor in v. It finds the
// two characters before the newest in p and q, and loads the newest into r.
#define BIGRAM(v, i, p, q, r) \
	CHAR(i+1, r);   \
	FETCH(1, q, v); \
	BIND(0, r, v)

#define TRIGRAM(v, i, p, q, r) \
	BIGRAM(v, i+1, p, q, r); \
	BIND(2, p, v)

// PAIR adds a trigram and its last bigram to UNITS, and gives the carry.
#define PAIR(v, i, p, q, r) \
	BIGRAM(v, i+1, p, q, r); \
	FETCH(2, p, HEAD);       \
	ADD_HEAD(v)

#define BOUND(v, i) VECTOR(v, i); PARTNER(v, i)

#define LEAF_BY_LEAF(a, b, i, p, q, r, s) LEAF(a, i, p, q, r); LEAF(b, i+1, q, r, s)

// Each of these adds that many leaves, from the i-th, and leaves in a the carry
// out of the highest plane that it touches.
#define TWO(a, b, i, p, q, r, s) \
	LEAVES(a, b, i, p, q, r, s); \
	FULL(PLANE0, a, b)

#define FOUR(a, b, c, i) \
	TWO(a, b, i, CH0, CH1, CH2, CH3);   \
	TWO(b, c, i+2, CH2, CH3, CH0, CH1); \
	FULL(PLANE1, a, b)

#define EIGHT(a, b, c, d, i) \
	FOUR(a, b, c, i);   \
	FOUR(b, c, d, i+4); \
	FULL(PLANE2, a, b)

#define SIXTEEN(a) \
	EIGHT(a, TB, TC, TD, 0);  \
	EIGHT(TB, TC, TD, TE, 8); \
	FULL(PLANE3, a, TB)

// AVX2 has the same tree over twins, which twins_amd64.h explains. It needs:
//
//	TWIN_OF_TWO(x, u, i, p, q, r, s)  make the twin of the i-th leaf and the next
//	ADD_FIRST, ADD_SECOND             FIRST and SECOND, for the kernel's registers
//
// Each of these adds that many leaves, and leaves a twin of carries in x and u.
#define TWIN_OF_FOUR(x, u, i) \
	TWIN_OF_TWO(u, TE, i, CH0, CH1, CH2, CH3);   \
	ADD_FIRST(PLANE0, u, TE);                    \
	TWIN_OF_TWO(x, TE, i+2, CH2, CH3, CH0, CH1); \
	ADD_SECOND(PLANE0, u, x, TE)

#define TWIN_OF_EIGHT(x, u, i) \
	TWIN_OF_FOUR(u, TD, i);   \
	ADD_FIRST(PLANE1, u, TD); \
	TWIN_OF_FOUR(x, TD, i+4); \
	ADD_SECOND(PLANE1, u, x, TD)

#define TWIN_OF_SIXTEEN(x, u) \
	TWIN_OF_EIGHT(u, TC, 0);  \
	ADD_FIRST(PLANE2, u, TC); \
	TWIN_OF_EIGHT(x, TC, 8);  \
	ADD_SECOND(PLANE2, u, x, TC)
