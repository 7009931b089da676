//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

#define out     R0
#define next    R1 // word
#define left    R2
#define all     R3 // indexes
#define index   R4
#define script  R5
#define number  R6
#define kind    R7
#define byRole  R8
#define roles   R9
#define kinds   R10
#define scripts R11
#define first   R12 // script
#define one     R13
#define names   R21

// REACHES adds 1 to kind unless the number is below the first of a kind.
#define REACHES(which) \
	MOVWU (VoteIndex_firsts+4*which)(index), R14; \
	CMP   R14, number;                            \
	CINC  HS, kind, kind

// func recall(votes *[160]Vote, words []word, x *Indexes, weights *[4]int16, c *Census)
TEXT ·recall(SB), NOSPLIT, $0-56
	IF_PORTABLE(·recallPortable)
	MOVD  votes+0(FP), out
	MOVD  words_base+8(FP), next
	MOVD  words_len+16(FP), left
	MOVD  x+32(FP), all
	MOVD  weights+40(FP), byRole
	MOVD  $0, roles
	MOVD  $0, kinds
	MOVD  $0, scripts
	MOVD  $0, names
	CBZ   left, done
	MOVBU word_Script(next), first
	MOVD  $1, one
	VDUP  one, V3.S4

word:
	MOVBU word_Script(next), script
	MOVD  (all)(script<<3), index
	MOVD  word_Code(next), R14
	LDP   VoteIndex_buckets(index), (R15, R19)
	LSR   $32, R14, R20
	MUL   R19, R20
	LSR   $37, R20
	ADD   R20<<5, R15

	BIC   $const_MaxValue, R14
	VDUP  R14, V2.S4
	VLD1  (R15), [V0.S4, V1.S4]
	VEOR  V2.B16, V0.B16, V0.B16
	VEOR  V2.B16, V1.B16, V1.B16
	VSUB  V3.S4, V0.S4, V0.S4
	VSUB  V3.S4, V1.S4, V1.S4
	VUMIN V1.S4, V0.S4, V0.S4
	VUMINV V0.S4, V0
	VMOV  V0.S[0], number

	MOVD  $const_Full, kind
	REACHES(const_Long)
	REACHES(const_Short)
	REACHES(const_Unread)
	ADD   kind<<2, index, R14
	ADD   kind<<3, index, R15
	MOVWU VoteIndex_firsts(R14), R19
	MOVWU VoteIndex_sizes(R14), R14
	MOVD  VoteIndex_votes(R15), R15
	SUB   R19, number
	MADD  R14, R15, number, R15
	MOVD  R15, Vote_gains(out)

	// A wide table's full vote has lines between its ends. Any branch on the kind would mispredict.
	ADD   R14, R15, R19
	SUB   $1, R19
	PRFM  (R15), PLDL1KEEP
	PRFM  (R19), PLDL1KEEP
	MOVWU (VoteIndex_sizes+4*const_Full)(index), R19
	CMP   $const_lineBytes, R19
	BLS   fetched
	ADD   R14>>2, R15
	PRFM  (R15), PLDL1KEEP
	ADD   R14>>2, R15
	PRFM  (R15), PLDL1KEEP
	ADD   R14>>2, R15
	PRFM  (R15), PLDL1KEEP

fetched:
	MOVBU word_Role(next), R14
	MOVHU (byRole)(R14<<1), R15
	STPW  (R15, kind), Vote_Weight(out) // and a part of 0
	LSL   $1, names
	CMP   $const_Capitalised, R14
	CINC  EQ, names, names
	LSL   $3, R14
	LSL   R14, one, R14
	ADD   R14, roles
	LSL   kind, one, R14
	ORR   R14, kinds
	EOR   first, script
	ORR   script, scripts

	ADD  $Vote__size, out
	ADD  $word__size, next
	SUB  $1, left
	CBNZ left, word

done:
	MOVD c+48(FP), out
	MOVW roles, Census_Roles(out)
	MOVB kinds, Census_Kinds(out)
	MOVD names, Census_Names(out)
	CMP  $0, scripts
	CSET NE, scripts
	MOVB scripts, Census_Mixed(out)
	RET
