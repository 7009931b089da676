//go:build !purego

#include "textflag.h"

#define MASKS  R0
#define LEFT   R1 // masks still to do
#define INPUT  R2
#define WANTED V16
#define BITS   V17 // each byte's bit in a mask of eight

#define MATCH(v) VCMEQ WANTED.B16, v.B16, v.B16; VAND BITS.B16, v.B16, v.B16

// func matchesSIMD(masks []uint64, text *byte, c byte)
TEXT ·matchesSIMD(SB), NOSPLIT, $0-33
	MOVD  masks_base+0(FP), MASKS
	MOVD  masks_len+8(FP), LEFT
	MOVD  text+24(FP), INPUT
	MOVBU c+32(FP), R3
	VDUP  R3, WANTED.B16
	MOVD  $0x8040201008040201, R3
	VDUP  R3, BITS.D2

mask:
	VLD1.P 64(INPUT), [V0.B16, V1.B16, V2.B16, V3.B16]
	MATCH(V0); MATCH(V1); MATCH(V2); MATCH(V3)

	// Adding neighbours three times over makes one byte of eight.
	VADDP  V1.B16, V0.B16, V0.B16
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V2.B16, V0.B16, V0.B16
	VADDP  V0.B16, V0.B16, V0.B16
	VST1.P [V0.D1], 8(MASKS)
	SUBS   $1, LEFT
	BNE    mask
	RET
