//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

#define grams      R0
#define spelling   R1
#define items      R2
#define count      R3 // of characters, and later of those from the block in hand on
#define next       R4 // byte
#define end        R5
#define letter     R6
#define last       R7
#define beforeLast R8
#define stretched  R9
#define rows       R10
#define out        R11 // the next row
#define orders     R12

// EMIT appends the rows of the four bound spans in V0, or of the first R13 of them. R19 is 4.
#define EMIT \
	VMUL V8.S4, V0.S4, V1.S4;              \
	VAND  V9.B16, V1.B16, V1.B16; \
	VUMULL V10.S2, V1.S2, V2.D2;           \
	VUMULL2 V10.S4, V1.S4, V3.D2;          \
	VUZP2 V3.S4, V2.S4, V1.S4;    \
	VST1  [V1.S4], (out);         \
	CMP   R19, R13;               \
	CSEL  GT, R19, R13, R13;      \
	BIC   R13->63, R13;           \
	ADD   R13<<2, out

// func bindWord(dst *Grams, word []byte, s *Spelling)
TEXT ·bindWord(SB), NOSPLIT, $0-40
	IF_PORTABLE(·bindWordPortable)
	MOVD dst+0(FP), grams
	MOVD s+32(FP), spelling
	MOVD Grams_items(grams), items
	MOVD word_base+8(FP), next
	MOVD word_len+16(FP), end
	ADD  next, end
	MOVD $0x20, letter                 // a space
	MOVD $0, last
	MOVD $0, stretched
	MOVD $0, count
	B    store

	// A folded word is valid UTF-8. Each tail shifts in six bits, above which the head's leading ones fall off.
character:
	MOVBU.P 1(next), letter
	TBZ     $7, letter, decoded
	MOVD    letter, R13
	MOVD    $0x40, R14

tail:
	MOVBU.P 1(next), R15
	AND     $0x3F, R15
	ORR     letter<<6, R15, letter
	LSL     $5, R14
	LSL     $1, R13
	TBNZ    $6, R13, tail
	SUB     $1, R14
	AND     R14, letter

decoded:
	CMP   letter, last
	CCMP  EQ, letter, beforeLast, $0
	CSINC NE, stretched, ZR, stretched

store:
	MOVW letter, (items)(count<<2)
	ADD  $1, count
	MOVD last, beforeLast
	MOVD letter, last
	CMP  end, next
	BLO  character
	MOVD $0x20, letter
	MOVW letter, (items)(count<<2)
	ADD  $1, count
	MOVB stretched, Grams_Stretched(grams)

	SPREAD((Spelling_Recipe+Recipe_Seed)(spelling), V8.S4)
	SPREAD($const_itemMul1, V9.S4)
	SPREAD($const_itemMul2, V10.S4)
	MOVD items, R13
	MOVD count, R14

item:
	VLD1   (R13), [V0.S4]
	VADD   V8.S4, V0.S4, V0.S4
	VMUL V9.S4, V0.S4, V0.S4
	VUSHR  $15, V0.S4, V1.S4
	VEOR   V1.B16, V0.B16, V0.B16
	VMUL V10.S4, V0.S4, V0.S4
	VUSHR  $13, V0.S4, V1.S4
	VEOR   V1.B16, V0.B16, V0.B16
	VST1.P [V0.S4], 16(R13)
	SUBS   $4, R14
	BGT    item

	SPREAD($const_GramMul, V8.S4)
	SPREAD(Spelling_SlotMask(spelling), V9.S4)
	SPREAD(Spelling_Dim(spelling), V10.S4)
	MOVD Grams_Rows(grams), rows
	MOVD rows, out
	MOVD $4, R19

	// A block is the spans that start at four characters.
block:
	MOVWU (Spelling_Recipe+Recipe_Orders)(spelling), orders
	TBZ   $0, orders, longer
	FMOVQ 4(items), F0
	SUB   $2, count, R13
	EMIT

longer:
	VLD1 (items), [V0.S4]
	MOVD $0, R14          // the order, less one

order:
	ADD  $1, R14
	LSR  $1, orders
	CBZ  orders, bound
	VSHL $const_BindStep, V0.S4, V1.S4
	VSRI $(32-const_BindStep), V0.S4, V1.S4
	ADD  R14<<2, items, R13
	VLD1 (R13), [V0.S4]
	VEOR V1.B16, V0.B16, V0.B16
	TBZ  $0, orders, order
	SUB  R14, count, R13
	EMIT
	B    order

bound:
	ADD $16, items
	SUB $4, count
	CMP $1, count
	BGT block

	SUB  rows, out
	LSR  $2, out
	MOVD out, (Grams_Rows+8)(grams)
	CBZ  out, done
	MOVD Spelling_Table(spelling), R14
	MOVD Spelling_Width(spelling), R15

	// It takes both ends of a row, since an embedded table is not aligned to cache lines.
fetch:
	MOVWU.P 4(rows), R13
	MADD    R15, R14, R13, R13
	PRFM    (R13), PLDL1KEEP
	ADD     R15, R13
	SUB     $1, R13
	PRFM    (R13), PLDL1KEEP
	SUB     $1, out
	CBNZ    out, fetch

done:
	RET
