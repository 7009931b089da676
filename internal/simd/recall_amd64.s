//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define out     DI // past the last vote
#define in      SI // and the last word
#define at      DX // the word in hand, and its vote, from there
#define kinds   R8
#define names   R9
#define index   R10
#define script  R11
#define roles   R12
#define buckets R13
#define size    R14 // of those
#define byRole  R15

// PRECEDES takes 1 from BX if the number in AX is below a kind's first.
#define PRECEDES(kind) \
	CMPL AX, (VoteIndex_firsts+4*kind)(index); \
	SBBL $0, BX

// What each role adds to the census: a bit for a name, above a byte for each role.
DATA roleCounts<>+0(SB)/8, $1
DATA roleCounts<>+8(SB)/8, $(1<<8)
DATA roleCounts<>+16(SB)/8, $(1<<16|1<<63)
DATA roleCounts<>+24(SB)/8, $(1<<24)
GLOBL roleCounts<>(SB), RODATA|NOPTR, $32

// func recall(votes *[160]Vote, words []word, x *Indexes, weights *[4]int16, c *Census)
TEXT ·recall(SB), NOSPLIT, $0-56
	IF_PORTABLE(·recallPortable)
	MOVQ     votes+0(FP), out
	MOVQ     words_base+8(FP), in
	MOVQ     words_len+16(FP), at
	XORL     roles, roles
	XORL     kinds, kinds
	XORL     names, names
	SHLQ     $4, at
	JZ       done
	MOVBLZX  word_Script(in), script
	ADDQ     at, out
	ADDQ     at, in
	NEGQ     at
	VPCMPEQD X2, X2, X2
	VPSLLD   $18, X2, X3             // the bits of a fingerprint
	MOVQ     weights+40(FP), byRole

indexed:
	MOVQ x+32(FP), index
	MOVQ (index)(script*8), index
	MOVQ VoteIndex_buckets(index), buckets
	MOVQ (VoteIndex_buckets+8)(index), size

word:
	CMPB  word_Script(in)(at*1), script
	JNE   otherScript
	MOVL  (word_Code+4)(in)(at*1), AX
	IMULQ size, AX
	SHRQ  $32, AX
	ANDQ  $-const_BucketBytes, AX

	VPBROADCASTD word_Code(in)(at*1), X0
	VPAND        X3, X0, X0
	VPXOR        16(buckets)(AX*1), X0, X1
	VPXOR        (buckets)(AX*1), X0, X0
	VPADDD       X2, X0, X0
	VPADDD       X2, X1, X1
	VPMINUD      X1, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPMINUD      X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPMINUD      X1, X0, X0
	VMOVD        X0, AX

	MOVL $const_Unread, BX
	PRECEDES(const_Long)
	PRECEDES(const_Short)
	PRECEDES(const_Unread)
	SUBL  VoteIndex_firsts(index)(BX*4), AX
	MOVL  VoteIndex_sizes(index)(BX*4), CX
	IMULL CX, AX
	ADDQ  VoteIndex_votes(index)(BX*8), AX
	MOVQ  AX, Vote_gains(out)(at*1)
	MOVL  BX, Vote_Kind(out)(at*1)
	BTSL  BX, kinds

	// A wide table's full vote has lines between its ends. Any branch on the kind would mispredict.
	PREFETCHT0 (AX)
	PREFETCHT0 -1(AX)(CX*1)
	CMPL       (VoteIndex_sizes+4*const_Full)(index), $const_lineBytes
	JBE        fetched
	SHRL       $2, CX
	ADDQ       CX, AX
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(CX*1)
	PREFETCHT0 (AX)(CX*2)

fetched:
	MOVBLZX word_Role(in)(at*1), CX
	MOVWLZX (byRole)(CX*2), AX
	MOVL    AX, Vote_Weight(out)(at*1) // and a part of 0
	LEAQ    roleCounts<>(SB), AX
	MOVQ    (AX)(CX*8), AX
	ADDL    AX, roles
	ADDQ    AX, AX
	ADCQ    names, names

	ADDQ $word__size, at
	JNZ  word

done:
	MOVQ c+48(FP), DI
	MOVQ names, Census_Names(DI)
	MOVL roles, Census_Roles(DI)
	MOVW kinds, Census_Kinds(DI) // and Mixed
	RET

otherScript:
	MOVBLZX word_Script(in)(at*1), script
	ORL     $(1<<8), kinds
	JMP     indexed
