//go:build !purego

#include "textflag.h"
#include "kernel_amd64.h"
#include "confidence.h"

#define verdict DX
#define texts   SI
#define models  DI

#define word0   Y0
#define word1   Y1
#define word2   Y2
#define word3   Y3
#define x       Y4
#define y       Y5
#define z       Y6
#define term    Y7
#define weight  Y8
#define unknown Y9
#define length  Y10
#define counted Y11
#define odds    Y12
#define one     Y13
#define scratch Y14
#define zero    Y15

#define PLUS(b, a, dst)           VADDPS b, a, dst
#define MINUS(b, a, dst)          VSUBPS b, a, dst
#define TIMES(b, a, dst)          VMULPS b, a, dst
#define OVER(b, a, dst)           VDIVPS b, a, dst
#define LESSER(b, a, dst)         VMINPS b, a, dst
#define GREATER(b, a, dst)        VMAXPS b, a, dst
#define PLUS_BITS(b, a, dst)      VPADDD b, a, dst
#define MINUS_BITS(b, a, dst)     VPSUBD b, a, dst
#define UP(bits, a, dst)          VPSLLD $bits, a, dst
#define DOWN(bits, a, dst)        VPSRLD $bits, a, dst
#define DOWN_SIGNED(bits, a, dst) VPSRAD $bits, a, dst
#define TO_FLOAT(a, dst)          VCVTDQ2PS a, dst
#define TO_WHOLE(a, dst)          VCVTTPS2DQ a, dst
#define COPY(a, dst)              VMOVAPS a, dst
#define NUMBER(offset, dst)       VBROADCASTSS ·judgeNumbers+offset(SB), dst
#define WEIGHT(offset, dst)       VBROADCASTSS (offset)(models), dst
#define PUT(src, offset)          VMOVUPS src, offset(verdict)
#define GET(offset, dst)          VMOVUPS offset(verdict), dst

// TWO_TEXTS loads half of a text's Evidence, and above it that of the text four on.
#define TWO_TEXTS(text, offset, low, both) \
	VMOVDQU     (text*Evidence__size+offset)(texts), low; \
	VINSERTI128 $1, ((text+4)*Evidence__size+offset)(texts), both, both

#define LOAD(offset) \
	TWO_TEXTS(0, offset, X0, Y0); TWO_TEXTS(1, offset, X1, Y1); \
	TWO_TEXTS(2, offset, X2, Y2); TWO_TEXTS(3, offset, X3, Y3); \
	VPUNPCKLDQ  Y1, Y0, Y4; VPUNPCKHDQ  Y1, Y0, Y5;             \
	VPUNPCKLDQ  Y3, Y2, Y6; VPUNPCKHDQ  Y3, Y2, Y7;             \
	VPUNPCKLQDQ Y6, Y4, Y0; VPUNPCKHQDQ Y6, Y4, Y1;             \
	VPUNPCKLQDQ Y7, Y5, Y2; VPUNPCKHQDQ Y7, Y5, Y3

// func judge(v *Verdict, batch *[8]Evidence, n int, l *Logistics)
TEXT ·judge(SB), NOSPLIT, $0-32
	IF_PORTABLE(·judgePortable)
	MOVQ  v+0(FP), verdict
	MOVQ  batch+8(FP), texts
	MOVQ  l+24(FP), models
	VPXOR zero, zero, zero
	JUDGE
	VZEROUPPER
	RET
