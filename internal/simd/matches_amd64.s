//go:build !purego

#include "textflag.h"

#define MASKS  DI
#define LEFT   CX // masks still to do
#define INPUT  SI
#define WANTED Y0

// func matchesSIMD(masks []uint64, text *byte, c byte)
TEXT ·matchesSIMD(SB), NOSPLIT, $0-33
	MOVQ         masks_base+0(FP), MASKS
	MOVQ         masks_len+8(FP), LEFT
	MOVQ         text+24(FP), INPUT
	VPBROADCASTB c+32(FP), WANTED

mask:
	VPCMPEQB  (INPUT), WANTED, Y1
	VPCMPEQB  32(INPUT), WANTED, Y2
	VPMOVMSKB Y1, AX
	VPMOVMSKB Y2, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	MOVQ      AX, (MASKS)
	ADDQ      $64, INPUT
	ADDQ      $8, MASKS
	DECQ      LEFT
	JNZ       mask
	VZEROUPPER
	RET
