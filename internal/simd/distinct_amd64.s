//go:build !purego

#include "textflag.h"

#define next  SI
#define end   DI
#define base  R8 // of seen
#define scale R9 // the dimension
#define out   R10
#define count R11

// func distinctBMI(dst, codes []uint32, seen *uint64, mask, dim uint32) int
TEXT ·distinctBMI(SB), NOSPLIT, $0-72
	MOVQ  dst_base+0(FP), out
	MOVQ  codes_base+24(FP), next
	MOVQ  codes_len+32(FP), CX
	MOVQ  seen+48(FP), base
	MOVL  mask+56(FP), R12
	MOVL  dim+60(FP), scale
	LEAQ  (next)(CX*4), end
	XORL  count, count
	TESTQ CX, CX
	JZ    done
	NEGQ  CX

	PCALIGN $32

pick:
	MOVL  (end)(CX*4), AX
	ANDL  R12, AX
	IMULQ scale, AX
	RORXQ $32, AX, BX
	SHRQ  $38, AX
	MOVQ  (base)(AX*8), DX
	MOVL  BX, (out)(count*4)
	BTSQ  BX, DX
	MOVQ  DX, (base)(AX*8)
	SBBQ  $-1, count
	INCQ  CX
	JNZ   pick

	MOVQ count, DX

	PCALIGN $32

forget:
	MOVL -4(out)(DX*4), AX
	SHRL $6, AX
	MOVQ CX, (base)(AX*8)
	DECQ DX
	JNZ  forget

done:
	MOVQ count, ret+64(FP)
	RET
