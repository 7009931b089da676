//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

// scanPlain follows plain.go, marks.go and chunk.go, a section for each of their functions.

#define state    R0
#define source   R1 // of the chunk
#define chunk    R2 // the folded copy
#define read     R3
#define entries  R4
#define script   R5
#define more     R6
#define capitals R7
#define letters  R8
#define spaces   R9
#define marks    R10
#define tails    R11
#define twos     R12
#define threes   R13
#define known    R14
#define changed  R15
#define allRules R17

// Once the letters are known, these take the place of others.
#define starts      R12
#define stop        R13
#define stops       R14
#define apostrophes R16
#define taken       R19 // the bytes before the stop
#define limit       R25 // the first unknown byte

// These do so while the marks are read.
#define heads R20
#define after R21 // the ends of the marks
#define low   R22 // the low bit of each byte's class

// And these while the words are.
#define ends   R9
#define names  R10
#define out    R8  // the next word
#define offset R13 // of its text
#define start  R14
#define length R15

// V0 to V3 hold the text, and V4 to V7 what is true of each byte.
#define EACH(test) test(V0, V4); test(V1, V5); test(V2, V6); test(V3, V7)

#define IN_RANGE(text, first, count, is) \
	VSUB  first.B16, text.B16, is.B16; \
	VCMHI is.B16, count.B16, is.B16

#define IS_LETTER(text, is)  VORR V16.B16, text.B16, is.B16; IN_RANGE(is, V17, V18, is)
#define IS_VISIBLE(text, is) IN_RANGE(text, V20, V21, is)
#define IS_DIGIT(text, is)   IN_RANGE(text, V23, V24, is)

#define LOWER(text, isLetter) \
	VAND V16.B16, isLetter.B16, isLetter.B16; \
	VORR text.B16, isLetter.B16, isLetter.B16

#define IS_SPACE(text, is) VCMEQ V16.B16, text.B16, is.B16
#define HAS_BIT(text, is)  VCMTST V22.B16, text.B16, is.B16

// MASK gathers V4 to V7 into a bit for each byte. V19 has each byte's bit.
#define MASK(mask) \
	VAND  V19.B16, V4.B16, V8.B16;   \
	VAND  V19.B16, V5.B16, V9.B16;   \
	VAND  V19.B16, V6.B16, V10.B16;  \
	VAND  V19.B16, V7.B16, V11.B16;  \
	VADDP V9.B16, V8.B16, V8.B16;    \
	VADDP V11.B16, V10.B16, V10.B16; \
	VADDP V10.B16, V8.B16, V8.B16;   \
	VADDP V8.B16, V8.B16, V8.B16;    \
	VMOV  V8.D[0], mask

// BIT sets mask to one bit of the text's bytes.
#define BIT(bit, mask) \
	VMOVI $bit, V22.B16; \
	EACH(HAS_BIT);       \
	MASK(mask)

#define BELOW(mask, dst) \
	SUB $1, mask, dst; \
	BIC mask, dst, dst

#define LOWEST(mask, dst) \
	RBIT mask, dst; \
	CLZ  dst, dst

#define DROP_LOWEST(mask) \
	SUB $1, mask, R26; \
	AND R26, mask

// FIRST sets dst to a mask of n bits, from 1 to 64.
#define FIRST(n, dst) \
	NEG  n, R26;   \
	MOVD $-1, dst; \
	LSR  R26, dst

// FILL sets every bit of a mask that is below its highest.
#define FILL(mask) \
	CMP  $0, mask;  \
	CLZ  mask, R26; \
	MOVD $-1, mask; \
	LSR  R26, mask; \
	CSEL EQ, ZR, mask, mask

#define COUNT(mask) \
	FMOVD   mask, F8;     \
	VCNT    V8.B8, V8.B8; \
	VUADDLV V8.B8, V8;    \
	FMOVD   F8, mask

// NEXT sets dst to the character after each of a mask.
#define NEXT(mask, dst) \
	ADD mask<<1, tails, dst; \
	BIC tails, dst

// CLASS shifts the class of a byte into R15.
#define CLASS(at) \
	LSR at, marks, R26;   \
	AND $1, R26;          \
	ADD R15<<1, R26, R15; \
	LSR at, low, R26;     \
	AND $1, R26;          \
	ADD R15<<1, R26, R15

// MARK_WIDE is markWide, of the character in R21 at the lowest of first. It adds its bytes
// to the marks, or else jumps. It uses R20 and R22.
#define MARK_WIDE(first, bytes, otherwise) \
	LSR   $6, R21, R22;                  \
	ADD   R22<<3, allRules, R22;         \
	MOVD  Rules_Punctuation(R22), R22;   \
	LSR   R21, R22;                      \
	TBZ   $0, R22, otherwise;            \
	MOVWU (entries)(R21<<2), R22;        \
	TST   $const_FoldSymbol, R22;        \
	BEQ   otherwise;                     \
	AND   $const_FoldRune, R22;          \
	CMP   $const_apostrophe, R22;        \
	MOVD  $const_WidePunctuation, R22;   \
	CINC  EQ, R22, R22;                  \
	LOWEST(first, R20);                  \
	MOVB  R22, (chunk)(R20);             \
	MOVD  $bytes, R22;                   \
	LSL   R20, R22;                      \
	ORR   R22, marks

// TWO and THREE set R21 to the character of so many bytes at R20. They use R22.
#define TWO \
	MOVBU (R20), R22;  \
	MOVBU 1(R20), R21; \
	BFI   $6, R22, $5, R21

#define THREE \
	MOVBU 2(R20), R21;       \
	MOVBU 1(R20), R22;       \
	BFI   $6, R22, $6, R21;  \
	MOVBU (R20), R22;        \
	BFI   $12, R22, $4, R21

// BIND is bindBytes, of code and 0. R24 has the salt and R25 the multiplier.
#define BIND(code) \
	EOR   R24, code;      \
	UMULH R25, code, R26; \
	MUL   R25, code;      \
	EOR   R26, code

// func scanPlain(s *scanned, text string, rules *Rules, scripts uint32) int
TEXT ·scanPlain(SB), NOSPLIT, $0-48
	IF_PORTABLE(·scanPlainPortable)
	MOVD  s+0(FP), state
	MOVD  rules+24(FP), allRules
	ADD   $scanned_chunk, state, chunk
	MOVD  $0, read
	MOVD  (scanned_Words+8)(state), R20
	MOVD  R20, scanned_Closed(state)
	VMOVI $0x20, V16.B16 // a space
	VMOVI $0x61, V17.B16 // a
	VMOVI $26, V18.B16
	VMOVQ $0x8040201008040201, $0x8040201008040201, V19
	VMOVI $0x21, V20.B16 // !
	VMOVI $94, V21.B16
	VMOVI $0x30, V23.B16 // 0
	VMOVI $10, V24.B16

next:
	MOVD Rules_Table(allRules), entries
	MOVD text_base+8(FP), source
	MOVD text_len+16(FP), R19
	ADD  read, source
	SUBS read, R19
	BLE  done
	PRFM 256(source), PLDL1KEEP
	MOVD (scanned_Words+8)(state), R20
	CMP  $const_WindowWords, R20
	BHS  done
	MOVD (scanned_Marks+8)(state), R20
	CMP  $const_WindowMarks, R20
	BHS  done
	MOVD (scanned_Folded+8)(state), R20
	CMP  $const_windowBytes, R20
	BHS  done

	// It reads past the end of a short text, which is copied if that would reach another page.
	MOVD $-1, known
	CMP  $const_chunkBytes, R19
	BHS  firstLetter
	LSL  R19, known
	MVN  known, known
	ADD  $(const_chunkBytes-1), source, R20
	ADD  R19, source, R21
	SUB  $1, R21
	EOR  R21, R20
	TBZ  $12, R20, firstLetter

copy:
	SUB   $1, R19
	MOVBU (source)(R19), R20
	MOVB  R20, (chunk)(R19)
	CBNZ  R19, copy
	MOVD  chunk, source

	// Whatever a malformed character decodes to, it is no letter in the masks.
firstLetter:
	MOVBU (source), R21
	TBZ   $7, R21, decoded
	MOVD  source, R20
	TBZ   $5, R21, narrow
	THREE
	B     decoded

narrow:
	TWO

decoded:
	MOVWU (entries)(R21<<2), script
	UBFX  $const_FoldScript, script, $5, script
	MOVWU scripts+32(FP), R20
	LSR   script, R20
	TBZ   $0, R20, done

	// chunkText.read. R19 has the bit of lower case.
	VLD1 (source), [V0.B16, V1.B16, V2.B16, V3.B16]
	EACH(IS_LETTER)
	MASK(letters)
	EACH(LOWER)
	VST1 [V4.B16, V5.B16, V6.B16, V7.B16], (chunk)
	BIT(0x20, R19)
	AND  known, letters
	BIC  R19, letters, capitals
	EACH(IS_VISIBLE)
	MASK(marks)
	AND  known, marks
	BIC  letters, marks
	CMP  $const_LatinScript, script
	CSEL EQ, letters, ZR, letters
	EACH(IS_SPACE)
	MASK(spaces)
	ORN  known, spaces, spaces
	MOVD $0, tails
	MOVD $0, changed
	BIT(0x80, R20)
	ANDS known, R20
	BEQ  masked

	// The bytes of UTF-8 start 10 for a tail, 110 for the head of two, and 1110 for that of three.
	BIT(0x40, twos)
	BIT(0x10, threes)
	BIC twos, R20, tails
	AND twos, R20
	AND tails>>1, R20
	BIC R19, R20, twos
	BIC threes, R20, threes
	AND R19, threes
	AND tails>>2, threes
	ORR twos, letters
	ORR twos<<1, letters
	ORR threes, letters
	ORR threes<<1, letters
	ORR threes<<2, letters
	ORR spaces, letters, R20
	ORR marks, R20
	MVN R20, R20
	BELOW(R20, known)

	// foldTwos
	ANDS known, twos
	BEQ  checkThrees

two:
	LOWEST(twos, R19)
	ADD   R19, source, R20
	TWO
	MOVWU (entries)(R21<<2), R22
	EOR   script<<const_FoldScript, R22
	CMP   $0x80, R21
	BLO   stopTwos
	CMP   R22, R21
	BEQ   nextTwo
	SUB   $0x80, R22, R20
	CMP   $(0x7FF-0x80), R20
	BHI   otherTwo
	MOVD  $0x80C0, R21
	BFI   $8, R22, $6, R21
	ORR   R22>>6, R21
	MOVH  R21, (chunk)(R19)
	NEG   twos, R21
	AND   twos, R21
	ORR   R21, changed

nextTwo:
	DROP_LOWEST(twos)
	CBNZ twos, two

stopTwos:
	BELOW(twos, R20)
	AND R20, known

checkThrees:
	ANDS known, threes
	BEQ  checked
	MOVD $0, R23 // the entry before

three:
	LOWEST(threes, R20)
	ADD   source, R20
	THREE
	MOVWU (entries)(R21<<2), R22
	AND   R23<<1, R22, R20
	MOVD  R22, R23
	CMP   $0x800, R21
	BLO   stopThrees
	BIC   $(const_FoldOpens|const_FoldCloses), R22
	AND   $const_FoldCloses, R20 // which is left if the two compose
	ORR   R20, R22
	EOR   script<<const_FoldScript, R22
	CMP   R22, R21
	BNE   otherThree

nextThree:
	DROP_LOWEST(threes)
	CBNZ threes, three

stopThrees:
	BELOW(threes, R20)
	AND R20, known

checked:
	AND known, marks
	AND known, letters
	BIC marks, letters

masked:
	// cut. R20 has all that may stop the chunk.
	BIC letters<<1, letters, starts
	ORR spaces, letters, R20
	ORR marks, R20
	MVN R20, R20
	LOWEST(R20, limit)
	AND letters<<1, capitals, R21
	BIC capitals<<1, R21
	ORR R21, R20
	ORR changed, capitals

	// doubtfulEnds
	MOVBU scanned_Touching(state), R21
	ORR   marks<<1, R21
	AND   starts, R21
	NEXT(R21, R21)
	AND   tails>>1, starts, R22
	NEXT(R22, R22)
	AND   R21, R22, R23
	BIC   letters, R23
	ORR   R23, R20
	ORR   R21, R22
	AND   letters, R21
	NEXT(R21, R21)
	ORR   R21, R22
	AND   marks, R22
	ORR   R22, R20
	LOWEST(R20, stop)
	CBZ   stop, done

	// R21 has the breaks.
	AND  spaces<<1, starts, R21
	CMP  $const_HanScript, script
	BNE  breakable
	AND  letters<<const_hanBytes, letters, R20
	MOVD starts, R21

pair:
	ORR  R21, starts
	ANDS R21<<(2*const_hanBytes), R20, R21
	BNE  pair
	MOVD starts, R21

breakable:
	CMP  $const_chunkEnd, stop
	BLO  backUp
	MOVD $1, more
	FIRST(stop, taken)
	AND  taken, spaces, R20
	TBNZ $(const_chunkBytes-1), R20, stopped
	AND  taken, R21
	ORR  $1, R21
	CLZ  R21, stop
	EOR  $(const_chunkBytes-1), stop
	B    stopped

otherTwo:
	MARK_WIDE(twos, 3, stopTwos)
	B nextTwo

otherThree:
	MARK_WIDE(threes, 7, stopThrees)
	B nextThree

noMark:
	BLO  notPlain
	CMP  $const_HanScript, script
	BEQ  notPlain
	ADD  $1, R1
	MOVD $const_apostrophe, R26
	MOVB R26, (chunk)(R1)
	ORR  R4, apostrophes
	B    nextMark

notPlain:
	LOWEST(heads, stop)

backUp:
	MOVD $0, more
	FIRST(stop, taken)
	AND  taken, spaces, R20
	FILL(R20)
	ORR  tails>>1, tails, R21
	BIC  R21, marks, R21
	BIC  R20, R21
	ORN  taken, R21, R21
	LOWEST(R21, stop)

stopped:
	// addMarks. R23 first has the bytes that go on with a mark, and then the count of marks.
	CBZ   stop, done
	FIRST(stop, taken)
	MOVBU scanned_MidSentence(state), stops
	EOR   $1, stops
	MOVD  $0, apostrophes
	ANDS  taken, marks, heads
	BEQ   marked
	EACH(IS_DIGIT)
	MASK(low)
	AND   marks, low
	AND   low<<1, low, R23
	ORR   tails, R23
	BIC   R23, heads
	LSL   $1, marks, after
	BIC   R23, after
	EOR   marks, low
	ORR   letters, low
	MOVD  scanned_Marks(state), R24
	MOVD  (scanned_Marks+8)(state), R23

mark:
	LOWEST(heads, R1)
	LOWEST(after, R4)
	CMP   limit, R4
	BHS   notPlain
	MOVBU (chunk)(R1), R15
	SUB   $1, R1
	CLASS(R1)
	CLASS(R4)
	ADD   R15<<1, allRules, R15
	MOVHU Rules_Marks(R15), R15
	NEG   heads, R4
	AND   heads, R4
	CMP   $const_JoinsWord, R15
	BLS   noMark
	TST   $1, R15
	CSEL  NE, R4, ZR, R4
	ORR   R4, stops
	LSR   $1, R15
	MOVH  R15, (R24)(R23<<1)
	ADD   $1, R23

nextMark:
	DROP_LOWEST(after)
	DROP_LOWEST(heads)
	CBNZ heads, mark
	MOVD R23, (scanned_Marks+8)(state)

marked:
	ADD  stop, read
	SUB  $1, stop, R20
	LSR  R20, spaces, R21
	AND  $1, R21
	ORR  R21, more
	LSR  R20, marks, R21
	AND  $1, R21
	MOVB R21, scanned_Touching(state)

	AND  taken, letters
	AND  letters, starts
	EOR  starts, letters, R20
	ORR  apostrophes, R20
	LSL  $1, letters, ends
	BIC  R20, ends
	ORR  apostrophes<<1, ends
	NEXT(starts, R20)
	BIC  letters, R20
	COUNT(R20)
	MOVD scanned_Lone(state), R21
	ADD  R20, R21
	MOVD R21, scanned_Lone(state)
	ORR  apostrophes, tails

	// R20 has the closed words.
	BIC  letters, taken, R20
	FILL(R20)
	AND  starts, R20
	MVN  R20, R21
	CMN  stops, R21
	CSET CC, R21
	MOVB R21, scanned_MidSentence(state)
	CBZ  R20, addWords
	COUNT(R20)
	MOVD (scanned_Words+8)(state), R21
	ADD  R21, R20
	MOVD R20, scanned_Closed(state)

	// R1 and R19 have the buckets and their size, and R23 the folded text.
addWords:
	MVN  starts, R20
	ADD  stops, R20 // the openers
	BIC  R20, capitals, names
	MOVD scanned_Words(state), out
	MOVD (scanned_Words+8)(state), R20
	ADD  R20<<4, out
	MOVD scanned_Folded(state), R23
	MOVD (scanned_Folded+8)(state), offset
	MOVD $const_codeSalt, R24
	MOVD $const_codeMul, R25
	MOVD $0, R19
	MOVD scanned_Indexes(state), R20
	CBZ  R20, word
	MOVD (R20)(script<<3), R20
	LDP  VoteIndex_buckets(R20), (R1, R19)

word:
	LOWEST(starts, start)
	LOWEST(ends, length)
	SUB  start, length
	ADD  start, chunk, R20
	ADD  offset, R23, R21
	VLD1 (R20), [V0.B16, V1.B16, V2.B16, V3.B16]
	VST1 [V0.B16, V1.B16, V2.B16, V3.B16], (R21)

	// A word of under 16 bytes takes no branch: its first eight are bound in any case.
	MOVD (R20), R22
	BIND(R22)
	CMP  $8, length
	CSEL LO, ZR, R22, R22
	CMP  $16, length
	BLO  last
	MOVD $16, R21

eight:
	ADD  R21, R20, R26
	MOVD -8(R26), R26
	EOR  R26, R22
	BIND(R22)
	ADD  $8, R21
	CMP  length, R21
	BLS  eight

last:
	BIC   $7, length, R21
	MOVD  (R20)(R21), R20
	UBFIZ $3, length, $3, R21
	MOVD  $-1, R26
	LSL   R21, R26
	BIC   R26, R20
	EOR   R20, R22
	BIND(R22)
	BIND(R22)
	MOVD  R22, word_Code(out)

	// An embedded model is not aligned, so a bucket may lie in two cache lines.
	UMULH R19, R22, R20
	BIC   $(const_BucketBytes-1), R20
	ADD   R1, R20
	PRFM  (R20), PLDL1KEEP
	ADD   $(const_BucketBytes-1), R20
	PRFM  (R20), PLDL1KEEP

	MOVH    offset, word_Start(out)
	ADD     length, offset
	MOVH    offset, word_End(out)
	LSR     start, tails, R20
	NEG     length, R21
	LSL     R21, R20
	COUNT(R20)
	SUB     R20, length
	MOVB    length, word_Chars(out)
	MOVB    script, word_Script(out)
	LSR     start, capitals, R20
	LSR     start, names, R21
	AND     $1, R20
	AND     $1, R21
	ADD     R21, R20
	MOVB    R20, word_Role(out)

	ADD  $word__size, out
	DROP_LOWEST(ends)
	DROP_LOWEST(starts)
	CBNZ starts, word
	MOVD offset, (scanned_Folded+8)(state)
	MOVD scanned_Words(state), R20
	SUB  R20, out
	LSR  $4, out
	MOVD out, (scanned_Words+8)(state)
	CBNZ more, next

done:
	MOVD text_len+16(FP), R20
	CMP  R20, read
	CSEL LO, read, R20, read
	MOVD read, ret+40(FP)
	RET
