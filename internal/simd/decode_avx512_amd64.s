//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "lanes_amd64.h"

WORD32(byteOnes, 0x01010101)
WORD32(k1, 1)
WORD32(k3F, 0x3F)
WORD32(k32, 32)
WORD32(k40, 0x40)
WORD32(k80, 0x80)
WORD32(kE0, 0xE0)
WORD32(kFF, 0xFF)
WORD32(k800, 0x800)
WORD32(kFFFF, 0xFFFF)
WORD32(foldRune, const_FoldRune)
WORD32(leadBytes, 0xC0C0C0C0)
WORD32(byteSteps, 0x03020100)

#define src     SI
#define left    CX  // bytes of src not yet read
#define out     DI
#define table   R8
#define leads   R9  // a bit for each byte that starts a character
#define stop    R10 // a bit for each lane that cannot be taken
#define opened  R11 // 1 if the last character taken has FoldOpens
#define opens   R12
#define text    Z0
#define starts  Z1  // the offset of each character, a byte each
#define char    Z2
#define entry   Z3
#define lengths Z4  // the bytes from each character to the next
#define scripts Z5
#define index   Z16
#define spread  Z17 // lane i is four bytes of i
#define one     Z18
#define low6    Z19
#define blank   Z20
#define space   Z21
#define x80     Z22
#define xE0     Z23
#define x800    Z24
#define xFFFF   Z25
#define runes   Z26
#define xC0s    Z27
#define steps   Z28
#define ones    Z29
#define xFF     Z30
#define x40     Z31
#define twoPlus K2
#define three   K3
#define bit5    K5
#define bit6    K6

// EMIT writes the characters of the lanes in mask, less those left out.
#define EMIT(mask) \
	VPSRLD        $const_FoldScript, entry, Z6; \
	VPSLLVD       Z6, one, Z6;                  \
	VPORD         Z6, scripts, mask, scripts;   \
	VPTESTMD      runes, entry, mask, K4;       \
	VPTESTMD      blank, entry, K5;             \
	VPANDD        runes, entry, Z6;             \
	VMOVDQA32     space, K5, Z6;                \
	VPCOMPRESSD   Z6, K4, Z6;                   \
	VMOVDQU32     Z6, (out);                    \
	KMOVW         K4, AX;                       \
	POPCNTL       AX, AX;                       \
	LEAQ          (out)(AX*4), out

// BLOCK looks up the low seven bits of each character in the entries at base.
#define BLOCK(base, z) \
	VMOVDQU32 (base), z;           \
	VPERMT2D  64(base), char, z;   \
	VMOVDQU32 128(base), Z8;       \
	VPERMT2D  192(base), char, Z8; \
	VMOVDQU32 256(base), Z9;       \
	VPERMT2D  320(base), char, Z9; \
	VMOVDQU32 384(base), Z10;      \
	VPERMT2D  448(base), char, Z10; \
	VMOVDQA32 Z8, bit5, z;         \
	VMOVDQA32 Z10, bit5, Z9;       \
	VMOVDQA32 Z9, bit6, z

#define FIRSTBLOCK \
	VPTESTMD space, char, bit5; \
	VPTESTMD x40, char, bit6;   \
	BLOCK(table, entry)

// NEXTBLOCK looks up the first lane of Z7 in K1 and all others in its block of
// 128, takes them out of K1, and tests whether that has any left.
#define NEXTBLOCK \
	VPSRLD        $7, Z7, Z11;       \
	VPCOMPRESSD.Z Z11, K1, Z6;       \
	VMOVD         X6, AX;            \
	VPBROADCASTD  X6, Z6;            \
	VPCMPEQD      Z6, Z11, K1, K4;   \
	SHLL          $9, AX;            \
	ADDQ          table, AX;         \
	BLOCK(AX, Z6);                   \
	VMOVDQA32     Z6, K4, entry;     \
	KANDNW        K1, K4, K1;        \
	KORTESTW      K1, K1

// Each turn takes 16 characters: it finds their first bytes, moves each one's
// bytes to a lane, checks and decodes them, and looks up the table's entries.
//
// func decodeAVX512(dst *rune, input string, entries *FoldTable, flags uint32) (read, written int, seen uint32)
TEXT ·decodeAVX512(SB), NOSPLIT, $0-60
	MOVQ         dst+0(FP), out
	MOVQ         input_base+8(FP), src
	MOVQ         input_len+16(FP), left
	MOVQ         entries+24(FP), table
	MOVL         flags+32(FP), AX
	VPBROADCASTD AX, blank
	VMOVDQU8     ·byteIndex(SB), index
	VPBROADCASTD byteOnes<>(SB), ones
	VPMOVZXBD    ·byteIndex(SB), spread
	VPMULLD      ones, spread, spread
	VPBROADCASTD k1<>(SB), one
	VPBROADCASTD k3F<>(SB), low6
	VPBROADCASTD k32<>(SB), space
	VPBROADCASTD k40<>(SB), x40
	VPBROADCASTD k80<>(SB), x80
	VPBROADCASTD kE0<>(SB), xE0
	VPBROADCASTD kFF<>(SB), xFF
	VPBROADCASTD k800<>(SB), x800
	VPBROADCASTD kFFFF<>(SB), xFFFF
	VPBROADCASTD foldRune<>(SB), runes
	VPBROADCASTD leadBytes<>(SB), xC0s
	VPBROADCASTD byteSteps<>(SB), steps
	VPXORD       scripts, scripts, scripts
	XORL         opened, opened
	KXNORW       K7, K7, K7

loop:
	CMPQ     left, $64
	JB       tail
	MOVL     $64, AX
	MOVQ     $-1, BX
	VMOVDQU8 (src), text

loaded:
	VPMOVMSKB X0, DX
	TESTL     DX, DX
	JZ        ascii

	VPCMPB       $5, xC0s, text, K1 // signed, so all but continuation bytes
	KMOVQ        K1, leads
	ANDQ         BX, leads
	TESTB        $1, leads
	JZ           done
	KMOVQ        leads, K1
	VPBROADCASTB AX, starts
	VPCOMPRESSB  index, K1, starts
	VPERMB       starts, spread, Z6
	VPADDB       ones, spread, Z7
	VPERMB       starts, Z7, lengths
	VPSUBB       Z6, lengths, lengths
	VPANDD       xFF, lengths, lengths
	VPADDB       steps, Z6, Z6
	VPERMB       text, Z6, Z6           // each character's bytes

	VPANDD     xFF, Z6, char
	VPCMPUD    $5, x80, char, twoPlus
	VPCMPUD    $5, xE0, char, three
	VPANDND    char, xE0, twoPlus, char
	VPSLLD     $6, char, twoPlus, char
	VPSRLD     $8, Z6, Z7
	VPTERNLOGD $0xF8, low6, Z7, twoPlus, char // char | Z7 & low6
	VPSLLD     $6, char, three, char
	VPSRLD     $16, Z6, Z7
	VPTERNLOGD $0xF8, low6, Z7, three, char

	// Gathers are slow, and most text is ASCII and one or two other blocks.
	VPANDD   xFFFF, char, Z7
	FIRSTBLOCK
	KMOVW    twoPlus, K1
	NEXTBLOCK
	JNZ      scattered

looked:
	// Stop at a character that is cut short, overlong or past the plane, and
	// after one that stray continuation bytes follow.
	VPSUBD   one, lengths, twoPlus, lengths
	VPSUBD   one, lengths, three, lengths
	VPCMPD   $1, one, lengths, K1
	VPCMPUD  $1, x80, char, twoPlus, K4
	KORW     K4, K1, K1
	VPCMPUD  $1, x800, char, three, K4
	KORW     K4, K1, K1
	VPCMPUD  $6, xFFFF, char, K4
	KORW     K4, K1, K1
	KMOVW    K1, stop
	VPCMPD   $6, one, lengths, K1
	KMOVW    K1, AX
	ADDL     AX, AX
	ORL      AX, stop

checked:
	VPMOVD2M entry, K1
	KMOVW    K1, AX
	ORL      AX, stop
	VPSLLD   $9, entry, Z6
	VPMOVD2M Z6, K1
	KMOVW    K1, opens
	VPSLLD   $8, entry, Z6
	VPMOVD2M Z6, K1
	KMOVW    K1, AX
	LEAL     (opened)(opens*2), DX
	ANDL     DX, AX
	ORL      AX, stop

	MOVL  $0x10000, AX
	PDEPQ leads, AX, DX // the seventeenth character's first byte
	TESTQ DX, DX
	JZ    last
	TESTL stop, stop
	JNZ   last
	EMIT(K7)
	TZCNTQ DX, DX
	ADDQ  DX, src
	SUBQ  DX, left
	SHRL  $15, opens
	MOVL  opens, opened
	JMP   loop

tail:
	FIRST(left, 64, BX)
	KMOVQ      BX, K1
	VMOVDQU8.Z (src), K1, text
	JMP        loaded

ascii: // sixteen bytes are sixteen characters
	VPMOVZXBD X0, char
	FIRSTBLOCK
	KXORW     twoPlus, twoPlus, twoPlus
	KXORW     three, three, three
	MOVQ      BX, leads
	XORL      stop, stop
	JMP       checked

scattered:
	NEXTBLOCK
	JZ         looked
	VPGATHERDD (table)(Z7*4), K1, entry
	JMP        looked

last:
	POPCNTQ leads, AX
	TZCNTL  stop, DX
	CMPL    AX, DX
	CMOVLLT AX, DX // the lanes to take
	MOVL    $-1, BX
	BZHIL   DX, BX, BX
	KMOVW   BX, K6
	EMIT(K6)
	KMOVW   twoPlus, AX
	ANDL    BX, AX
	POPCNTL AX, AX
	ADDQ    AX, DX
	KMOVW   three, AX
	ANDL    BX, AX
	POPCNTL AX, AX
	ADDQ    AX, DX
	ADDQ    DX, src

done:
	SUBQ          input_base+8(FP), src
	MOVQ          src, read+40(FP)
	SUBQ          dst+0(FP), out
	SHRQ          $2, out
	MOVQ          out, written+48(FP)
	VEXTRACTI64X4 $1, scripts, Y6
	VPOR          Y6, Y5, Y5
	VEXTRACTI128  $1, Y5, X6
	VPOR          X6, X5, X5
	VPSHUFD       $0x4E, X5, X6
	VPOR          X6, X5, X5
	VPSHUFD       $0xB1, X5, X6
	VPOR          X6, X5, X5
	VMOVD         X5, AX
	MOVL          AX, seen+56(FP)
	VZEROUPPER
	RET

#define previous Z1

// func squeezeAVX512(chars []rune) int
TEXT ·squeezeAVX512(SB), NOSPLIT, $0-32
	MOVQ   chars_base+0(FP), src
	MOVQ   chars_len+8(FP), left
	MOVQ   src, out
	VPBROADCASTD k32<>(SB), space
	VPXORD previous, previous, previous

loop:
	FIRST(left, 16, BX)
	KMOVW       BX, K1
	VMOVDQU32   (src), char
	VALIGND     $15, previous, char, Z6
	VALIGND     $14, previous, char, Z7
	VMOVDQA32   char, previous
	VPCMPEQD    char, Z6, K2
	VPCMPEQD    char, Z7, K2, K3
	VPCMPEQD    char, space, K2, K4
	KORW        K3, K4, K3
	VPCMPEQD    4(src), char, K2, K4
	KORW        K3, K4, K2
	KANDNW      K1, K2, K1
	VPCOMPRESSD char, K1, char
	VMOVDQU32   char, (out)
	KMOVW       K1, AX
	POPCNTL     AX, AX
	LEAQ        (out)(AX*4), out
	ADDQ        $64, src
	SUBQ        $16, left
	JG          loop

	SUBQ chars_base+0(FP), out
	SHRQ $2, out
	MOVQ out, ret+24(FP)
	VZEROUPPER
	RET
