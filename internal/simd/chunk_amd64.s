//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define chunk    DI
#define letters  R8
#define spaces   R9
#define closers  R10
#define high     R11 // bytes beyond ASCII
#define bit5     R12
#define twos     R13
#define threes   R14
#define known    R15

// Each of these fills a vector.
DATA bytes<>+0(SB)/4, $0x20202020  // a space, and the bit of lower case
DATA bytes<>+4(SB)/4, $0x1F1F1F1F  // takes a to the least signed byte
DATA bytes<>+8(SB)/4, $0x9A9A9A9A  // and what follows z to this
GLOBL bytes<>(SB), RODATA|NOPTR, $12

// The closers, by their low four bits.
DATA closerTable<>+0(SB)/8, $0x00000000000021FF
DATA closerTable<>+8(SB)/8, $0x3F2E002C00000000
GLOBL closerTable<>(SB), RODATA|NOPTR, $16

// MASK sets mask to the top bits of the bytes of two vectors.
#define MASK(first, second, mask) \
	VPMOVMSKB first, mask; \
	VPMOVMSKB second, AX;  \
	SHLQ      $32, AX;     \
	ORQ       AX, mask

// BIT sets mask to the bit of the text's bytes that is so far below their top.
#define BIT(shift, mask) \
	VPSLLW $shift, Y0, Y2; \
	VPSLLW $shift, Y1, Y3; \
	MASK(Y2, Y3, mask)

// LOWER stores half of the text in lower case, and sets isLetter.
#define LOWER(text, isLetter, at) \
	VPOR     Y8, text, isLetter;      \
	VPADDB   Y9, isLetter, isLetter;  \
	VPCMPGTB isLetter, Y10, isLetter; \
	VPAND    Y8, isLetter, Y4;        \
	VPOR     text, Y4, Y4;            \
	VMOVDQU  Y4, (Chunk_Text+at)(chunk)

// STOP_AT clears the bits of known from the lowest of mask up. It uses AX.
#define STOP_AT(mask) \
	LEAQ  -1(mask), AX; \
	ANDNQ AX, mask, AX; \
	ANDQ  AX, known

// UNFOLDED notes the lowest of heads.
#define UNFOLDED(heads) \
	BLSIQ heads, AX; \
	ORQ   AX, spaces

// func ReadChunk(c *Chunk, text string, table *FoldTable)
TEXT ·ReadChunk(SB), NOSPLIT, $0-32
	IF_PORTABLE(·readChunkPortable)
	MOVQ    text_base+8(FP), SI
	MOVQ    text_len+16(FP), CX
	MOVL    $const_ChunkBytes, AX
	CMPQ    CX, AX
	CMOVQHI AX, CX

	// It reads past the end of a short text, so that must not reach another page.
	LEAL  -1(SI)(CX*1), AX
	LEAL  (const_ChunkBytes-1)(SI), BX
	XORL  AX, BX
	TESTL $4096, BX
	JZ    2(PC)
	JMP   ·readChunkPortable(SB)

	MOVQ           c+0(FP), chunk
	VMOVDQU        (SI), Y0
	VMOVDQU        32(SI), Y1
	VPBROADCASTD   bytes<>+0(SB), Y8
	VPBROADCASTD   bytes<>+4(SB), Y9
	VPBROADCASTD   bytes<>+8(SB), Y10
	VBROADCASTI128 closerTable<>(SB), Y11
	MOVQ           $-1, known

	LOWER(Y0, Y2, 0)
	LOWER(Y1, Y3, 32)
	MASK(Y2, Y3, letters)
	BZHIQ CX, letters, letters
	BIT(2, bit5)
	ANDNQ letters, bit5, AX
	MOVQ  AX, Chunk_Capitals(chunk)
	XORL  AX, AX
	CMPL  Chunk_Script(chunk), $const_LatinScript
	CMOVQNE AX, letters

	VPCMPEQB Y8, Y0, Y2
	VPCMPEQB Y8, Y1, Y3
	MASK(Y2, Y3, spaces)
	NOTQ     spaces
	BZHIQ    CX, spaces, spaces
	NOTQ     spaces
	MOVQ     spaces, Chunk_Spaces(chunk)

	VPSHUFB  Y0, Y11, Y2
	VPSHUFB  Y1, Y11, Y3
	VPCMPEQB Y0, Y2, Y2
	VPCMPEQB Y1, Y3, Y3
	MASK(Y2, Y3, closers)
	BZHIQ    CX, closers, closers
	MOVQ     closers, Chunk_Closers(chunk)
	ORQ      spaces, closers

	// The bytes of UTF-8 start 10 for a tail, 110 for the head of two, and 1110 for that of three.
	MASK(Y0, Y1, high)
	BZHIQ CX, high, high
	BIT(1, twos)
	BIT(3, threes)
	VZEROUPPER
	ANDNQ high, twos, BX
	MOVQ  BX, Chunk_Tails(chunk)
	SHRQ  $1, BX
	ANDQ  twos, high
	ANDQ  BX, high
	ANDNQ high, bit5, twos
	ANDNQ high, threes, threes
	ANDQ  bit5, threes
	SHRQ  $1, BX
	ANDQ  BX, threes
	LEAQ  (twos)(twos*2), AX
	ORQ   AX, letters
	IMUL3Q $7, threes, AX
	ORQ   AX, letters
	ORQ   letters, closers
	NOTQ  closers
	STOP_AT(closers)

	// From here spaces holds Unfolded, and closers the script as an entry has it.
	XORL spaces, spaces
	MOVQ table+24(FP), DX
	MOVL Chunk_Script(chunk), closers
	SHLL $const_FoldScript, closers
	ANDQ known, twos
	JZ   checkThrees

two:
	TZCNTQ  twos, AX
	MOVBLZX (SI)(AX*1), BX
	MOVBLZX 1(SI)(AX*1), AX
	SHLL    $6, BX
	LEAL    -0x3080(BX)(AX*1), BX
	MOVL    (DX)(BX*4), AX
	XORL    closers, AX
	CMPL    BX, $0x80
	JB      stopTwos
	CMPL    AX, BX
	JNE     otherTwo

nextTwo:
	BLSRQ twos, twos
	JNZ   two

checkThrees:
	ANDQ known, threes
	JZ   done
	MOVL $~(const_FoldOpens|const_FoldCloses), high // of an entry, the bits that must match

three:
	TZCNTQ  threes, AX
	MOVBLZX (SI)(AX*1), BX
	MOVBLZX 1(SI)(AX*1), CX
	MOVBLZX 2(SI)(AX*1), AX
	SHLL    $12, BX
	SHLL    $6, CX
	ADDL    CX, BX
	LEAL    -0xE2080(BX)(AX*1), BX
	MOVL    (DX)(BX*4), AX
	XORL    closers, AX
	LEAL    (AX)(AX*1), CX
	ANDL    high, AX
	ANDL    $const_FoldCloses, CX
	LEAL    ~(const_FoldOpens|const_FoldCloses)(CX), high
	CMPL    BX, $0x800
	JB      stopThrees
	CMPL    AX, BX
	JNE     otherThree

nextThree:
	BLSRQ threes, threes
	JNZ   three

done:
	ANDQ known, letters
	ANDQ known, spaces
	MOVQ letters, Chunk_Letters(chunk)
	MOVQ spaces, Chunk_Unfolded(chunk)
	RET

otherTwo:
	SHRL $const_FoldScript, AX
	JNZ  stopTwos
	UNFOLDED(twos)
	JMP  nextTwo

stopTwos:
	STOP_AT(twos)
	JMP checkThrees

otherThree:
	SHRL $const_FoldScript, AX
	JNZ  stopThrees
	UNFOLDED(threes)
	JMP  nextThree

stopThrees:
	STOP_AT(threes)
	JMP done
