//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// NEON has no wide multiplication to match UMULH, so these loops are scalar. They
// load and store two words at a time.

#define DST      R0
#define LEFT     R1 // words still to do
#define ABOVE    R2
#define AT_LEAST R3
#define STEP     R4
#define SALT     R5
#define KEY      R6
#define HASH     R7

#define REWIND \
	MOVD dst_len+8(FP), LEFT;     \
	MOVD above_base+24(FP), ABOVE; \
	MOVD atLeast_base+48(FP), AT_LEAST

#define LOAD_TWO LDP.P 16(ABOVE), (R8, R9); LDP.P 16(AT_LEAST), (R10, R11)

// FOLD sets b to the folded product of a and b.
#define FOLD(a, b) UMULH a, b, R13; MUL a, b; EOR R13, b

#define ABSORB(above, atLeast) \
	ADD STEP, KEY;        \
	EOR KEY, above;       \
	EOR SALT, atLeast;    \
	FOLD(above, atLeast); \
	ADD atLeast, HASH

// DRAW leaves the result in above.
#define DRAW(above, atLeast) \
	ADD STEP, HASH;      \
	EOR SALT, HASH, R12; \
	FOLD(HASH, R12);     \
	AND atLeast, R12;    \
	ORR R12, above

// func drawTiesSIMD(dst, above, atLeast []uint64)
TEXT ·drawTiesSIMD(SB), NOSPLIT, $0-72
	MOVD dst_base+0(FP), DST
	MOVD $const_tieStep, STEP
	MOVD $const_tieSalt, SALT
	MOVD ZR, KEY
	MOVD ZR, HASH
	REWIND

absorb:
	LOAD_TWO
	ABSORB(R8, R10)
	ABSORB(R9, R11)
	SUBS $2, LEFT
	BNE  absorb
	REWIND

draw:
	LOAD_TWO
	DRAW(R8, R10)
	DRAW(R9, R11)
	STP.P (R8, R9), 16(DST)
	SUBS  $2, LEFT
	BNE   draw
	RET
