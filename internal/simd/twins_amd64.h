// Without ternary logic a full adder is five instructions, and two are eight if
// they take and give each two bits as a twin: one of them, x, and their XOR, u
// (Demenkov, Kojevnikov, Kulikov and Yaroslavtsev's MDFA). FIRST adds a twin to
// sum, and leaves in x its carry XOR the new sum. SECOND takes that as held, adds
// another twin, and leaves the twin of both carries in x and held.
#define FIRST(sum, x, u) VPXOR sum, x, x; VPOR u, x, x; VPXOR u, sum, sum
#define SECOND(sum, held, x, u) VPXOR sum, x, x; VPANDN x, u, x; VPXOR x, held, held; VPXOR sum, x, x; VPXOR u, sum, sum

// LAST adds a twin to sum, and leaves the plain carry in x.
#define LAST(sum, x, u) FIRST(sum, x, u); VPXOR sum, x, x
