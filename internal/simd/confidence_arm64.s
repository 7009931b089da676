//go:build !purego

#include "textflag.h"
#include "kernel_arm64.h"
#include "confidence.h"

#define verdict   R0
#define texts     R1
#define models    R2
#define constants R3
#define left      R4 // texts

#define word0   V0
#define word1   V1
#define word2   V2
#define word3   V3
#define x       V4
#define y       V5
#define z       V6
#define term    V7
#define weight  V8
#define unknown V9
#define length  V10
#define counted V11
#define odds    V12
#define one     V13
#define scratch V14
#define zero    V15

#define PLUS(b, a, dst)           VFADD b.S4, a.S4, dst.S4
#define MINUS(b, a, dst)          VFSUB b.S4, a.S4, dst.S4
#define TIMES(b, a, dst)          VFMUL b.S4, a.S4, dst.S4
#define OVER(b, a, dst)           VFDIV b.S4, a.S4, dst.S4
#define LESSER(b, a, dst)         VFMIN b.S4, a.S4, dst.S4
#define GREATER(b, a, dst)        VFMAX b.S4, a.S4, dst.S4
#define PLUS_BITS(b, a, dst)      VADD b.S4, a.S4, dst.S4
#define MINUS_BITS(b, a, dst)     VSUB b.S4, a.S4, dst.S4
#define UP(bits, a, dst)          VSHL $bits, a.S4, dst.S4
#define DOWN(bits, a, dst)        VUSHR $bits, a.S4, dst.S4
#define DOWN_SIGNED(bits, a, dst) VSSHR $bits, a.S4, dst.S4
#define TO_FLOAT(a, dst)          VSCVTF a.S4, dst.S4
#define TO_WHOLE(a, dst)          VFCVTZS a.S4, dst.S4
#define COPY(a, dst)              VMOV a.B16, dst.B16
#define NUMBER(offset, dst)       ADD $(offset), constants, R5; VLD1R (R5), [dst.S4]
#define WEIGHT(offset, dst)       ADD $(offset), models, R5; VLD1R (R5), [dst.S4]
#define PUT(src, offset)          ADD $offset, verdict, R5; VST1 [src.S4], (R5)
#define GET(offset, dst)          ADD $offset, verdict, R5; VLD1 (R5), [dst.S4]

#define LOAD(offset) \
	FMOVQ (0*Evidence__size+offset)(texts), F0;             \
	FMOVQ (1*Evidence__size+offset)(texts), F1;             \
	FMOVQ (2*Evidence__size+offset)(texts), F2;             \
	FMOVQ (3*Evidence__size+offset)(texts), F3;             \
	VZIP1 V1.S4, V0.S4, V4.S4; VZIP2 V1.S4, V0.S4, V5.S4; \
	VZIP1 V3.S4, V2.S4, V6.S4; VZIP2 V3.S4, V2.S4, V7.S4; \
	VZIP1 V6.D2, V4.D2, V0.D2; VZIP2 V6.D2, V4.D2, V1.D2; \
	VZIP1 V7.D2, V5.D2, V2.D2; VZIP2 V7.D2, V5.D2, V3.D2

// func judge(v *Verdict, batch *[8]Evidence, n int, l *Logistics)
TEXT ·judge(SB), NOSPLIT, $0-32
	IF_PORTABLE(·judgePortable)
	MOVD  v+0(FP), verdict
	MOVD  batch+8(FP), texts
	MOVD  n+16(FP), left
	MOVD  l+24(FP), models
	MOVD  $·judgeNumbers(SB), constants
	VMOVI $0, zero.B16

four:
	JUDGE
	ADD  $(4*4), verdict
	ADD  $(4*Evidence__size), texts
	SUBS $4, left
	BGT  four
	RET
