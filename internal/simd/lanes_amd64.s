//go:build !purego

#include "textflag.h"

// Constants that several kernels share.

#define QUAD(name, at, a, b, c, d) \
	DATA name+(at)(SB)/8, $a;    \
	DATA name+(at+8)(SB)/8, $b;  \
	DATA name+(at+16)(SB)/8, $c; \
	DATA name+(at+24)(SB)/8, $d

// The bytes 0 to 63.
QUAD(·byteIndex, 0, 0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x1716151413121110, 0x1F1E1D1C1B1A1918)
QUAD(·byteIndex, 32, 0x2726252423222120, 0x2F2E2D2C2B2A2928, 0x3736353433323130, 0x3F3E3D3C3B3A3938)
GLOBL ·byteIndex(SB), RODATA|NOPTR, $64
