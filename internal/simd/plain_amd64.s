//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

// scanPlain follows plain.go, marks.go and chunk.go, a section for each of their functions.

#define state    DI
#define source   SI // of the chunk
#define letters  R8
#define spaces   R9
#define marks    R10
#define capitals R11
#define twos     R12
#define threes   R13
#define known    R14
#define script   R15 // shifted as in a table entry

// Once the letters are known, these take the place of others.
#define starts      R12
#define stop        R13
#define stops       R14
#define apostrophes R15

// These do so while the marks are read.
#define heads R11
#define after R9 // the ends of the marks
#define low   R8 // the low bit of each byte's class

// And these while the words are.
#define ends   R9
#define names  R10
#define out    R8 // the next word
#define offset R13 // of its text
#define start  R14
#define length R15

#define CHUNK(at)   (scanned_chunk+at)(state)
#define SAVED(mask) (scanned_masks+mask)(state)

// Each fills a vector.
DATA bytes<>+0(SB)/4, $0x20202020  // a space, and the bit of lower case
DATA bytes<>+4(SB)/4, $0x1F1F1F1F  // takes a to the least signed byte
DATA bytes<>+8(SB)/4, $0x9A9A9A9A  // and what follows z to this
DATA bytes<>+12(SB)/4, $0x5F5F5F5F // takes ! to the least
DATA bytes<>+16(SB)/4, $0xDEDEDEDE // and what follows ~ to this
DATA bytes<>+20(SB)/4, $0x46464646 // takes 9 to the highest
DATA bytes<>+24(SB)/4, $0x75757575 // and what precedes 0 to this
GLOBL bytes<>(SB), RODATA|NOPTR, $28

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

// NEXT sets dst to the character after each of a mask. CX has the tails.
#define NEXT(mask, dst) \
	LEAQ  (CX)(mask*2), dst; \
	ANDNQ dst, CX, dst

// CLASS shifts the class of a byte into AX.
#define CLASS(at) \
	BTQ  at, marks; \
	ADCL AX, AX;    \
	BTQ  at, low;   \
	ADCL AX, AX

// ABOVE sets dst where a character that starts in text is above two bytes, in first and second.
#define ABOVE(text, following, first, second, dst) \
	VPCMPGTB second, following, dst; \
	VPADDB   first, dst, dst;        \
	VPCMPGTB dst, text, dst

// IS_COMMON sets dst where such a character is in the range that Y4 to Y7 hold.
#define IS_COMMON(text, at, dst) \
	VMOVDQU (at+1)(source), Y13;    \
	ABOVE(text, Y13, Y4, Y5, dst);  \
	ABOVE(text, Y13, Y6, Y7, Y13);  \
	VPANDN  dst, Y13, dst

// RESTORE takes back the registers that reading the marks used.
#define RESTORE \
	MOVQ  SAVED(chunkMasks_letters), letters;   \
	MOVQ  SAVED(chunkMasks_capitals), capitals; \
	MOVQ  SAVED(chunkMasks_spaces), spaces;     \
	VMOVQ X6, starts

// MARK_WIDE is markWide, of the character in BX at the lowest of heads. It adds its bytes
// to the marks, or else jumps. It uses AX and CX.
#define MARK_WIDE(heads, bytes, otherwise) \
	MOVQ    rules+24(FP), CX;                     \
	MOVL    BX, AX;                               \
	SHRL    $6, AX;                               \
	MOVQ    Rules_Punctuation(CX)(AX*8), AX;      \
	BTQ     BX, AX;                               \
	JCC     otherwise;                            \
	MOVL    (DX)(BX*4), BX;                       \
	TESTL   $const_FoldSymbol, BX;                \
	JZ      otherwise;                            \
	ANDL    $const_FoldRune, BX;                  \
	CMPL    BX, $const_apostrophe;                \
	SETEQ   BX;                                   \
	ADDL    $const_WidePunctuation, BX;           \
	TZCNTQ  heads, AX;                            \
	MOVB    BX, CHUNK(0)(AX*1);                   \
	BLSIQ   heads, AX;                            \
	IMULQ   $bytes, AX;                           \
	ORQ     AX, marks

// BIND is bindBytes, of DX and 0. It uses AX.
#define BIND(dst) \
	XORQ  code<>+0(SB), DX;       \
	MULXQ code<>+8(SB), AX, dst;  \
	XORQ  AX, dst

// func scanPlain(s *scanned, text string, rules *Rules, scripts uint32) int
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
	VPBROADCASTD   bytes<>+12(SB), Y11
	VPBROADCASTD   bytes<>+16(SB), Y12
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
	LEAL  const_chunkBytes(source), BX
	XORL  AX, BX
	TESTL $4096, BX
	JNZ   copy

firstLetter:
	MOVQ    rules+24(FP), DX
	MOVQ    Rules_Table(DX), DX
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

	VPADDB   Y11, Y0, Y2
	VPADDB   Y11, Y1, Y3
	VPCMPGTB Y2, Y12, Y2
	VPCMPGTB Y3, Y12, Y3
	MASK(Y2, Y3, marks)
	BZHIQ    known, marks, marks
	XORQ     letters, marks
	XORL     AX, AX
	ANDL     $31, script
	CMPL     script, $const_LatinScript
	CMOVQNE  AX, letters
	MOVB     script, scanned_script(state)
	MOVQ     AX, SAVED(chunkMasks_tails)
	MOVQ     AX, SAVED(chunkMasks_changed)

	VPCMPEQB Y8, Y0, Y2
	VPCMPEQB Y8, Y1, Y3
	MASK(Y2, Y3, spaces)
	NOTQ     spaces
	BZHIQ    known, spaces, spaces
	NOTQ     spaces

	MASK(Y0, Y1, BX)
	BZHIQ known, BX, BX
	JNZ   beyondASCII

masked:
	// cut. SI has the unknown bytes, and stop all that may stop the chunk.
	LEAQ  (letters)(letters*1), CX
	ANDNQ letters, CX, starts
	LEAQ  (capitals)(capitals*1), AX
	ANDNQ capitals, AX, stop
	ANDQ  CX, stop
	MOVQ  letters, SI
	ORQ   spaces, SI
	ORQ   marks, SI
	NOTQ  SI
	ORQ   SI, stop

	// doubtfulEnds
	MOVBLZX scanned_Touching(state), BX
	LEAQ    (BX)(marks*2), BX
	TESTQ   BX, BX
	JZ      undoubted
	MOVQ    SAVED(chunkMasks_tails), CX
	ANDQ    starts, BX
	NEXT(BX, BX)
	RORXQ   $1, CX, DX // the first byte is no tail
	ANDQ    starts, DX
	NEXT(DX, DX)
	ANDNQ   BX, letters, AX
	ANDQ    DX, AX
	ORQ     AX, stop
	ORQ     BX, DX
	ANDQ    letters, BX
	NEXT(BX, BX)
	ORQ     BX, DX
	ANDQ    marks, DX
	ORQ     DX, stop

undoubted:
	TZCNTQ stop, stop
	LEAQ   (spaces)(spaces*1), BX
	CMPB   scanned_script(state), $const_HanScript
	JEQ    pairs

breakable:
	// BX has the breaks, where it has starts.
	CMPL  stop, $const_chunkEnd
	JB    backUp
	MOVB  $1, scanned_more(state)
	BZHIQ stop, spaces, AX
	TESTQ AX, AX
	JS    stopped
	ANDQ  starts, BX
	BZHIQ stop, BX, BX
	ORQ   $1, BX
	LZCNTQ BX, stop
	XORL  $(const_chunkBytes-1), stop
	JZ    done

stopped:
	// addMarks
	MOVBLZX scanned_MidSentence(state), stops
	XORL    $1, stops
	XORL    apostrophes, apostrophes
	BZHIQ   stop, marks, BX
	JNZ     addMarks

marked:
	ADDQ  stop, ret+40(FP)
	LEAL  -1(stop), AX
	BTQ   AX, spaces
	SETCS BX
	ORB   BX, scanned_more(state)
	BTQ   AX, marks
	SETCS scanned_Touching(state)

	// DX has the closed words.
	BZHIQ   stop, letters, letters
	ANDQ    letters, starts
	LEAQ    (letters)(letters*1), AX
	MOVQ    letters, BX
	XORQ    starts, BX
	ORQ     apostrophes, BX
	ANDNQ   AX, BX, ends
	LEAQ    (ends)(apostrophes*2), ends
	MOVQ    SAVED(chunkMasks_tails), CX
	NEXT(starts, AX)
	NOTQ    letters
	ANDQ    letters, AX
	POPCNTQ AX, AX
	ADDQ    AX, scanned_Lone(state)
	BZHIQ   stop, letters, letters
	LZCNTQ  letters, AX
	MOVL    $const_chunkBytes, BX
	SUBL    AX, BX
	MOVQ    (scanned_Words+8)(state), out
	BZHIQ   BX, starts, DX
	POPCNTQ DX, AX
	LEAQ    (AX)(out*1), AX
	CMOVQEQ scanned_Closed(state), AX
	MOVQ    AX, scanned_Closed(state)
	NOTQ    DX
	ADDQ    stops, DX
	SETCC   scanned_MidSentence(state)
	MOVQ    starts, AX
	NOTQ    AX
	ADDQ    stops, AX // the openers

	// addWords
	ORQ     SAVED(chunkMasks_changed), capitals
	ANDNQ   capitals, AX, names
	ORQ     apostrophes, SAVED(chunkMasks_tails)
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

	// An embedded model is not aligned, so a bucket may lie in two cache lines.
	MULXQ      (scanned_buckets+8)(state), AX, AX
	ANDQ       $-const_BucketBytes, AX
	ADDQ       scanned_buckets(state), AX
	PREFETCHT0 (AX)
	PREFETCHT0 (const_BucketBytes-1)(AX)

	MOVW    offset, word_Start(out)
	ADDL    length, offset
	MOVW    offset, word_End(out)
	SHRXQ   start, SAVED(chunkMasks_tails), AX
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

	// pairStarts
pairs:
	LEAQ (letters*8), AX
	ANDQ letters, AX
	MOVQ starts, BX

pair:
	ORQ  BX, starts
	SHLQ $(2*const_hanBytes), BX
	ANDQ AX, BX
	JNZ  pair
	MOVQ starts, BX
	JMP  breakable

	// addMarks. CX has the bytes that go on with a mark.
addMarks:
	VPBROADCASTD bytes<>+20(SB), Y4
	VPBROADCASTD bytes<>+24(SB), Y5
	VPADDB       Y4, Y0, Y2
	VPADDB       Y4, Y1, Y3
	VPCMPGTB     Y5, Y2, Y2
	VPCMPGTB     Y5, Y3, Y3
	MASK(Y2, Y3, DX)
	MOVQ         letters, SAVED(chunkMasks_letters)
	MOVQ         capitals, SAVED(chunkMasks_capitals)
	MOVQ         spaces, SAVED(chunkMasks_spaces)
	VMOVQ        starts, X6
	VMOVQ        stop, X7
	ANDQ         marks, DX
	LEAQ         (DX)(DX*1), CX
	ANDQ         DX, CX
	ORQ          SAVED(chunkMasks_tails), CX
	ANDNQ        BX, CX, heads
	LEAQ         (marks)(marks*1), AX
	ANDNQ        AX, CX, after
	XORQ         marks, DX
	ORQ          DX, low
	TZCNTQ       SI, SI
	MOVQ         rules+24(FP), R12
	MOVQ         scanned_Marks(state), R13
	MOVQ         (scanned_Marks+8)(state), DX

mark:
	TZCNTQ  heads, BX
	TZCNTQ  after, CX
	MOVBLZX CHUNK(0)(BX*1), AX
	DECL    BX
	CMPL    CX, SI
	JAE     notPlain
	CLASS(BX)
	CLASS(CX)
	MOVWLZX Rules_Marks(R12)(AX*2), AX
	BLSIQ   heads, CX
	SHRL    $1, AX
	JZ      noMark
	MOVW    AX, (R13)(DX*2)
	SBBQ    AX, AX
	ANDQ    CX, AX
	ORQ     AX, stops
	INCQ    DX

nextMark:
	BLSRQ after, after
	BLSRQ heads, heads
	JNZ   mark
	MOVQ  DX, (scanned_Marks+8)(state)
	VMOVQ X7, stop
	RESTORE
	JMP   marked

noMark:
	JCC  notPlain
	CMPB scanned_script(state), $const_HanScript
	JEQ  notPlain
	MOVB $const_apostrophe, CHUNK(1)(BX*1)
	ORQ  CX, apostrophes
	JMP  nextMark

notPlain:
	LEAL  1(BX), stop
	RESTORE
	MOVQ  letters, SI
	ORQ   spaces, SI
	ORQ   marks, SI
	NOTQ  SI

backUp:
	MOVB    $0, scanned_more(state)
	MOVQ    SAVED(chunkMasks_tails), CX
	RORXQ   $1, CX, AX
	ORQ     AX, CX
	ANDNQ   marks, CX, CX
	BZHIQ   stop, spaces, AX
	LZCNTQ  AX, AX
	MOVL    $const_chunkBytes, BX
	SUBL    AX, BX
	BZHIQ   BX, CX, AX
	XORQ    AX, CX
	BTSQ    stop, CX
	TZCNTQ  CX, stop
	JZ      done
	JMP     stopped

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
	MOVQ   known, SAVED(chunkMasks_tails)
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
	ORQ    marks, AX
	LEAQ   1(AX), known
	ANDNQ  AX, known, known

	// Most letters are common ones, and need no turn in the loops below.
	MOVQ         rules+24(FP), AX
	LEAQ         Rules_Common(AX)(script*4), AX
	VPBROADCASTB Range_Before(AX), Y4
	VPBROADCASTB (Range_Before+1)(AX), Y5
	VPBROADCASTB Range_Last(AX), Y6
	VPBROADCASTB (Range_Last+1)(AX), Y7
	IS_COMMON(Y0, 0, Y2)
	IS_COMMON(Y1, 32, Y3)
	MASK(Y2, Y3, BX)
	ANDNQ        threes, BX, threes
	ANDNQ        twos, BX, twos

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
	JNE    otherThree

nextThree:
	BLSRQ threes, threes
	JNZ   three

stopThrees:
	KEEP_BELOW(threes, known)

checked:
	ANDQ  known, marks
	ANDQ  known, letters
	ANDNQ letters, marks, letters
	JMP   masked

otherThree:
	MARK_WIDE(threes, 7, stopThrees)
	JMP nextThree

change:
	LEAL  -0x80(CX), AX
	CMPL  AX, $(0x7FF-0x80)
	JA    otherTwo
	RORXL $6, CX, BX
	ANDL  $0x3F, CX
	ORL   $0xC0, BX
	ORL   $0x80, CX
	TZCNTQ twos, AX
	MOVB  BX, CHUNK(0)(AX*1)
	MOVB  CX, CHUNK(1)(AX*1)
	BLSIQ twos, AX
	ORQ   AX, SAVED(chunkMasks_changed)
	JMP   nextTwo

otherTwo:
	MARK_WIDE(twos, 3, stopTwos)
	JMP nextTwo

stopTwos:
	KEEP_BELOW(twos, known)
	JMP checkThrees
