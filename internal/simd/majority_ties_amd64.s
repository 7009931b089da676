//go:build !purego

#include "textflag.h"
#include "go_asm.h"

#define DST      DI
#define WORDS    CX
#define ABOVE    SI
#define AT_LEAST BX
#define AT       AX
#define STATE    Y10 // the keys of four words, and later the generator's states for them
#define STEP     Y11 // from those to the next four
#define SALT     Y12
#define HASH     Y13
#define ZEROS    Y14

DATA tieSteps<>+0(SB)/8, $(1*const_tieStep)
DATA tieSteps<>+8(SB)/8, $(2*const_tieStep)
DATA tieSteps<>+16(SB)/8, $(3*const_tieStep)
DATA tieSteps<>+24(SB)/8, $(4*const_tieStep)
DATA tieSteps<>+32(SB)/8, $const_tieSalt
GLOBL tieSteps<>(SB), RODATA|NOPTR, $40

// FOLD sets Y0 to the folded products of a and b, by long multiplication of their
// halves. Y0 is the lowest partial product, Y3 and Y4 the middle ones with what
// carries into each, and Y2 the highest.
#define FOLD(a, b) \
	VPSHUFD  $0xf5, a, Y2;         \
	VPSHUFD  $0xf5, b, Y5;         \
	VPMULUDQ a, b, Y0;             \
	VPMULUDQ a, Y5, Y3;            \
	VPMULUDQ Y2, b, Y4;            \
	VPMULUDQ Y2, Y5, Y2;           \
	VPSRLQ   $32, Y0, Y5;          \
	VPADDQ   Y5, Y3, Y3;           \
	VPBLENDD $0xaa, ZEROS, Y3, Y5; \
	VPADDQ   Y5, Y4, Y4;           \
	VPSRLQ   $32, Y3, Y3;          \
	VPADDQ   Y3, Y2, Y2;           \
	VPSRLQ   $32, Y4, Y5;          \
	VPADDQ   Y5, Y2, Y2;           \
	VPSLLQ   $32, Y4, Y4;          \
	VPBLENDD $0xaa, Y4, Y0, Y0;    \
	VPXOR    Y2, Y0, Y0

#define NEXT_FOUR(label) VPADDQ STEP, STATE, STATE; ADDQ $4, AT; CMPQ AT, WORDS; JB label

// func drawTiesSIMD(dst, above, atLeast []uint64)
TEXT ·drawTiesSIMD(SB), NOSPLIT, $0-72
	MOVQ         dst_base+0(FP), DST
	MOVQ         dst_len+8(FP), WORDS
	MOVQ         above_base+24(FP), ABOVE
	MOVQ         atLeast_base+48(FP), AT_LEAST
	VMOVDQU      tieSteps<>+0(SB), STATE
	VPBROADCASTQ tieSteps<>+24(SB), STEP
	VPBROADCASTQ tieSteps<>+32(SB), SALT
	VPXOR        HASH, HASH, HASH
	VPXOR        ZEROS, ZEROS, ZEROS
	XORL         AT, AT

absorb:
	VPXOR  (ABOVE)(AT*8), STATE, Y6
	VPXOR  (AT_LEAST)(AT*8), SALT, Y7
	FOLD(Y6, Y7)
	VPADDQ Y0, HASH, HASH
	NEXT_FOUR(absorb)

	// Give every lane the sum of the four.
	VPERMQ  $0x4e, HASH, Y0
	VPADDQ  Y0, HASH, HASH
	VPSHUFD $0x4e, HASH, Y0
	VPADDQ  Y0, HASH, HASH
	VPADDQ  tieSteps<>+0(SB), HASH, STATE
	XORL    AT, AT

draw:
	VPXOR   SALT, STATE, Y7
	FOLD(STATE, Y7)
	VPAND   (AT_LEAST)(AT*8), Y0, Y0
	VPOR    (ABOVE)(AT*8), Y0, Y0
	VMOVDQU Y0, (DST)(AT*8)
	NEXT_FOUR(draw)
	VZEROUPPER
	RET
