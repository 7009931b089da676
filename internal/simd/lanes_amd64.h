// WORD32 defines a constant for VPBROADCASTD, which is quicker from memory than
// from a register. On a short text, setting up is much of the work.
#define WORD32(name, value) \
	DATA  name<>(SB)/4, $value; \
	GLOBL name<>(SB), RODATA|NOPTR, $4

// FIRST sets mask to its lowest min(n, limit) bits, for a limit of at most 64. It uses AX.
#define FIRST(n, limit, mask) \
	MOVL    $limit, AX; \
	CMPQ    n, AX;      \
	CMOVQLT n, AX;      \
	MOVQ    $-1, mask;  \
	BZHIQ   AX, mask, mask
