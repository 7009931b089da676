//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// scanPlain follows plain.go and chunk.go, a section for each of their functions.

#define state    DI
#define source   SI // of the chunk
#define letters  R8
#define spaces   R9
#define closers  R10
#define capitals R11
#define twos     R12
#define threes   R13
#define known    R14
#define script   R15 // shifted as in a table entry

// Once the letters are known, these take the place of others.
#define starts R8
#define ends   R9
#define names  R10
#define out    R12 // the next word
#define offset R13 // of its text
#define start  R14
#define length R15

// Vector registers hold what is needed too seldom to have one of those.
#define tails   X12
#define changed X13

#define CHUNK(at) (scanned_chunk+at)(state)

// The first three fill a vector each.
DATA bytes<>+0(SB)/4, $0x20202020 // a space, and the bit of lower case
DATA bytes<>+4(SB)/4, $0x1F1F1F1F // takes a to the least signed byte
DATA bytes<>+8(SB)/4, $0x9A9A9A9A // and what follows z to this
GLOBL bytes<>(SB), RODATA|NOPTR, $12

// The closers, by their low four bits.
DATA closerTable<>+0(SB)/8, $0x00000000000021FF
DATA closerTable<>+8(SB)/8, $0x3F2E002C00000000
GLOBL closerTable<>(SB), RODATA|NOPTR, $16

DATA code<>+0(SB)/8, $const_codeSalt
DATA code<>+8(SB)/8, $const_codeMul
GLOBL code<>(SB), RODATA|NOPTR, $16

// MASK sets mask to the top bits of the bytes of two vectors. It uses AX.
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
	VMOVDQU  Y4, CHUNK(at)

// KEEP_BELOW clears the bits of dst from the lowest of mask up. It uses AX.
#define KEEP_BELOW(mask, dst) \
	LEAQ  -1(mask), AX; \
	ANDNQ AX, mask, AX; \
	ANDQ  AX, dst

// TWO and THREE set BX to the character of so many bytes at source+AX. They use AX and CX.
#define TWO \
	MOVBLZX (source)(AX*1), BX;  \
	MOVBLZX 1(source)(AX*1), CX; \
	SHLL    $6, BX;              \
	LEAL    -0x3080(BX)(CX*1), BX

#define THREE \
	MOVBLZX (source)(AX*1), BX;  \
	MOVBLZX 1(source)(AX*1), CX; \
	MOVBLZX 2(source)(AX*1), AX; \
	SHLL    $12, BX;             \
	SHLL    $6, CX;              \
	ADDL    CX, BX;              \
	LEAL    -0xE2080(BX)(AX*1), BX

// BIND is bindBytes, of DX and 0. It uses AX.
#define BIND(dst) \
	XORQ  code<>+0(SB), DX;       \
	MULXQ code<>+8(SB), AX, dst;  \
	XORQ  AX, dst

// func scanPlain(s *scanned, text string, table *FoldTable, scripts uint32) int
TEXT ·scanPlain(SB), NOSPLIT, $0-48
	IF_PORTABLE(·scanPlainPortable)
	MOVQ           s+0(FP), state
	MOVQ           text_base+8(FP), source
	MOVQ           text_len+16(FP), CX
	MOVQ           $0, ret+40(FP)
	MOVQ           (scanned_Words+8)(state), AX
	MOVQ           AX, scanned_Closed(state)
	VPBROADCASTD   bytes<>+0(SB), Y8
	VPBROADCASTD   bytes<>+4(SB), Y9
	VPBROADCASTD   bytes<>+8(SB), Y10
	VBROADCASTI128 closerTable<>(SB), Y11
	TESTQ          CX, CX
	JZ             done

chunk:
	PREFETCHT0 256(source)
	CMPQ       (scanned_Words+8)(state), $const_WindowWords
	JAE        done
	CMPQ       (scanned_Marks+8)(state), $const_WindowMarks
	JAE        done
	CMPQ       (scanned_Folded+8)(state), $const_windowBytes
	JAE        done
	MOVL       $const_chunkBytes, known
	CMPQ       CX, known
	CMOVQCS    CX, known                                     // the length, for now

	// It reads past the end of a short text, so that must not reach another page.
	LEAL  -1(source)(known*1), AX
	LEAL  (const_chunkBytes-1)(source), BX
	XORL  AX, BX
	TESTL $4096, BX
	JNZ   copy

firstLetter:
	MOVQ    table+24(FP), DX
	MOVBLZX (source), BX
	TESTB   BX, BX
	JS      wideFirst

scripted:
	MOVBLZX (const_FoldScript/8)(DX)(BX*4), script
	MOVL    scripts+32(FP), AX
	BTL     script, AX
	JCC     done

	// chunkText.read
	VMOVDQU (source), Y0
	VMOVDQU 32(source), Y1
	LOWER(Y0, Y2, 0)
	LOWER(Y1, Y3, 32)
	MASK(Y2, Y3, letters)
	BZHIQ   known, letters, letters
	BIT(2, CX)
	ANDNQ   letters, CX, capitals
	XORL    AX, AX
	ANDL    $31, script
	CMPL    script, $const_LatinScript
	CMOVQNE AX, letters
	MOVB    script, scanned_script(state)

	VPCMPEQB Y8, Y0, Y2
	VPCMPEQB Y8, Y1, Y3
	MASK(Y2, Y3, spaces)
	NOTQ     spaces
	BZHIQ    known, spaces, spaces
	NOTQ     spaces

	VPSHUFB  Y0, Y11, Y2
	VPSHUFB  Y1, Y11, Y3
	VPCMPEQB Y0, Y2, Y2
	VPCMPEQB Y1, Y3, Y3
	MASK(Y2, Y3, closers)
	BZHIQ    known, closers, closers

	VPXOR tails, tails, tails
	VPXOR changed, changed, changed
	MASK(Y0, Y1, BX)
	BZHIQ known, BX, BX
	JNZ   beyondASCII

masked:
	CMPB scanned_script(state), $const_HanScript
	JEQ  pairs

	// cutWords. CX has the bytes that follow a letter, DX is the stop, and R14 is closed.
	LEAQ    (letters)(letters*1), CX
	LEAQ    (capitals)(capitals*1), AX
	ANDNQ   capitals, AX, DX
	ANDQ    CX, DX
	RORXQ   $1, spaces, AX             // the first byte is no space
	ANDQ    AX, closers
	ANDQ    CX, closers
	MOVQ    letters, AX
	ORQ     spaces, AX
	ORQ     closers, AX
	NOTQ    AX
	ORQ     AX, DX
	TZCNTQ  DX, DX
	BZHIQ   DX, spaces, spaces
	LZCNTQ  spaces, AX
	MOVL    $const_chunkBytes, R14
	SUBL    AX, R14
	CMPL    DX, $const_chunkEnd
	CMOVLCC R14, DX
	BZHIQ   DX, letters, letters
	LEAQ    (letters)(letters*1), AX
	ANDNQ   AX, letters, ends
	ANDNQ   letters, CX, starts
	JZ      done
	ADDQ    DX, ret+40(FP)
	CMPL    DX, R14
	SETEQ   scanned_more(state)

	// addClosers. BX has the stops.
	MOVBLZX scanned_MidSentence(state), BX
	XORL    $1, BX
	BZHIQ   R14, closers, closers
	JZ      noted
	MOVQ    scanned_Marks(state), R12
	MOVQ    (scanned_Marks+8)(state), R13

closer:
	TZCNTQ  closers, AX
	MOVBLZX CHUNK(0)(AX*1), CX
	MOVQ    BX, DX
	BTSQ    AX, DX
	CMPL    CX, $','
	CMOVQNE DX, BX
	SHLL    $const_closerShift, CX
	ORL     $const_closerSides, CX
	MOVW    CX, (R12)(R13*2)
	INCQ    R13
	BLSRQ   closers, closers
	JNZ     closer
	MOVQ    R13, (scanned_Marks+8)(state)

noted:
	BZHIQ   R14, starts, AX
	POPCNTQ AX, CX
	ADDQ    CX, scanned_Closed(state)
	NOTQ    AX
	ADDQ    BX, AX
	SETCC   scanned_MidSentence(state)
	MOVQ    starts, AX
	NOTQ    AX
	ADDQ    BX, AX                     // the openers

cut:
	// addWords
	VMOVQ   changed, BX
	ORQ     BX, capitals
	ANDNQ   capitals, AX, names
	MOVQ    (scanned_Words+8)(state), out
	POPCNTQ starts, AX
	ADDQ    AX, (scanned_Words+8)(state)
	SHLQ    $4, out
	ADDQ    scanned_Words(state), out
	MOVQ    (scanned_Folded+8)(state), offset
	MOVQ    scanned_Folded(state), SI
	VMOVQ   state, X0                  // no memory, at an address that is not slow to prefetch as 0 is
	MOVQ    scanned_Indexes(state), AX
	TESTQ   AX, AX
	JZ      indexed
	MOVBLZX scanned_script(state), BX
	MOVQ    (AX)(BX*8), AX
	VMOVDQU VoteIndex_buckets(AX), X0

indexed:
	VMOVDQU X0, scanned_buckets(state)

word:
	TZCNTQ  starts, start
	TZCNTQ  ends, length
	SUBL    start, length
	VMOVDQU CHUNK(0)(start*1), Y0
	VMOVDQU Y0, (SI)(offset*1)

	// A word of under 16 bytes takes no branch: its first eight are bound in any case.
	MOVQ    CHUNK(0)(start*1), BX
	MOVQ    BX, DX
	BIND(CX)
	CMPL    length, $16
	JAE     long
	XORL    AX, AX
	CMPL    length, $8
	CMOVQCS AX, CX
	CMOVQCC CHUNK(8)(start*1), BX

last:
	LEAL  (length*8), AX
	ANDL  $63, AX
	BZHIQ AX, BX, DX
	XORQ  CX, DX
	BIND(DX)
	BIND(DX)
	MOVQ  DX, word_Code(out)

	// This is nearly always the line of the word's bucket.
	MULXQ      (scanned_buckets+8)(state), AX, AX
	ADDQ       scanned_buckets(state), AX
	PREFETCHT0 (AX)

	MOVW    offset, word_Start(out)
	ADDL    length, offset
	MOVW    offset, word_End(out)
	VMOVQ   tails, AX
	SHRXQ   start, AX, AX
	BZHIQ   length, AX, AX
	POPCNTQ AX, AX
	SUBL    AX, length
	MOVB    length, word_Chars(out)
	XORL    AX, AX
	BTQ     start, capitals
	ADCL    AX, AX
	BTQ     start, names
	ADCL    $0, AX
	MOVB    AX, word_Role(out)
	MOVB    scanned_script(state), BX
	MOVB    BX, word_Script(out)

	ADDQ  $word__size, out
	BLSRQ ends, ends
	BLSRQ starts, starts
	JNZ   word
	MOVQ  offset, (scanned_Folded+8)(state)

	MOVQ text_base+8(FP), source
	MOVQ text_len+16(FP), CX
	ADDQ ret+40(FP), source
	SUBQ ret+40(FP), CX
	JLE  ended
	CMPB scanned_more(state), $0
	JNE  chunk
	JMP  done

ended:
	ADDQ CX, ret+40(FP)

done:
	VZEROUPPER
	RET

	// cutPairs
pairs:
	NOTQ    letters
	TZCNTQ  letters, DX
	JZ      done
	MOVL    $(const_chunkBytes/const_pairBytes*const_pairBytes), AX
	CMPL    DX, $const_chunkEnd
	SETCC   scanned_more(state)
	CMOVLCC AX, DX
	ADDQ    DX, ret+40(FP)
	MOVQ    $const_pairStarts, starts
	BZHIQ   DX, starts, starts
	LEAQ    -1(starts), ends
	BTSQ    DX, ends
	JMP     cut

copy:
	MOVQ known, CX

copyByte:
	MOVB -1(source)(CX*1), AX
	MOVB AX, CHUNK(-1)(CX*1)
	DECQ CX
	JNZ  copyByte
	LEAQ CHUNK(0), source
	JMP  firstLetter

	// Whatever a malformed character decodes to, it is no letter in the masks.
wideFirst:
	XORL    AX, AX
	TWO
	MOVL    BX, script
	THREE
	CMPB    (source), $0xE0
	CMOVLCS script, BX
	MOVWLZX BX, BX
	JMP     scripted

long:
	VMOVDQU CHUNK(32)(start*1), Y0
	VMOVDQU Y0, 32(SI)(offset*1)
	MOVL    $8, BX

eight:
	LEAL (start)(BX*1), DX
	MOVQ CHUNK(0)(DX*1), DX
	XORQ CX, DX
	BIND(CX)
	ADDL $8, BX
	LEAL 8(BX), AX
	CMPL AX, length
	JBE  eight
	ADDL start, BX
	MOVQ CHUNK(0)(BX*1), BX
	JMP  last

	// The bytes of UTF-8 start 10 for a tail, 110 for the head of two, and 1110 for
	// that of three. BX has their top bit, and CX their third.
beyondASCII:
	BIT(1, twos)
	BIT(3, threes)
	ANDNQ  BX, twos, known
	VMOVQ  known, tails
	SHRQ   $1, known
	ANDQ   twos, BX
	ANDQ   known, BX
	ANDNQ  BX, CX, twos
	ANDNQ  BX, threes, threes
	ANDQ   CX, threes
	SHRQ   $1, known
	ANDQ   known, threes
	LEAQ   (twos)(twos*2), AX
	ORQ    AX, letters
	IMUL3Q $7, threes, AX
	ORQ    AX, letters
	MOVQ   letters, AX
	ORQ    spaces, AX
	ORQ    closers, AX
	LEAQ   1(AX), known
	ANDNQ  AX, known, known
	SHLL   $const_FoldScript, script
	ANDQ   known, twos
	JZ     checkThrees

	// foldTwos
two:
	TZCNTQ twos, AX
	TWO
	MOVL   (DX)(BX*4), CX
	XORL   script, CX
	CMPL   BX, $0x80
	JB     stopTwos
	CMPL   CX, BX
	JNE    change

nextTwo:
	BLSRQ twos, twos
	JNZ   two

checkThrees:
	ANDQ known, threes
	JZ   checked
	MOVL $~(const_FoldOpens|const_FoldCloses), twos // the bits of an entry that must match

three:
	TZCNTQ threes, AX
	THREE
	MOVL   (DX)(BX*4), AX
	XORL   script, AX
	LEAL   (AX)(AX*1), CX
	ANDL   twos, AX
	ANDL   $const_FoldCloses, CX
	LEAL   ~(const_FoldOpens|const_FoldCloses)(CX), twos
	CMPL   BX, $0x800
	JB     stopThrees
	CMPL   AX, BX
	JNE    stopThrees
	BLSRQ  threes, threes
	JNZ    three

stopThrees:
	KEEP_BELOW(threes, known)

checked:
	ANDQ known, letters
	JMP  masked

change:
	LEAL  -0x80(CX), BX
	CMPL  BX, $(0x7FF-0x80)
	JA    stopTwos
	RORXL $6, CX, BX
	ANDL  $0x3F, CX
	ORL   $0xC0, BX
	ORL   $0x80, CX
	MOVB  BX, CHUNK(0)(AX*1)
	MOVB  CX, CHUNK(1)(AX*1)
	VMOVQ changed, BX
	BTSQ  AX, BX
	VMOVQ BX, changed
	JMP   nextTwo

stopTwos:
	KEEP_BELOW(twos, known)
	JMP checkThrees
