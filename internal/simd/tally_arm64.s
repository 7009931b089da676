//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

#define tally  R0
#define totals R1
#define width  R2
#define window R3 // one vote before the first, so that where a vote ends leads to its start
#define at     R4 // where the vote in hand ends
#define vote   R5
#define gains  R6
#define weight R7
#define leader R8
#define own    R9

// EACH starts a loop over the votes of a kind, and NEXT ends it.
#define EACH(kind, loop, after) \
	MOVWU (Tally_lists+4*kind)(tally), at; \
	CBZ   at, after;                       \
loop:                                      \
	ADD   at, window, vote;                \
	MOVD  Vote_gains(vote), gains;         \
	MOVHU Vote_Weight(vote), weight

#define NEXT(loop, after) \
	MOVHU Vote_next(vote), at; \
	CBNZ  at, loop;            \
after:

// ADD_PAIRS adds four pairs.
#define ADD_PAIRS(offset) \
	MOVD offset(gains), R10;                          \
	AND  $(const_MaxGain*const_eachPair), R10, R11;   \
	MUL  weight, R11;                                 \
	ADD_PAIR(0);                                      \
	ADD_PAIR(16);                                     \
	ADD_PAIR(32);                                     \
	ADD_PAIR(48)

#define ADD_PAIR(shift) \
	UBFX  $(shift+const_GainBits), R10, $(16-const_GainBits), R12; \
	MOVHU (totals)(R12<<1), R13;                                   \
	ADD   R11>>shift, R13;                                         \
	MOVH  R13, (totals)(R12<<1)

// ADD_OWN adds the vote's weight if any lane of V0, which is pairs less the least
// pair that is the leader's own, is within the range of its own.
#define ADD_OWN \
	VUMINV V0.H8, V0;                           \
	VMOV V0.H[0], R10;                        \
	CMP  $(const_MaxGain-const_OwnGain), R10; \
	CSEL LS, weight, ZR, weight;              \
	ADD  weight, own

// func Count(t *Tally, start *int16, votes []Vote, part int)
TEXT ·Count(SB), NOSPLIT, $0-48
	IF_PORTABLE(·countPortable)
	MOVD t+0(FP), tally
	LDP  Tally_Totals(tally), (totals, width)
	MOVD votes_base+16(FP), window
	SUB  $Vote__size, window

	MOVD start+8(FP), R10
	MOVD totals, R11
	MOVD width, R12

copy:
	VLD1.P 32(R10), [V0.H8, V1.H8]
	VST1.P [V0.H8, V1.H8], 32(R11)
	SUBS   $const_Lanes, R12
	BGT    copy

	// Sort the votes into lists. R14 has the sums of their weights.
	ADD  $Tally_lists, tally, R15
	STP  (ZR, ZR), (R15)
	MOVD $·kindSums(SB), R19
	MOVD $0, R14
	MOVD part+40(FP), R20
	MOVD votes_len+24(FP), at
	LSL  $4, at
	CBZ  at, sorted

sort:
	ADD   at, window, vote
	MOVHU Vote_Part(vote), R10
	CMP   R10, R20
	BNE   skip
	MOVHU Vote_Kind(vote), R10
	MOVHU Vote_Weight(vote), weight
	MOVD  (R19)(R10<<3), R11
	MADD  R11, R14, weight, R14
	AND   $3, R10
	MOVWU (R15)(R10<<2), R11
	MOVW  at, (R15)(R10<<2)
	MOVH  R11, Vote_next(vote)

skip:
	SUBS $Vote__size, at
	BNE  sort

sorted:
	MOVD R14, Tally_Weights(tally)

	EACH(const_Full, addFull, addedFull)
	VDUP weight, V3.B16
	MOVD totals, R11
	MOVD width, R12

addLanes:
	VLD1   (R11), [V0.H8, V1.H8]
	VLD1.P 16(gains), [V2.B16]
	VUMLAL V3.B8, V2.B8, V0.H8
	VUMLAL2 V3.B16, V2.B16, V1.H8
	VST1.P [V0.H8, V1.H8], 32(R11)
	SUBS   $const_Lanes, R12
	BGT    addLanes
	NEXT(addFull, addedFull)

	EACH(const_Long, addLong, addedLong)
	ADD_PAIRS(0)
	ADD_PAIRS(8)
	ADD_PAIRS(16)
	NEXT(addLong, addedLong)

	EACH(const_Short, addShort, addedShort)
	ADD_PAIRS(0)
	NEXT(addShort, addedShort)

	// Each lane keeps its highest total in V0, that total's column in V2, and its next highest in V1.
	SPREAD($0x8000, V0.H8)
	SPREAD($8, V4.H8)
	VMOVQ $0x0003000200010000, $0x0007000600050004, V3
	VMOV  V0.B16, V1.B16
	VMOV  V3.B16, V2.B16

compare:
	VLD1.P 16(totals), [V5.H8]
	VCMGT V0.H8, V5.H8, V6.H8
	VBIT   V6.B16, V3.B16, V2.B16
	VSMIN V5.H8, V0.H8, V6.H8
	VSMAX V5.H8, V0.H8, V0.H8
	VSMAX V6.H8, V1.H8, V1.H8
	VADD   V4.H8, V3.H8, V3.H8
	SUBS   $8, width
	BGT    compare

	// The leader is the lowest column among the lanes that have the highest total.
	VSMAXV V0.H8, V5
	VMOV V5.H[0], R10
	MOVH R10, Tally_Top(tally)
	VDUP V5.H[0], V5.H8
	VCMGT V0.H8, V5.H8, V6.H8
	VORR V2.B16, V6.B16, V6.B16
	VUMINV V6.H8, V6
	VMOV V6.H[0], leader
	MOVD leader, Tally_Leader(tally)

	// That lane offers its next highest total, and the others their highest.
	VDUP  V6.H[0], V6.H8
	VCMEQ V2.H8, V6.H8, V6.H8
	VBIT  V6.B16, V1.B16, V0.B16
	VSMAXV V0.H8, V0
	VMOV  V0.H[0], R10
	MOVH  R10, Tally_Second(tally)

	MOVD  $0, own
	EACH(const_Full, ownFull, ownedFull)
	MOVBU (gains)(leader), R10
	CMP   $const_OwnGain, R10
	CSEL  HS, weight, ZR, weight
	ADD   weight, own
	NEXT(ownFull, ownedFull)

	LSL  $const_GainBits, leader
	ADD  $const_OwnGain, leader
	VDUP leader, V1.H8
	EACH(const_Long, ownLong, ownedLong)
	FMOVQ (gains), F0
	FMOVD 16(gains), F2
	VSUB  V1.H8, V0.H8, V0.H8
	VSUB  V1.H8, V2.H8, V2.H8
	VUMIN V2.H8, V0.H8, V0.H8
	ADD_OWN
	NEXT(ownLong, ownedLong)

	EACH(const_Short, ownShort, ownedShort)
	FMOVD (gains), F0
	VSUB  V1.H8, V0.H8, V0.H8
	ADD_OWN
	NEXT(ownShort, ownedShort)

	MOVH own, (Tally_Weights+Weights_Own)(tally)
	RET
