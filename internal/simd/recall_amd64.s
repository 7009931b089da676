//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define next   SI // word
#define kinds  R8
#define all    R9 // indexes
#define index  R10
#define script R11

// PRECEDES takes 1 from BX if the number in AX is below a kind's first.
#define PRECEDES(kind) \
	CMPL AX, (VoteIndex_firsts+4*kind)(index); \
	SBBL $0, BX

// func recall(votes *[160]Vote, words []word, x *Indexes, weights *[4]int16, c *Census)
TEXT ·recall(SB), NOSPLIT, $0-56
	IF_PORTABLE(·recallPortable)
	MOVQ     votes+0(FP), DI
	MOVQ     words_base+8(FP), next
	MOVQ     x+32(FP), all
	XORL     R12, R12                // the census of roles
	XORL     R13, R13                // and of scripts
	XORL     kinds, kinds
	CMPQ     words_len+16(FP), $0
	JEQ      done
	MOVBLZX  word_Script(next), R14
	VPCMPEQD X2, X2, X2
	VPSLLD   $18, X2, X3             // the bits of a fingerprint
	MOVQ     weights+40(FP), R15

word:
	MOVBLZX word_Script(next), script
	MOVQ    (all)(script*8), index
	MOVL    (word_Code+4)(next), AX
	IMULQ   (VoteIndex_buckets+8)(index), AX
	SHRQ    $32, AX
	ANDQ    $-const_BucketBytes, AX
	ADDQ    VoteIndex_buckets(index), AX

	VPBROADCASTD word_Code(next), X0
	VPAND        X3, X0, X0
	VPXOR        16(AX), X0, X1
	VPXOR        (AX), X0, X0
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
	MOVQ  AX, Vote_gains(DI)

	// A loop over a full vote's lines would mispredict its end.
	SHRL       $2, CX
	LEAQ       (AX)(CX*1), DX
	PREFETCHT0 (AX)
	PREFETCHT0 (DX)
	PREFETCHT0 (AX)(CX*2)
	PREFETCHT0 (DX)(CX*2)

	MOVBLZX word_Role(next), CX
	MOVWLZX (R15)(CX*2), AX
	MOVL    AX, Vote_Weight(DI) // and a part of 0
	MOVL    BX, Vote_Kind(DI)
	BTSL    BX, kinds
	SHLL    $3, CX
	MOVL    $1, AX
	SHLXL   CX, AX, AX
	ADDL    AX, R12
	XORL    R14, script
	ORL     script, R13

	ADDQ $Vote__size, DI
	ADDQ $word__size, next
	DECQ words_len+16(FP)
	JNZ  word

done:
	MOVQ c+48(FP), DI
	MOVL R12, Census_Roles(DI)
	MOVB kinds, Census_Kinds(DI)
	MOVB R13, Census_Scripts(DI)
	RET
