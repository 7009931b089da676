//go:build !purego

#include "textflag.h"

#define next  SI
#define end   DI // of the rows
#define base  R8 // of the table
#define scale R9 // the width of a row
#define out   R10

// The four strip kernels differ only in the width of their vectors. Registers
// 0 to 3 hold the sums, 4 and 5 are scratch, 6 masks a byte to the four columns
// in hand. X8 to X10 hold the later columns'
// shifts, X11 the first's, and X12 the planes.

#define COLUMN(sum, following, t) \
	VPSLLW X12, following, t; \
	VPSUBW t, sum, t;         \
	WIDEN;                    \
	LEAQ   (out)(scale*4), out

#define STRIP(v0, v1, v2, v3, v4, v5, v6) \
	MOVQ         sums+0(FP), out;         \
	MOVQ         table+8(FP), base;       \
	MOVQ         width+16(FP), scale;     \
	MOVQ         planes+24(FP), BX;       \
	MOVQ         shift+32(FP), CX;        \
	VMOVQ        BX, X12;                 \
	VMOVQ        CX, X11;                 \
	VPADDQ       X12, X11, X8;            \
	VPADDQ       X12, X8, X9;             \
	VPADDQ       X12, X9, X10;            \
	SHLL         $2, BX;                  \
	MOVL         $0xFF, AX;               \
	BZHIL        BX, AX, AX;              \
	SHLL         CX, AX;                  \
	VMOVD        AX, X6;                  \
	VPBROADCASTW X6, v6;                  \
	VPXOR        X0, X0, X0;              \
	VPXOR        X1, X1, X1;              \
	VPXOR        X2, X2, X2;              \
	VPXOR        X3, X3, X3;              \
	MOVQ         rows_base+40(FP), next;  \
	MOVQ         rows_len+48(FP), CX;     \
	LEAQ         (next)(CX*4), end;       \
	NEGQ         CX;                      \
	JZ           summed;                  \
	PCALIGN      $32;                     \
row:                                      \
	MOVL         (end)(CX*4), AX;         \
	IMULQ        scale, AX;               \
	LOAD(v4);                             \
	VPAND_(v6, v4);                       \
	VPADDW       v4, v0, v0;              \
	VPSRLW       X8, v4, v5;              \
	VPADDW       v5, v1, v1;              \
	VPSRLW       X9, v4, v5;              \
	VPADDW       v5, v2, v2;              \
	VPSRLW       X10, v4, v5;             \
	VPADDW       v5, v3, v3;              \
	INCQ         CX;                      \
	JNZ          row;                     \
summed:                                   \
	VPSRLW       X11, v0, v0;             \
	VPXOR        X6, X6, X6;              \
	COLUMN(v0, v1, v4);               \
	COLUMN(v1, v2, v4);               \
	COLUMN(v2, v3, v4);               \
	COLUMN(v3, v6, v4);               \
	VZEROUPPER

#define VPAND_(a, b)   VPAND a, b, b

// WIDEN stores the 16-bit lanes of register 4 as 32-bit ones.
#define WIDEN \
	VPMOVZXWD X4, Y5;        \
	VMOVDQU   Y5, (out)

// LOAD spreads a row's bytes over 16-bit lanes. Reading more of a narrow row
// than it has would often fetch another cache line.
#define LOAD(v) VMOVD (base)(AX*1), v; VPMOVZXBW v, v

// func sumStrip4(sums *int32, table *byte, width, planes, shift int, rows []uint32)
TEXT ·sumStrip4(SB), NOSPLIT, $0-64
	STRIP(X0, X1, X2, X3, X4, X5, X6)
	RET

#undef LOAD
#define LOAD(v) VPMOVZXBW (base)(AX*1), v

// func sumStrip8(sums *int32, table *byte, width, planes, shift int, rows []uint32)
TEXT ·sumStrip8(SB), NOSPLIT, $0-64
	STRIP(X0, X1, X2, X3, X4, X5, X6)
	RET

#undef WIDEN
#define WIDEN \
	VPMOVZXWD    X4, Y5;          \
	VMOVDQU      Y5, (out);       \
	VEXTRACTI128 $1, Y4, X4;      \
	VPMOVZXWD    X4, Y5;          \
	VMOVDQU      Y5, 32(out)

// func sumStrip16(sums *int32, table *byte, width, planes, shift int, rows []uint32)
TEXT ·sumStrip16(SB), NOSPLIT, $0-64
	STRIP(Y0, Y1, Y2, Y3, Y4, Y5, Y6)
	RET

#undef VPAND_
#undef WIDEN
#define VPAND_(a, b)   VPANDD a, b, b
#define WIDEN \
	VPMOVZXWD     Y4, Z5;          \
	VMOVDQU32     Z5, (out);       \
	VEXTRACTI64X4 $1, Z4, Y4;      \
	VPMOVZXWD     Y4, Z5;          \
	VMOVDQU32     Z5, 64(out)

// func sumStrip32(sums *int32, table *byte, width, planes, shift int, rows []uint32)
TEXT ·sumStrip32(SB), NOSPLIT, $0-64
	STRIP(Z0, Z1, Z2, Z3, Z4, Z5, Z6)
	RET

#define FETCH(i) \
	MOVL       (4*i)(next), AX; \
	IMULQ      scale, AX;       \
	PREFETCHT0 (base)(AX*1)

// Fetching a few stray rows costs less than mispredicting the loop's end.
//
// func prefetchRows(table []byte, width int, rows []uint32)
TEXT ·prefetchRows(SB), NOSPLIT, $0-56
	MOVQ table_base+0(FP), base
	MOVQ width+24(FP), scale
	MOVQ rows_base+32(FP), next
	MOVQ rows_len+40(FP), CX

sixteen:
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7)
	FETCH(8); FETCH(9); FETCH(10); FETCH(11); FETCH(12); FETCH(13); FETCH(14); FETCH(15)
	ADDQ $64, next
	SUBQ $16, CX
	JG   sixteen
	RET
