//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"

#define spelling  R8
#define distances DI // a byte for each column
#define end       R9 // of the rows
#define count     R10 // of the rows, negated
#define width     R11 // of a row
#define strip     R12
#define base      SI // of the strip in the table
#define columns   R13
#define costs     R14 // 16 bits for each column
#define conversion R15

// ROW sets AX to where row number CX is in the table.
#define ROW \
	MOVL  (end)(CX*4), AX; \
	IMULQ width, AX

#define CLEAR(a, b, c, d) VPXOR a, a, a; VPXOR b, b, b; VPXOR c, c, c; VPXOR d, d, d

// ADD_NIBBLES adds a strip's first and third fields to even, and the others to odd.
#define ADD_NIBBLES(address, even, odd) \
	VMOVDQU address, Y12;    \
	VPSRLW  $2, Y12, Y13;    \
	VPAND   Y14, Y12, Y12;   \
	VPAND   Y14, Y13, Y13;   \
	VPADDB  Y12, even, even; \
	VPADDB  Y13, odd, odd

#define ADD_BYTES(nibbles, low, high) \
	VPSRLW $4, nibbles, Y13;  \
	VPAND  Y15, nibbles, Y12; \
	VPAND  Y15, Y13, Y13;     \
	VPADDB Y12, low, low;     \
	VPADDB Y13, high, high

DATA fields<>+0(SB)/8, $0
DATA fields<>+8(SB)/8, $2
DATA fields<>+16(SB)/8, $4
DATA fields<>+24(SB)/8, $6
DATA fields<>+32(SB)/4, $0x03030303
DATA fields<>+36(SB)/4, $0x33333333
DATA fields<>+40(SB)/4, $0x0F0F0F0F
GLOBL fields<>(SB), RODATA|NOPTR, $44

// func spell(vote *byte, sums *int32, rows []uint32, scale uint16, s *Spelling, c *Conversion)
//
// Stores are of whole vectors, in an order such that whatever spills past a
// field's end is overwritten later.
TEXT ·spell(SB), NOSPLIT, $0-64
	MOVQ         s+48(FP), spelling
	MOVQ         c+56(FP), conversion
	MOVQ         (Conversion_Offsets+8)(conversion), columns
	MOVQ         sums+8(FP), costs
	LEAQ         (costs)(columns*2), distances
	MOVQ         rows_base+16(FP), end
	MOVQ         rows_len+24(FP), count
	LEAQ         (end)(count*4), end
	NEGQ         count
	MOVQ         Spelling_Width(spelling), width
	MOVQ         Spelling_Table(spelling), base
	VPBROADCASTD fields<>+32(SB), Y8
	CMPQ         width, $8
	JA           wide

	// Each quarter of a vector sums one field of a narrow row.
	VMOVDQU fields<>(SB), Y9
	VPXOR   X0, X0, X0
	MOVQ    count, CX

narrowRow:
	ROW
	VPBROADCASTQ (base)(AX*1), Y4
	VPSRLVQ      Y9, Y4, Y4
	VPAND        Y8, Y4, Y4
	VPADDB       Y4, Y0, Y0
	INCQ         CX
	JNZ          narrowRow

	LEAQ         (distances)(width*2), BX
	VEXTRACTI128 $1, Y0, X1
	VMOVQ        X0, (distances)
	VPEXTRQ      $1, X0, (distances)(width*1)
	VMOVQ        X1, (BX)
	VPEXTRQ      $1, X1, (BX)(width*1)
	JMP          summed

wide:
	CMPQ width, $64
	JEQ  line
	LEAQ -1(width), strip
	ANDQ $-32, strip

nextStrip:
	LEAQ  (base)(strip*1), DX
	CLEAR(X0, X1, X2, X3)
	MOVQ  count, CX

wideRow:
	ROW
	VMOVDQU (DX)(AX*1), Y4
	VPSRLW  $2, Y4, Y5
	VPSRLW  $4, Y4, Y6
	VPSRLW  $6, Y4, Y7
	VPAND   Y8, Y4, Y4
	VPAND   Y8, Y5, Y5
	VPAND   Y8, Y6, Y6
	VPAND   Y8, Y7, Y7
	VPADDB  Y4, Y0, Y0
	VPADDB  Y5, Y1, Y1
	VPADDB  Y6, Y2, Y2
	VPADDB  Y7, Y3, Y3
	INCQ    CX
	JNZ     wideRow

	LEAQ    (distances)(strip*1), AX
	LEAQ    (AX)(width*2), BX
	VMOVDQU Y0, (AX)
	VMOVDQU Y1, (AX)(width*1)
	VMOVDQU Y2, (BX)
	VMOVDQU Y3, (BX)(width*1)
	SUBQ    $32, strip
	JGE     nextStrip
	JMP     summed

	// A row of a whole cache line, as the largest tables have, is worth a loop that
	// sums in nibbles. Those hold five rows, and are then added to the bytes.
line:
	VPBROADCASTD fields<>+36(SB), Y14
	VPBROADCASTD fields<>+40(SB), Y15
	CLEAR(X0, X1, X2, X3)
	CLEAR(X4, X5, X6, X7)

fiveRows:
	CLEAR(X8, X9, X10, X11)
	LEAQ    5(count), CX
	TESTQ   CX, CX
	MOVL    $0, DX
	CMOVQGT DX, CX

lineRow:
	MOVL (end)(count*4), AX
	SHLQ $6, AX
	ADD_NIBBLES((base)(AX*1), Y8, Y9)
	ADD_NIBBLES(32(base)(AX*1), Y10, Y11)
	INCQ count
	CMPQ count, CX
	JNE  lineRow

	ADD_BYTES(Y8, Y0, Y4)
	ADD_BYTES(Y10, Y1, Y5)
	ADD_BYTES(Y9, Y2, Y6)
	ADD_BYTES(Y11, Y3, Y7)
	TESTQ   count, count
	JNZ     fiveRows
	VMOVDQU Y0, (distances)
	VMOVDQU Y1, 32(distances)
	VMOVDQU Y2, 64(distances)
	VMOVDQU Y3, 96(distances)
	VMOVDQU Y4, 128(distances)
	VMOVDQU Y5, 160(distances)
	VMOVDQU Y6, 192(distances)
	VMOVDQU Y7, 224(distances)

summed:
	MOVQ         Conversion_Offsets(conversion), BX
	MOVQ         Conversion_Surcharges(conversion), DX
	VPBROADCASTW scale+40(FP), Y1
	VPBROADCASTW Conversion_Cap(conversion), Y2
	VPCMPEQW     Y0, Y0, Y0                        // the ceiling
	LEAQ         -const_Lanes(columns), AX

cost:
	VPMOVZXBW (distances)(AX*1), Y3
	VPSLLW    $8, Y3, Y3
	VPMULHUW  Y1, Y3, Y3
	VPADDUSW  (BX)(AX*2), Y3, Y3
	VMOVDQU   Y3, (costs)(AX*2)
	VPMINUW   (DX)(AX*2), Y2, Y4
	VPADDUSW  Y4, Y3, Y3
	VPMINUW   Y3, Y0, Y0
	SUBQ      $const_Lanes, AX
	JGE       cost

	VEXTRACTI128 $1, Y0, X3
	VPMINUW      X3, X0, X0
	VPHMINPOSUW  X0, X0
	VPBROADCASTW X0, Y0
	MOVQ         vote+0(FP), DI
	LEAQ         -const_Lanes(columns), AX

gain:
	VPSUBUSW     (costs)(AX*2), Y0, Y3
	VPSRLW       $3, Y3, Y3
	VEXTRACTI128 $1, Y3, X4
	VPACKUSWB    X4, X3, X3
	VMOVDQU      X3, (DI)(AX*1)
	SUBQ         $const_Lanes, AX
	JGE          gain
	VZEROUPPER
	RET
