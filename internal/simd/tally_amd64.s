//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define tally  DI
#define totals R8
#define width  R9
#define window R10 // one vote before the first, so that where a vote ends leads to its start
#define at     R11 // where the vote in hand ends
#define gains  SI
#define weight R12
#define leader R13

// EACH starts a loop over the votes of a kind, and NEXT ends it.
#define EACH(kind, loop, after) \
	MOVL  (Tally_lists+4*kind)(tally), at; \
	TESTL at, at;                          \
	JZ    after;                           \
loop:                                      \
	MOVQ  Vote_gains(window)(at*1), gains

#define NEXT(loop, after) \
	MOVWLZX Vote_next(window)(at*1), at; \
	TESTL   at, at;                      \
	JNZ     loop;                        \
after:

// ADD_PAIRS adds four pairs. R14 masks their gains, and R15 their columns once doubled.
#define ADD_PAIRS(offset) \
	MOVQ    offset(gains), AX;          \
	RORXQ   $(const_GainBits-1), AX, BX; \
	ANDQ    R14, AX;                    \
	ANDQ    R15, BX;                    \
	IMULQ   weight, AX;                 \
	ADD_PAIR;                           \
	ADD_PAIR;                           \
	ADD_PAIR;                           \
	ADDW    AX, (totals)(BX*1)

#define ADD_PAIR \
	MOVWLZX BX, CX;             \
	ADDW    AX, (totals)(CX*1); \
	SHRQ    $16, AX;            \
	SHRQ    $16, BX

// HIGHEST sets every 16-bit lane of y to the highest of them. The instruction
// finds an unsigned minimum, so the order is reversed by X15, which is 0x7FFF.
#define HIGHEST(x, y) \
	VEXTRACTI128 $1, y, X14; \
	VPMAXSW      X14, x, x;  \
	VPXOR        X15, x, x;  \
	VPHMINPOSUW  x, x;       \
	VPXOR        X15, x, x;  \
	VPBROADCASTW x, y

// ADD_OWN adds the vote's weight to the lanes of X3 where X0, which is pairs less
// the least pair that is the leader's own, is no more than X2.
#define ADD_OWN \
	VPMINUW      X2, X0, X4;                     \
	VPCMPEQW     X4, X0, X0;                     \
	VPBROADCASTW Vote_Weight(window)(at*1), X4;  \
	VPAND        X4, X0, X0;                     \
	VPADDW       X0, X3, X3

// SHORTFALL lowers each lane of Y0 and Y1 to how far a pair is below its column's
// highest. That is over MaxGain, unless the pair is for that column.
#define SHORTFALL(pair) \
	VPBROADCASTW (2*pair)(BX), Y2; \
	VPSUBW       Y2, Y12, Y3;      \
	VPSUBW       Y2, Y13, Y2;      \
	VPMINUW      Y3, Y0, Y0;       \
	VPMINUW      Y2, Y1, Y1

// ADD_GAINS adds a vote's gains for half of a narrow table: its full ones, and those that fall short.
#define ADD_GAINS(full, shortfall, sum, own) \
	VPMOVZXBW full, Y2;                \
	VPSUBUSW  shortfall, Y14, Y3;      \
	VPOR      Y3, Y2, Y2;              \
	VPCMPGTW  Y15, Y2, Y3;             \
	VPMULLW   Y4, Y2, Y2;              \
	VPAND     Y4, Y3, Y3;              \
	VPADDW    Y2, sum, sum;            \
	VPADDW    Y3, own, own

DATA columns<>+0(SB)/8, $0x0003000200010000
DATA columns<>+8(SB)/8, $0x0007000600050004
DATA columns<>+16(SB)/8, $0x000B000A00090008
DATA columns<>+24(SB)/8, $0x000F000E000D000C
GLOBL columns<>(SB), RODATA|NOPTR, $32

// The highest pair of each of the first columns.
#define HIGHEST_PAIRS(first) $((((first)*const_eachPair+0x0003000200010000)<<const_GainBits)+const_MaxGain*const_eachPair)
DATA highestPairs<>+0(SB)/8, HIGHEST_PAIRS(0)
DATA highestPairs<>+8(SB)/8, HIGHEST_PAIRS(4)
DATA highestPairs<>+16(SB)/8, HIGHEST_PAIRS(8)
DATA highestPairs<>+24(SB)/8, HIGHEST_PAIRS(12)
DATA highestPairs<>+32(SB)/8, HIGHEST_PAIRS(16)
DATA highestPairs<>+40(SB)/8, HIGHEST_PAIRS(20)
DATA highestPairs<>+48(SB)/8, HIGHEST_PAIRS(24)
DATA highestPairs<>+56(SB)/8, HIGHEST_PAIRS(28)
GLOBL highestPairs<>(SB), RODATA|NOPTR, $64

GLOBL noGains<>(SB), RODATA|NOPTR, $32

DATA lanes<>+0(SB)/2, $const_Lanes
DATA lanes<>+2(SB)/2, $(const_MaxGain-const_OwnGain)
DATA lanes<>+4(SB)/2, $const_MaxGain
DATA lanes<>+6(SB)/2, $(const_OwnGain-1)
GLOBL lanes<>(SB), RODATA|NOPTR, $8

// func Count(t *Tally, start *int16, votes []Vote, part int)
TEXT ·Count(SB), NOSPLIT, $0-48
	IF_PORTABLE(·countPortable)
	MOVQ t+0(FP), tally
	MOVQ Tally_Totals(tally), totals
	MOVQ (Tally_Totals+8)(tally), width
	MOVQ votes_base+16(FP), window
	SUBQ $Vote__size, window

	// R15 has the sums of the weights.
	LEAQ ·kindSums(SB), R14
	XORL R15, R15
	MOVQ part+40(FP), DX
	MOVQ votes_len+24(FP), at
	CMPQ width, $(2*const_Lanes)
	JBE  narrow

	// Sort the votes into lists.
	VPXOR   X0, X0, X0
	VMOVDQU X0, Tally_lists(tally)
	SHLL    $4, at
	JZ      sorted

sort:
	CMPW    DX, Vote_Part(window)(at*1)
	JNE     skip
	MOVWLZX Vote_Kind(window)(at*1), AX
	MOVWLZX Vote_Weight(window)(at*1), BX
	IMULQ   (R14)(AX*8), BX
	ADDQ    BX, R15
	ANDL    $3, AX
	MOVL    Tally_lists(tally)(AX*4), BX
	MOVL    at, Tally_lists(tally)(AX*4)
	MOVW    BX, Vote_next(window)(at*1)

skip:
	SUBL $Vote__size, at
	JNZ  sort

sorted:
	MOVQ  R15, Tally_Weights(tally)
	MOVQ  start+8(FP), R14                        // where the totals are so far
	MOVL  (Tally_lists+4*const_Full)(tally), at
	TESTL at, at
	JZ    noFull

	// Full votes are added two at a time, since two weighted gains still fit a byte.
	// One that is left over is paired with itself, at no weight.
addFull:
	MOVQ         Vote_gains(window)(at*1), gains
	VPBROADCASTW Vote_Weight(window)(at*1), X4
	MOVWLZX      Vote_next(window)(at*1), at
	MOVQ         gains, BX
	VPXOR        X5, X5, X5
	TESTL        at, at
	JZ           paired
	MOVQ         Vote_gains(window)(at*1), BX
	VPBROADCASTW Vote_Weight(window)(at*1), X5
	MOVWLZX      Vote_next(window)(at*1), at

paired:
	LEAQ -const_Lanes(width), AX

addLanes:
	VPMULLW   (gains)(AX*1), X4, X0
	VPMULLW   (BX)(AX*1), X5, X1
	VPADDB    X1, X0, X0
	VPMOVZXBW X0, Y0
	VPADDW    (R14)(AX*2), Y0, Y0
	VMOVDQU   Y0, (totals)(AX*2)
	SUBQ      $const_Lanes, AX
	JGE       addLanes
	MOVQ      totals, R14
	TESTL     at, at
	JNZ       addFull
	JMP       addedFull

noFull:
	LEAQ -const_Lanes(width), AX

copy:
	VMOVDQU (R14)(AX*2), Y0
	VMOVDQU Y0, (totals)(AX*2)
	SUBQ    $const_Lanes, AX
	JGE     copy

addedFull:
	MOVQ $(const_MaxGain*const_eachPair), R14
	MOVQ $((const_MaxColumns-1)*2*const_eachPair), R15
	EACH(const_Long, addLong, addedLong)
	MOVWLZX Vote_Weight(window)(at*1), weight
	ADD_PAIRS(0)
	ADD_PAIRS(8)
	ADD_PAIRS(16)
	NEXT(addLong, addedLong)

	EACH(const_Short, addShort, addedShort)
	MOVWLZX Vote_Weight(window)(at*1), weight
	ADD_PAIRS(0)
	NEXT(addShort, addedShort)

added:
	// Each lane keeps its highest total in Y0, that total's column in Y2, and its next highest in Y1.
	VPCMPEQW     Y1, Y1, Y1
	VPSRLW       $1, Y1, Y15
	VPSLLW       $15, Y1, Y1
	VMOVDQU      (totals), Y0
	VMOVDQU      columns<>(SB), Y2
	VMOVDQA      Y2, Y3
	VPBROADCASTW lanes<>+0(SB), Y4
	MOVL         $const_Lanes, AX
	CMPQ         AX, width
	JAE          compared

compare:
	VPADDW   Y4, Y3, Y3
	VMOVDQU  (totals)(AX*2), Y5
	VPCMPGTW Y0, Y5, Y6
	VPAND    Y3, Y6, Y6
	VPMAXSW  Y6, Y2, Y2
	VPMINSW  Y5, Y0, Y6
	VPMAXSW  Y5, Y0, Y0
	VPMAXSW  Y6, Y1, Y1
	ADDQ     $const_Lanes, AX
	CMPQ     AX, width
	JB       compare

compared:
	// The leader is the lowest column among the lanes that have the highest total.
	VMOVDQA      Y0, Y5
	HIGHEST(X5, Y5)
	VPEXTRW      $0, X5, Tally_Top(tally)
	VPCMPGTW     Y0, Y5, Y6
	VPOR         Y2, Y6, Y6
	VEXTRACTI128 $1, Y6, X7
	VPMINUW      X7, X6, X6
	VPHMINPOSUW  X6, X6
	VPEXTRW      $0, X6, leader
	VPBROADCASTW X6, Y6
	MOVQ         leader, Tally_Leader(tally)

	// That lane offers its next highest total, and the others their highest.
	VPCMPEQW  Y2, Y6, Y7
	VPBLENDVB Y7, Y1, Y0, Y0
	HIGHEST(X0, Y0)
	VPEXTRW   $0, X0, Tally_Second(tally)

	CMPQ width, $(2*const_Lanes)
	JBE  ownNarrow

	// DX sums the weights of the full votes that are the leader's own.
	XORL DX, DX
	EACH(const_Full, ownFull, ownedFull)
	CMPB (gains)(leader*1), $const_OwnGain
	SBBL AX, AX
	ANDNL Vote_Weight(window)(at*1), AX, AX
	ADDL AX, DX
	NEXT(ownFull, ownedFull)

	VPSLLW       $const_GainBits, X6, X1
	VPCMPEQW     X2, X2, X2
	VPSUBW       X2, X1, X1
	VPSUBW       X2, X1, X1
	VPBROADCASTW lanes<>+2(SB), X2
	VPXOR        X3, X3, X3
	EACH(const_Long, ownLong, ownedLong)
	VMOVDQU (gains), X0
	VMOVQ   16(gains), X4
	VPSUBW  X1, X0, X0
	VPSUBW  X1, X4, X4
	VPMINUW X4, X0, X0
	ADD_OWN
	NEXT(ownLong, ownedLong)

	EACH(const_Short, ownShort, ownedShort)
	VMOVQ  (gains), X0
	VPSUBW X1, X0, X0
	ADD_OWN
	NEXT(ownShort, ownedShort)

	VPSHUFD $0x4E, X3, X0
	VPADDW  X0, X3, X3
	VMOVQ   X3, AX
	MOVQ    $const_eachPair, BX
	IMULQ   BX, AX
	SHRQ    $48, AX
	ADDL    AX, DX
	MOVW    DX, (Tally_Weights+Weights_Own)(tally)
	VZEROUPPER
	RET

	// A table of one or two vectors stays in Y8 and Y9, and the weight that is each
	// column's own in Y10 and Y11. One loop takes every vote as both full and short,
	// so it needs no lists and no branch on that. CX is where the last vector starts.
narrow:
	LEAQ         -const_Lanes(width), CX
	MOVQ         start+8(FP), AX
	VMOVDQU      (AX), Y8
	VMOVDQU      (AX)(CX*2), Y9
	VPXOR        X10, X10, X10
	VPXOR        X11, X11, X11
	LEAQ         highestPairs<>(SB), AX
	VMOVDQU      (AX), Y12
	VMOVDQU      (AX)(CX*2), Y13
	VPBROADCASTW lanes<>+4(SB), Y14
	VPBROADCASTW lanes<>+6(SB), Y15
	LEAQ         noGains<>(SB), R13
	SHLL         $4, at
	JZ           narrowAdded

narrowVote:
	CMPW         DX, Vote_Part(window)(at*1)
	JNE          narrowNext
	MOVWLZX      Vote_Kind(window)(at*1), AX
	MOVWLZX      Vote_Weight(window)(at*1), weight
	VPBROADCASTW Vote_Weight(window)(at*1), Y4
	IMULQ        (R14)(AX*8), weight
	ADDQ         weight, R15
	MOVQ         Vote_gains(window)(at*1), gains
	MOVQ         gains, BX
	CMPL         AX, $const_Long
	JEQ          narrowLong
	CMPL         AX, $const_Short
	CMOVQNE      R13, BX
	VPBROADCASTW (BX), Y2
	VPSUBW       Y2, Y12, Y0
	VPSUBW       Y2, Y13, Y1

narrowPairs:
	SHORTFALL(1); SHORTFALL(2); SHORTFALL(3)
	TESTL   $3, AX
	CMOVQNE R13, gains
	ADD_GAINS((gains), Y0, Y8, Y10)
	ADD_GAINS((gains)(CX*1), Y1, Y9, Y11)

narrowNext:
	SUBL $Vote__size, at
	JNZ  narrowVote

narrowAdded:
	MOVQ    R15, Tally_Weights(tally)
	VMOVDQU Y8, (totals)
	VMOVDQU Y9, (totals)(CX*2)
	VMOVDQU Y10, (4*const_Lanes)(totals) // where it has room to spare
	VMOVDQU Y11, (4*const_Lanes)(totals)(CX*2)
	JMP     added

narrowLong:
	VMOVDQA Y14, Y0
	VMOVDQA Y14, Y1
	SHORTFALL(0); SHORTFALL(4); SHORTFALL(5); SHORTFALL(6); SHORTFALL(7)
	SHORTFALL(8); SHORTFALL(9); SHORTFALL(10); SHORTFALL(11)
	JMP narrowPairs

ownNarrow:
	MOVWLZX (4*const_Lanes)(totals)(leader*2), AX
	MOVW    AX, (Tally_Weights+Weights_Own)(tally)
	VZEROUPPER
	RET
