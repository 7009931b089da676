//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"

#define conversion R0
#define columns    R1
#define costs      R2 // 16 bits for each column
#define distances  R3 // a byte for each column
#define width      R4 // of a row
#define table      R5
#define strip      R6
#define next       R7 // row
#define left       R8

// FIELD adds one field of the strip in V4 to its sum. V8 masks a field.
#define FIELD(shift, sum) \
	VUSHR $shift, V4.B16, V5.B16; \
	VAND  V8.B16, V5.B16, V5.B16; \
	VADD  V5.B16, sum.B16, sum.B16

// func spell(vote *byte, sums *int32, rows []uint32, scale uint16, s *Spelling, c *Conversion)
//
// Stores are of whole vectors, in an order such that whatever spills past a
// field's end is overwritten later.
TEXT ·spell(SB), NOSPLIT, $0-64
	MOVD  c+56(FP), conversion
	MOVD  (Conversion_Offsets+8)(conversion), columns
	MOVD  sums+8(FP), costs
	ADD   columns<<1, costs, distances
	MOVD  s+48(FP), R9
	MOVD  Spelling_Width(R9), width
	MOVD  Spelling_Table(R9), table
	VMOVI $3, V8.B16
	SUB   $1, width, strip
	BIC   $15, strip

nextStrip:
	ADD  strip, table, R10
	MOVD rows_base+16(FP), next
	MOVD rows_len+24(FP), left
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16

row:
	MOVWU.P 4(next), R9
	MADD    width, R10, R9, R9
	VLD1    (R9), [V4.B16]
	VAND    V8.B16, V4.B16, V5.B16
	VADD    V5.B16, V0.B16, V0.B16
	FIELD(2, V1)
	FIELD(4, V2)
	VUSRA   $6, V4.B16, V3.B16
	SUB     $1, left
	CBNZ    left, row

	ADD    strip, distances, R9
	VST1.P [V0.B16], (R9)(width)
	VST1.P [V1.B16], (R9)(width)
	VST1.P [V2.B16], (R9)(width)
	VST1   [V3.B16], (R9)
	SUBS   $16, strip
	BGE    nextStrip

	MOVD  Conversion_Offsets(conversion), R9
	MOVD  Conversion_Surcharges(conversion), R10
	MOVHU scale+40(FP), R11
	VDUP  R11, V1.H8
	SPREAD(Conversion_Cap(conversion), V2.H8)
	VMOVI $0xFF, V0.B16                          // the ceiling
	MOVD  costs, next
	MOVD  columns, left

cost:
	VLD1.P 8(distances), [V3.B8]
	VLD1.P 16(R9), [V6.H8]
	VLD1.P 16(R10), [V7.H8]
	VUXTL  V3.B8, V3.H8
	VUMULL V1.H4, V3.H4, V4.S4
	VUMULL2 V1.H8, V3.H8, V5.S4
	VSHRN $8, V4.S4, V3.H4
	VSHRN2 $8, V5.S4, V3.H8
	VUQADD V6.H8, V3.H8, V3.H8
	VST1.P [V3.H8], 16(next)
	VUMIN  V2.H8, V7.H8, V7.H8
	VUQADD V7.H8, V3.H8, V3.H8
	VUMIN  V3.H8, V0.H8, V0.H8
	SUBS   $8, left
	BGT    cost

	VUMINV V0.H8, V0
	VDUP V0.H[0], V0.H8
	MOVD vote+0(FP), R9

gain:
	VLD1.P 16(costs), [V3.H8]
	VUQSUB V3.H8, V0.H8, V3.H8
	VUSHR $3, V3.H8, V3.H8
	VUQXTN V3.H8, V3.B8
	VST1.P [V3.B8], 8(R9)
	SUBS   $8, columns
	BGT    gain
	RET
