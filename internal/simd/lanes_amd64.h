// SPLAT sets every 32-bit lane of the 512-bit register z to a constant. It uses AX.
#define SPLAT(value, z) \
	MOVL         $value, AX; \
	VPBROADCASTD AX, z

// SPLAT2 is SPLAT for AVX2; x is the low half of y.
#define SPLAT2(value, x, y) \
	MOVL         $value, AX; \
	VMOVD        AX, x;      \
	VPBROADCASTD x, y

// FIRST sets mask to its lowest min(n, limit) bits, for a limit of at most 64. It uses AX.
#define FIRST(n, limit, mask) \
	MOVL    $limit, AX; \
	CMPQ    n, AX;      \
	CMOVQLT n, AX;      \
	MOVQ    $-1, mask;  \
	BZHIQ   AX, mask, mask
