//go:build !purego

#include "textflag.h"

// The kernels of votes.go, in NEON.

// Instructions that the assembler lacks, with their operands in its order.
#define THREE(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define UMLAL_H8(m, n, d)    THREE(0x2E208000, m, n, d)
#define UMLAL2_H8(m, n, d)   THREE(0x6E208000, m, n, d)
#define SMAX_H8(m, n, d)     THREE(0x4E606400, m, n, d)
#define SMIN_H8(m, n, d)     THREE(0x4E606C00, m, n, d)
#define CMGT_H8(m, n, d)     THREE(0x4E603400, m, n, d)
#define SMIN_S4(m, n, d)     THREE(0x4EA06C00, m, n, d)
#define MUL_S4(m, n, d)      THREE(0x4EA09C00, m, n, d)
#define SADDW_S4(m, n, d)    THREE(0x0E601000, m, n, d)
#define SADDW2_S4(m, n, d)   THREE(0x4E601000, m, n, d)
#define SSUBL_S4(m, n, d)    THREE(0x0E602000, m, n, d)
#define SSUBL2_S4(m, n, d)   THREE(0x4E602000, m, n, d)
#define FMUL_S4(m, n, d)     THREE(0x6E20DC00, m, n, d)
#define FMAX_S4(m, n, d)     THREE(0x4E20F400, m, n, d)
#define SCVTF_S4(n, d)       THREE(0x4E21D800, 0, n, d)
#define FCVTZS_S4(n, d)      THREE(0x4EA1B800, 0, n, d)
#define SMAXV_H8(n, d)       THREE(0x4E70A800, 0, n, d)
#define UMINV_H8(n, d)       THREE(0x6E71A800, 0, n, d)
#define SMINV_S4(n, d)       THREE(0x4EB1A800, 0, n, d)
#define SSHR8_S4(n, d)       THREE(0x4F380400, 0, n, d)
#define SQXTN_H4(n, d)       THREE(0x0E614800, 0, n, d)
#define SQXTN2_H8(n, d)      THREE(0x4E614800, 0, n, d)
#define SQSHRUN3_B8(n, d)    THREE(0x2F0D8400, 0, n, d)

#define SPREAD(constant, v) \
	MOVW constant, R9; \
	VDUP R9, v

// func addVoteSIMD(totals []int16, vote *byte, weight int16)
TEXT ·addVoteSIMD(SB), NOSPLIT, $0-34
	MOVD totals_base+0(FP), R0
	MOVD totals_len+8(FP), R1
	MOVD vote+24(FP), R2
	MOVH weight+32(FP), R3
	VDUP R3, V3.B16

next:
	VLD1   (R0), [V0.H8, V1.H8]
	VLD1.P 16(R2), [V2.B16]
	UMLAL_H8(3, 2, 0)
	UMLAL2_H8(3, 2, 1)
	VST1.P [V0.H8, V1.H8], 32(R0)
	SUBS   $16, R1
	BGT    next
	RET

// func leadersSIMD(totals []int16) (best int, second int16)
//
// Each lane keeps its highest total in V0, that total's column in V2, and its
// next highest in V1.
TEXT ·leadersSIMD(SB), NOSPLIT, $0-34
	MOVD  totals_base+0(FP), R0
	MOVD  totals_len+8(FP), R1
	SPREAD($0x8000, V0.H8)
	SPREAD($8, V4.H8)
	VMOVQ $0x0003000200010000, $0x0007000600050004, V3
	VMOV  V0.B16, V1.B16
	VMOV  V3.B16, V2.B16

next:
	VLD1.P 16(R0), [V5.H8]
	CMGT_H8(0, 5, 6)
	VBIT   V6.B16, V3.B16, V2.B16
	SMIN_H8(5, 0, 6)
	SMAX_H8(5, 0, 0)
	SMAX_H8(6, 1, 1)
	VADD   V4.H8, V3.H8, V3.H8
	SUBS   $8, R1
	BGT    next

	// The best column is the lowest among the lanes that have the highest total.
	SMAXV_H8(0, 5)
	VDUP V5.H[0], V5.H8
	CMGT_H8(0, 5, 6)
	VORR V2.B16, V6.B16, V6.B16
	UMINV_H8(6, 6)
	VMOV V6.H[0], R2
	MOVD R2, best+24(FP)

	// That lane offers its next highest total, and the others their highest.
	VDUP  V6.H[0], V6.H8
	VCMEQ V2.H8, V6.H8, V6.H8
	VBIT  V6.B16, V1.B16, V0.B16
	SMAXV_H8(0, 0)
	VMOV  V0.H[0], R2
	MOVH  R2, second+32(FP)
	RET

// ADD_POWERS adds Exp2 of four gaps to V0.
#define ADD_POWERS(n, v) \
	SCVTF_S4(n, n);         \
	FMUL_S4(2, n, n);       \
	FMAX_S4(3, n, n);       \
	FCVTZS_S4(n, n);        \
	VADD V4.S4, v.S4, v.S4; \
	FCVTZS_S4(n, n);        \
	VADD v.S4, V0.S4, V0.S4

// func massSIMD(totals []int16, top int32, scale float32) int32
TEXT ·massSIMD(SB), NOSPLIT, $0-36
	MOVD  totals_base+0(FP), R0
	MOVD  totals_len+8(FP), R1
	SPREAD(top+24(FP), V1.H8)
	MOVWU scale+28(FP), R2
	ADD   $(23<<23), R2            // scale * 2^23, so that a gap lands in the exponent
	VDUP  R2, V2.S4
	SPREAD($0xCD200000, V3.S4)     // -20 * 2^23
	SPREAD($((127+18)<<23), V4.S4) // massUnit
	VEOR  V0.B16, V0.B16, V0.B16

next:
	VLD1.P 16(R0), [V7.H8]
	SSUBL_S4(1, 7, 5)
	SSUBL2_S4(1, 7, 6)
	ADD_POWERS(5, V5)
	ADD_POWERS(6, V6)
	SUBS   $8, R1
	BGT    next

	VADDV V0.S4, V0
	VMOV  V0.S[0], R2
	MOVW  R2, ret+32(FP)
	RET

// func toVoteSIMD(vote []byte, costs *int32, offsets, surcharges *int16, scale, limit int32)
TEXT ·toVoteSIMD(SB), NOSPLIT, $0-56
	MOVD vote_len+8(FP), R1
	MOVD costs+24(FP), R2
	MOVD offsets+32(FP), R3
	MOVD surcharges+40(FP), R4
	SPREAD(scale+48(FP), V1.S4)
	SPREAD(limit+52(FP), V2.H8)
	SPREAD($0x7FFFFFFF, V0.S4) // the ceiling

cost:
	VLD1   (R2), [V3.S4, V4.S4]
	VLD1.P 16(R3), [V5.H8]
	VLD1.P 16(R4), [V6.H8]
	MUL_S4(1, 3, 3)
	MUL_S4(1, 4, 4)
	SSHR8_S4(3, 3)
	SSHR8_S4(4, 4)
	SADDW_S4(5, 3, 3)
	SADDW2_S4(5, 4, 4)
	VST1.P [V3.S4, V4.S4], 32(R2)
	SMIN_H8(2, 6, 6)
	SADDW_S4(6, 3, 3)
	SADDW2_S4(6, 4, 4)
	SMIN_S4(3, 0, 0)
	SMIN_S4(4, 0, 0)
	SUBS   $8, R1
	BGT    cost

	SMINV_S4(0, 0)
	VDUP V0.S[0], V0.S4
	MOVD vote_base+0(FP), R0
	MOVD vote_len+8(FP), R1
	MOVD costs+24(FP), R2

gain:
	VLD1.P 32(R2), [V3.S4, V4.S4]
	VSUB   V3.S4, V0.S4, V3.S4
	VSUB   V4.S4, V0.S4, V4.S4
	SQXTN_H4(3, 5)
	SQXTN2_H8(4, 5)
	SQSHRUN3_B8(5, 5) // which also turns what is negative to 0
	VST1.P [V5.B8], 8(R0)
	SUBS   $8, R1
	BGT    gain
	RET

// func Prefetch(data []byte)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVD data_base+0(FP), R0
	MOVD data_len+8(FP), R1
	LSR  $2, R1
	PRFM (R0), PLDL1KEEP
	ADD  R1, R0
	PRFM (R0), PLDL1KEEP
	ADD  R1, R0
	PRFM (R0), PLDL1KEEP
	ADD  R1, R0
	PRFM (R0), PLDL1KEEP
	RET
