//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

WORD32(itemMul1, const_itemMul1)
WORD32(itemMul2, const_itemMul2)
WORD32(gramFactor, const_GramMul)
WORD32(k32, 32)
WORD32(k15, 15)
WORD32(k2, 2)
WORD32(blockStep, (16*const_BindStep))
WORD32(bindStep, const_BindStep)

#define src      SI
#define left     CX  // characters, then words, not yet bound
#define out      DI
#define recipe   R8
#define found    R9  // spaces so far
#define atSpace  R10 // working space: the prefix at each space
#define turnAt   R11 // and its position times BindStep
#define history  R12 // a bit for each space in this block (high half) and the last
#define orders   R13
#define prefix   Z0
#define earlier  Z1  // the last block's prefixes
#define reach    Z2  // the longest n-gram that ends in each lane
#define turn     Z3  // each lane's position times BindStep
#define seed     Z16
#define mul1     Z17
#define mul2     Z18
#define gramMul  Z19
#define space    Z20
#define zero     Z21
#define carry    Z22 // how far each lane turns the last block's final prefix
#define above    Z23 // 16 plus the lane
#define below    Z24 // 16 less the lane
#define fifteen  Z25
#define two      Z26
#define stride   Z27
#define valid    K1
#define spaces   K2
#define notFirst K3

// ITEM turns the characters in z into their vectors.
#define ITEM(z) \
	VPADDD  seed, z, z; \
	VPMULLD mul1, z, z; \
	VPSRLD  $15, z, Z5; \
	VPXORD  Z5, z, z;   \
	VPMULLD mul2, z, z; \
	VPSRLD  $13, z, Z5; \
	VPXORD  Z5, z, z

// SCAN binds each lane's prefix to the one that ends n lanes before it.
#define SCAN(n) \
	VALIGND $(16-n), zero, prefix, Z5;         \
	VPROLD  $((n*const_BindStep)&31), Z5, Z5; \
	VPXORD  Z5, prefix, prefix

// PUT writes the lanes of z that are in mask.
#define PUT(z, mask) \
	VPCOMPRESSD z, mask, z; \
	VMOVDQU32   z, (out);   \
	KMOVW       mask, AX;   \
	POPCNTL     AX, AX;     \
	LEAQ        (out)(AX*4), out

// SPANS writes the code of each span from a space to the one n after it. Z4 is
// the vector of a space, and BX is the multiplier.
#define SPANS(n, loop, end) \
	VPBROADCASTD BX, Z7;                       \
	LEAQ         -n(found), left;              \
	XORL         DX, DX;                       \
	TESTQ        left, left;                   \
	JLE          end;                          \
loop:                                          \
	VMOVDQU32    (4*n)(turnAt)(DX*1), Z5;      \
	VPSUBD       (turnAt)(DX*1), Z5, Z5;       \
	VPXORD       (atSpace)(DX*1), Z4, Z6;      \
	VPROLVD      Z5, Z6, Z6;                   \
	VPXORD       (4*n)(atSpace)(DX*1), Z6, Z6; \
	VPMULLD      Z7, Z6, Z6;                   \
	VMOVDQU32    Z6, (out)(DX*1);              \
	ADDQ         $64, DX;                      \
	SUBQ         $16, left;                    \
	JG           loop;                         \
	LEAQ         (-4*n)(out)(found*4), out

// func bindAVX512(dst []uint32, chars []rune, r *Recipe) int
TEXT ·bindAVX512(SB), NOSPLIT, $0-64
	MOVQ         dst_base+0(FP), out
	MOVQ         chars_base+24(FP), src
	MOVQ         chars_len+32(FP), left
	MOVQ         r+48(FP), recipe
	MOVQ         dst_len+8(FP), AX
	LEAQ         (4*const_Slack)(left*4), BX
	LEAQ         (out)(AX*4), turnAt
	SUBQ         BX, turnAt
	MOVQ         turnAt, atSpace
	SUBQ         BX, atSpace
	XORL         found, found
	VPBROADCASTD Recipe_Seed(recipe), seed
	VPBROADCASTD itemMul1<>(SB), mul1
	VPBROADCASTD itemMul2<>(SB), mul2
	VPBROADCASTD gramFactor<>(SB), gramMul
	VPBROADCASTD k32<>(SB), space
	VPBROADCASTD k15<>(SB), fifteen
	VPBROADCASTD k2<>(SB), two
	VPBROADCASTD blockStep<>(SB), stride
	VPBROADCASTD bindStep<>(SB), Z5
	VPMOVZXBD    ·byteIndex+1(SB), turn
	VPMULLD      Z5, turn, turn
	VMOVDQA32    turn, carry
	VPMOVZXBD    ·byteIndex+16(SB), above
	VPBROADCASTD k32<>(SB), below
	VPSUBD       above, below, below
	VPXORD       zero, zero, zero
	VPXORD       earlier, earlier, earlier
	MOVL         $0x10000, history // nothing reaches back past the first character
	MOVL         $0xFFFE, AX
	KMOVW        AX, notFirst

block:
	FIRST(left, 16, BX)
	KMOVW       BX, valid
	VMOVDQU32.Z (src), valid, prefix
	VPCMPEQD    space, prefix, spaces
	ITEM(prefix)
	MOVL        Recipe_Orders(recipe), orders
	TESTB       $1, orders
	JZ          scan
	KANDNW      valid, spaces, K4
	VPMULLD     gramMul, prefix, Z5
	PUT(Z5, K4)
	DECL        orders

scan:
	SCAN(1)
	SCAN(2)
	SCAN(4)
	SCAN(8)
	VPERMD  earlier, fifteen, Z5
	VPROLVD carry, Z5, Z5
	VPXORD  Z5, prefix, prefix

	KMOVW         spaces, BX
	VPCOMPRESSD.Z prefix, spaces, Z5
	VMOVDQU32     Z5, (atSpace)(found*4)
	VPCOMPRESSD.Z turn, spaces, Z5
	VMOVDQU32     Z5, (turnAt)(found*4)
	VPADDD        stride, turn, turn
	POPCNTL       BX, AX
	ADDQ          AX, found
	SHLL          $16, BX
	ORL           BX, history
	VPBROADCASTD  history, reach
	VPSLLVD       below, reach, reach
	VPLZCNTD      reach, reach
	VPADDD        two, reach, reach
	SHRL          $16, history
	KANDW         notFirst, valid, valid
	KXNORW        notFirst, notFirst, notFirst
	TESTL         orders, orders
	JZ            next

order:
	TZCNTL       orders, AX
	INCL         AX
	VPBROADCASTD AX, Z4
	IMUL3L       $const_BindStep, AX, AX
	VPBROADCASTD AX, Z6
	VPSUBD       Z4, above, Z5
	VPERMI2D     prefix, earlier, Z5
	VPROLVD      Z6, Z5, Z5
	VPXORD       prefix, Z5, Z5
	VPMULLD      gramMul, Z5, Z5
	VPCMPD       $5, Z4, reach, valid, K4
	PUT(Z5, K4)
	BLSRL        orders, orders
	JNZ          order

next:
	VMOVDQA32 prefix, earlier
	ADDQ      $64, src
	SUBQ      $16, left
	JG        block

	VMOVDQA32 space, Z4
	ITEM(Z4)
	CMPL      Recipe_Words(recipe), $1
	JB        pairs
	JE        once
	MOVL      $const_Word2Mul, BX
	SPANS(1, twiceLoop, done)

once:
	MOVL $const_WordMul, BX
	SPANS(1, onceLoop, done)

pairs:
	CMPL Recipe_Pairs(recipe), $0
	JE   done
	MOVL $const_PairMul, BX
	SPANS(2, pairLoop, done)

done:
	SUBQ dst_base+0(FP), out
	SHRQ $2, out
	MOVQ out, ret+56(FP)
	VZEROUPPER
	RET
