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

DATA fields<>+0(SB)/8, $0
DATA fields<>+8(SB)/8, $2
DATA fields<>+16(SB)/8, $4
DATA fields<>+24(SB)/8, $6
DATA fields<>+32(SB)/4, $0x03030303
GLOBL fields<>(SB), RODATA|NOPTR, $36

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
	LEAQ -1(width), strip
	ANDQ $-32, strip

nextStrip:
	LEAQ  (base)(strip*1), DX
	VPXOR X0, X0, X0
	VPXOR X1, X1, X1
	VPXOR X2, X2, X2
	VPXOR X3, X3, X3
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
