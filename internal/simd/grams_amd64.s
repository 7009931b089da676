//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define grams    DI
#define spelling R8
#define items    R9
#define count    R10 // of characters, and later of those from the block in hand on
#define rows     R11
#define out      R12 // the next row
#define runs     R13 // has a bit set if three characters in a row are alike

DATA constants<>+0(SB)/4, $const_itemMul1
DATA constants<>+4(SB)/4, $const_itemMul2
DATA constants<>+8(SB)/4, $const_GramMul
DATA constants<>+12(SB)/1, $' '
GLOBL constants<>(SB), RODATA|NOPTR, $13

DATA places<>+0(SB)/8, $0x0706050403020100
DATA places<>+8(SB)/8, $0x0F0E0D0C0B0A0908
GLOBL places<>(SB), RODATA|NOPTR, $16

// EMIT appends the rows of the eight bound spans in Y0, or of the first CX of them.
#define EMIT \
	VPMULLD  Y8, Y0, Y1;         \
	VPAND    Y9, Y1, Y1;         \
	VPSRLQ   $32, Y1, Y2;        \
	VPMULUDQ Y10, Y1, Y1;        \
	VPMULUDQ Y10, Y2, Y2;        \
	VPSRLQ   $32, Y1, Y1;        \
	VPBLENDD $0xAA, Y2, Y1, Y1;  \
	VMOVDQU  Y1, (out);          \
	CLAMP(CX);                   \
	LEAQ     (out)(CX*4), out

// CLAMP holds n from 0, which is R14, to 8, which is R15.
#define CLAMP(n) \
	CMPQ    n, R15; \
	CMOVQGT R15, n; \
	TESTQ   n, n;   \
	CMOVQLT R14, n

// FETCH takes both ends of a row, since an embedded table is not aligned to cache lines.
#define FETCH(i) \
	MOVL       (4*i)(rows), AX; \
	IMULQ      BX, AX;          \
	PREFETCHT0 (SI)(AX*1);      \
	PREFETCHT0 (DX)(AX*1)

// func bindWord(dst *Grams, word []byte, s *Spelling)
TEXT ·bindWord(SB), NOSPLIT, $0-40
	IF_PORTABLE(·bindWordPortable)
	MOVQ dst+0(FP), grams
	MOVQ s+32(FP), spelling
	MOVQ Grams_items(grams), items
	MOVQ word_base+8(FP), SI
	MOVQ word_len+16(FP), DX

	// A short word in ASCII needs no loop, if there are 16 bytes to read.
	CMPQ         DX, $14
	JA           decode
	CMPQ         word_cap+24(FP), $16
	JB           decode
	VMOVDQU      (SI), X0
	VMOVD        DX, X1
	VPBROADCASTB X1, X1
	VPCMPGTB     places<>(SB), X1, X1
	VPBROADCASTB constants<>+12(SB), X2
	VPBLENDVB    X1, X0, X2, X0
	VPMOVMSKB    X0, AX
	TESTL        AX, AX
	JNZ          decode
	VPALIGNR     $15, X2, X0, X0
	VPSRLDQ      $8, X0, X1
	VPMOVZXBD    X0, Y0
	VPMOVZXBD    X1, Y1
	VMOVDQU      Y0, (items)
	VMOVDQU      Y1, 32(items)
	LEAQ         2(DX), count
	JMP          spaced

decode:
	MOVL $' ', (items)
	MOVL $1, count
	ADDQ SI, DX
	JMP  more

	// A folded word is valid UTF-8. Each tail shifts in six bits, above which the head's leading ones fall off.
wide:
	MOVL AX, CX
	MOVL $0x40, BX

tail:
	MOVBLZX (SI), R11
	INCQ    SI
	SHLL    $6, AX
	LEAL    -0x80(AX)(R11*1), AX
	SHLL    $5, BX
	ADDB    CX, CX
	TESTB   $0x40, CX
	JNZ     tail
	DECL    BX
	ANDL    BX, AX
	JMP     decoded

character:
	MOVBLZX (SI), AX
	INCQ    SI
	TESTB   AX, AX
	JS      wide

decoded:
	MOVL AX, (items)(count*4)
	INCQ count

more:
	CMPQ SI, DX
	JB   character
	MOVL $' ', (items)(count*4)
	INCQ count

spaced:
	VPBROADCASTD (Spelling_Recipe+Recipe_Seed)(spelling), Y8
	VPBROADCASTD constants<>+0(SB), Y9
	VPBROADCASTD constants<>+4(SB), Y10
	XORL         AX, AX

item:
	VPADDD  (items)(AX*4), Y8, Y0
	VPMULLD Y9, Y0, Y0
	VPSRLD  $15, Y0, Y1
	VPXOR   Y1, Y0, Y0
	VPMULLD Y10, Y0, Y0
	VPSRLD  $13, Y0, Y1
	VPXOR   Y1, Y0, Y0
	VMOVDQU Y0, (items)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, count
	JB      item

	VPBROADCASTD constants<>+8(SB), Y8
	VPBROADCASTD Spelling_SlotMask(spelling), Y9
	VPBROADCASTD Spelling_Dim(spelling), Y10
	MOVQ         Grams_Rows(grams), rows
	MOVQ         rows, out
	XORL         runs, runs
	XORL         R14, R14
	MOVL         $8, R15

	// A block is the spans that start at eight characters.
block:
	VMOVDQU   4(items), Y0
	VPCMPEQD  (items), Y0, Y1
	VPCMPEQD  8(items), Y0, Y2
	VPAND     Y2, Y1, Y1
	VMOVMSKPS Y1, AX
	LEAQ      -2(count), CX
	CLAMP(CX)
	BZHIL     CX, AX, AX
	ORL       AX, runs

	MOVL (Spelling_Recipe+Recipe_Orders)(spelling), DX
	SHRL $1, DX
	JCC  longer
	EMIT

longer:
	VMOVDQU (items), Y0
	XORL    BX, BX      // the order, less one

order:
	INCL   BX
	VPSLLD $const_BindStep, Y0, Y1
	VPSRLD $(32-const_BindStep), Y0, Y0
	VPXOR  (items)(BX*4), Y1, Y1
	VPXOR  Y1, Y0, Y0
	SHRL   $1, DX
	JCC    unwanted
	MOVQ   count, CX
	SUBQ   BX, CX
	EMIT

unwanted:
	TESTL DX, DX
	JNZ   order
	ADDQ  $32, items
	SUBQ  $8, count
	CMPQ  count, $1
	JG    block
	VPXOR   X0, X0, X0
	VMOVDQU Y0, (out)
	VZEROUPPER

	TESTL runs, runs
	SETNE Grams_Stretched(grams)
	MOVQ  out, AX
	SUBQ  rows, AX
	SHRQ  $2, AX
	MOVQ  AX, (Grams_Rows+8)(grams)
	MOVQ  Spelling_Table(spelling), SI
	MOVQ  Spelling_Width(spelling), BX
	LEAQ  -1(SI)(BX*1), DX

	// Fetching row 0 a few times costs less than mispredicting the loop's end.
fetch:
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7)
	ADDQ $32, rows
	CMPQ rows, out
	JB   fetch
	RET
