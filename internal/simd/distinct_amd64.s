//go:build !purego

#include "textflag.h"
#include "lanes_amd64.h"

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

#define picked R12 // the end of the vectors of bits so far, on the stack
#define bits   Z0
#define masks  Z3
#define dims   Z4
#define odd    K7

// INTERSECT is VP2INTERSECTD (BX), Z0, K2, which the assembler lacks. It marks
// in K2 the lanes of Z0 that equal any lane at BX, and overwrites K3.
#define INTERSECT BYTE $0x62; BYTE $0xF2; BYTE $0x7F; BYTE $0x48; BYTE $0x68; BYTE $0x13

// func distinctAVX512(dst *uint32, codes []uint32, mask, dim uint32) int
TEXT ·distinctAVX512(SB), 0, $2112-48
	MOVQ         dst+0(FP), out
	MOVQ         codes_base+8(FP), next
	MOVQ         codes_len+16(FP), CX
	MOVL         mask+32(FP), AX
	VPBROADCASTD AX, masks
	MOVL         dim+36(FP), AX
	VPBROADCASTD AX, dims
	MOVL         $0xAAAA, AX
	KMOVW        AX, odd
	LEAQ         63(SP), base
	ANDQ         $-64, base
	MOVQ         base, picked
	XORL         count, count

vector:
	FIRST(CX, 16, DX)
	KMOVW       DX, K1
	VPANDD.Z    (next), masks, K1, bits
	VPSRLQ      $32, bits, Z1
	VPMULUDQ    dims, bits, bits
	VPMULUDQ    dims, Z1, Z1
	VPSRLQ      $32, bits, bits
	VMOVDQA32   Z1, odd, bits
	VMOVDQA32   bits, (picked)
	VPCONFLICTD bits, Z1
	VPTESTNMD   Z1, Z1, K1, K1
	MOVQ        base, BX
	CMPQ        BX, picked
	JE          keep

earlier:
	INTERSECT
	KANDNW K1, K2, K1
	ADDQ   $64, BX
	CMPQ   BX, picked
	JNE    earlier

keep:
	VPCOMPRESSD.Z bits, K1, bits
	VMOVDQU32   bits, (out)(count*4)
	KMOVW       K1, AX
	POPCNTL     AX, AX
	ADDQ        AX, count
	ADDQ        $64, picked
	ADDQ        $64, next
	SUBQ        $16, CX
	JG          vector

	MOVQ count, ret+40(FP)
	VZEROUPPER
	RET
