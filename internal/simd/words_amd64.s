//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define out    DI
#define text   R8 // where folded would be at offset 0
#define offset R9
#define chunk  SI
#define starts R10
#define ends   R11
#define salt   R12
#define start  R13
#define length R14
#define code   R15

// BIND sets dst to the binding of DX, which is a code XOR eight bytes XOR the salt. It uses AX.
#define BIND(dst) \
	MULXQ multiplier<>(SB), AX, dst; \
	XORQ  AX, dst

DATA multiplier<>+0(SB)/8, $const_codeMul
GLOBL multiplier<>(SB), RODATA|NOPTR, $8

// func cutWords(words *[32]word, folded *[128]byte, at int, c *Chunk) (n, end int)
TEXT ·cutWords(SB), NOSPLIT, $0-48
	IF_PORTABLE(·cutWordsPortable)
	MOVQ    words+0(FP), out
	MOVQ    folded+8(FP), text
	MOVQ    at+16(FP), offset
	MOVQ    c+24(FP), chunk
	SUBQ    offset, text
	MOVQ    Chunk_Starts(chunk), starts
	MOVQ    Chunk_Ends(chunk), ends
	MOVQ    $const_codeSalt, salt
	POPCNTQ starts, AX
	MOVQ    AX, n+32(FP)
	JZ      done

word:
	TZCNTQ  starts, start
	TZCNTQ  ends, length
	SUBL    start, length
	VMOVDQU Chunk_Text(chunk)(start*1), Y0
	VMOVDQU Y0, (text)(offset*1)

	// Words of under 16 bytes take no branch: the first eight are bound in any case.
	MOVQ    Chunk_Text(chunk)(start*1), BX
	MOVQ    BX, DX
	XORQ    salt, DX
	BIND(code)
	CMPL    length, $16
	JAE     long
	XORL    AX, AX
	CMPL    length, $8
	CMOVQCS AX, code
	CMOVQCC (Chunk_Text+8)(chunk)(start*1), BX

last:
	LEAL  (length*8), CX
	ANDL  $63, CX
	BZHIQ CX, BX, DX
	XORQ  salt, code
	XORQ  code, DX
	BIND(DX)
	XORQ  salt, DX
	BIND(code)
	MOVQ  code, word_Code(out)

	// The other fields are gathered in AX, from the last to the first.
	SHRXQ   start, (Chunk_Roles+8)(chunk), AX
	SHRXQ   start, Chunk_Roles(chunk), BX
	ANDL    $1, AX
	SHRL    $1, BX
	ADCL    AX, AX
	SHLL    $8, AX
	ORL     Chunk_Script(chunk), AX
	SHLL    $8, AX
	SHRXQ   start, Chunk_Tails(chunk), BX
	BZHIQ   length, BX, BX
	POPCNTQ BX, BX
	ADDL    length, AX
	SUBL    BX, AX
	SHLQ    $32, AX
	ORQ     offset, AX
	ADDL    length, offset
	MOVL    offset, BX
	SHLL    $16, BX
	ORQ     BX, AX
	MOVQ    AX, word_Start(out)

	ADDQ  $word__size, out
	BLSRQ ends, ends
	BLSRQ starts, starts
	JNZ   word
	VZEROUPPER

done:
	MOVQ offset, end+40(FP)
	RET

long:
	VMOVDQU (Chunk_Text+32)(chunk)(start*1), Y0
	VMOVDQU Y0, 32(text)(offset*1)
	LEAQ    (Chunk_Text+8)(chunk)(start*1), BX
	LEAL    -16(length), CX

eight:
	MOVQ (BX), DX
	XORQ salt, DX
	XORQ code, DX
	BIND(code)
	ADDQ $8, BX
	SUBL $8, CX
	JGE  eight
	MOVQ (BX), BX
	JMP  last
