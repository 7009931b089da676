//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

// scanPlain follows plain.go and chunk.go, a section for each of their functions.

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
#define closers  R10
#define tails    R11
#define twos     R12
#define threes   R13
#define known    R14
#define changed  R15

// Once the letters are known, these take the place of others.
#define starts R8
#define ends   R9
#define names  R10
#define out    R12 // the next word
#define offset R13 // of its text
#define start  R14
#define length R15

// V0 to V3 hold the text, and V4 to V7 what is true of each byte.
#define EACH(test) test(V0, V4); test(V1, V5); test(V2, V6); test(V3, V7)

#define IS_LETTER(text, is) \
	VORR  V16.B16, text.B16, V8.B16; \
	VSUB  V17.B16, V8.B16, V8.B16;   \
	VUMIN V18.B16, V8.B16, is.B16;   \
	VCMEQ V8.B16, is.B16, is.B16

#define IS_CLOSER(text, is) \
	VAND  V20.B16, text.B16, is.B16;  \
	VTBL  is.B16, [V21.B16], is.B16;  \
	VCMEQ text.B16, is.B16, is.B16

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

// func scanPlain(s *scanned, text string, table *FoldTable, scripts uint32) int
TEXT ·scanPlain(SB), NOSPLIT, $0-48
	IF_PORTABLE(·scanPlainPortable)
	MOVD  s+0(FP), state
	MOVD  table+24(FP), entries
	ADD   $scanned_chunk, state, chunk
	MOVD  $0, read
	MOVD  (scanned_Words+8)(state), R20
	MOVD  R20, scanned_Closed(state)
	VMOVI $0x20, V16.B16
	VMOVI $0x61, V17.B16
	VMOVI $25, V18.B16
	VMOVQ $0x8040201008040201, $0x8040201008040201, V19
	VMOVI $0x0F, V20.B16
	VMOVQ $0x00000000000021FF, $0x3F2E002C00000000, V21 // the closers, by their low four bits

next:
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
	CMP  $const_LatinScript, script
	CSEL EQ, letters, ZR, letters
	EACH(IS_SPACE)
	MASK(spaces)
	ORN  known, spaces, spaces
	EACH(IS_CLOSER)
	MASK(closers)
	AND  known, closers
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
	ORR closers, R20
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
	SUB   $0x80, R22, R21
	CMP   $(0x7FF-0x80), R21
	BHI   stopTwos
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
	TST   $const_FoldCloses, R20
	BNE   stopThrees
	BIC   $(const_FoldOpens|const_FoldCloses), R22
	EOR   script<<const_FoldScript, R22
	CMP   $0x800, R21
	BLO   stopThrees
	CMP   R22, R21
	BNE   stopThrees
	DROP_LOWEST(threes)
	CBNZ  threes, three

stopThrees:
	BELOW(threes, R20)
	AND R20, known

checked:
	AND known, letters

masked:
	CMP $const_HanScript, script
	BEQ pairs

	// cutWords. R19 has the bytes before the stop, and R14 those that are closed.
	AND   letters<<1, capitals, R20
	BIC   capitals<<1, R20
	AND   letters<<1, closers
	AND   spaces>>1, closers
	ORR   spaces, letters, R21
	ORR   closers, R21
	ORN   R21, R20, R20
	BELOW(R20, R19)
	ANDS  R19, spaces
	CLZ   spaces, R20
	MOVD  $-1, R14
	LSR   R20, R14
	CSEL  EQ, ZR, R14, R14
	TST   $(1<<(const_chunkEnd-1)), R19
	CSEL  NE, R14, R19, R19
	AND   R19, letters
	LSL   $1, letters, R20
	BIC   letters, R20, ends
	BICS  R20, letters, starts
	BEQ   done
	CMP   R19, R14
	CSET  EQ, more
	CLZ   R19, R20
	ADD   $const_chunkBytes, read
	SUB   R20, read

	// addClosers. R19 has the stops.
	MOVBU scanned_MidSentence(state), R19
	EOR   $1, R19
	ANDS  R14, closers
	BEQ   noted
	MOVD  scanned_Marks(state), R12
	MOVD  (scanned_Marks+8)(state), R13

closer:
	LOWEST(closers, R20)
	MOVBU (chunk)(R20), R20
	NEG   closers, R21
	AND   closers, R21
	CMP   $0x2C, R20                        // a comma
	CSEL  EQ, ZR, R21, R21
	ORR   R21, R19
	LSL   $const_closerShift, R20
	ORR   $const_closerSides, R20
	MOVH  R20, (R12)(R13<<1)
	ADD   $1, R13
	DROP_LOWEST(closers)
	CBNZ  closers, closer
	MOVD  R13, (scanned_Marks+8)(state)

noted:
	AND     R14, starts, R20
	FMOVD   R20, F8
	VCNT    V8.B8, V8.B8
	VUADDLV V8.B8, V8
	FMOVD   F8, R21
	MOVD    scanned_Closed(state), R22
	ADD     R21, R22
	MOVD    R22, scanned_Closed(state)
	MVN     R20, R20
	CMN     R19, R20
	CSET    CC, R20
	MOVB    R20, scanned_MidSentence(state)
	MVN     starts, R20
	ADD     R19, R20                        // the openers
	B       cut

	// cutPairs. R19 is the length.
pairs:
	MVN  letters, letters
	LOWEST(letters, R19)
	CBZ  R19, done
	MOVD $(const_chunkBytes/const_pairBytes*const_pairBytes), R20
	CMP  $const_chunkEnd, R19
	CSET HS, more
	CSEL HS, R20, R19, R19
	ADD  R19, read
	MOVD $1, R20
	LSL  R19, R20
	SUB  $1, R20, R21
	MOVD $const_pairStarts, starts
	AND  R21, starts
	SUB  $1, starts, ends
	ORR  R20, ends

	// addWords. R1 and R19 have the buckets and their size, and R23 the folded text.
cut:
	ORR  changed, capitals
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

	// This is nearly always the line of the word's bucket.
	UMULH R19, R22, R20
	ADD   R1, R20
	PRFM  (R20), PLDL1KEEP

	MOVH    offset, word_Start(out)
	ADD     length, offset
	MOVH    offset, word_End(out)
	LSR     start, tails, R20
	NEG     length, R21
	LSL     R21, R20
	FMOVD   R20, F8
	VCNT    V8.B8, V8.B8
	VUADDLV V8.B8, V8
	FMOVD   F8, R20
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
