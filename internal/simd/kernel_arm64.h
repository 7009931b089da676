#include "go_asm.h"

// IF_PORTABLE hands the call to twin, which is in Go and has the same arguments,
// if portable is the active kernel. It must come first, in a function that has no frame.
#define IF_PORTABLE(twin) MOVBU ·active(SB), R0; CBNZ R0, 2(PC); JMP twin(SB)

// SPREAD sets every lane of v to a number. It uses R26.
#define SPREAD(number, v) \
	MOVW number, R26; \
	VDUP R26, v

// Instructions that the assembler lacks. They take the numbers of vector
// registers, in its order, and are named for the lanes of their result.
#define OPCODE(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define UMLAL_H8(m, n, d)  OPCODE(0x2E208000, m, n, d)
#define UMLAL2_H8(m, n, d) OPCODE(0x6E208000, m, n, d)
#define SMAX_H8(m, n, d)   OPCODE(0x4E606400, m, n, d)
#define SMIN_H8(m, n, d)   OPCODE(0x4E606C00, m, n, d)
#define CMGT_H8(m, n, d)   OPCODE(0x4E603400, m, n, d)
#define UQADD_H8(m, n, d)  OPCODE(0x6E600C00, m, n, d)
#define UQSUB_H8(m, n, d)  OPCODE(0x6E602C00, m, n, d)
#define SMAX_S4(m, n, d)   OPCODE(0x4EA06400, m, n, d)
#define MUL_S4(m, n, d)    OPCODE(0x4EA09C00, m, n, d)
#define UMULL_S4(m, n, d)  OPCODE(0x2E60C000, m, n, d)
#define UMULL2_S4(m, n, d) OPCODE(0x6E60C000, m, n, d)
#define UMULL_D2(m, n, d)  OPCODE(0x2EA0C000, m, n, d)
#define UMULL2_D2(m, n, d) OPCODE(0x6EA0C000, m, n, d)
#define SXTL_S4(n, d)      OPCODE(0x0F10A400, 0, n, d)
#define SXTL2_S4(n, d)     OPCODE(0x4F10A400, 0, n, d)
#define FCVTZS_S4(n, d)    OPCODE(0x4EA1B800, 0, n, d)
#define SMAXV_H8(n, d)     OPCODE(0x4E70A800, 0, n, d)
#define UMINV_H8(n, d)     OPCODE(0x6E71A800, 0, n, d)
#define UMINV_S4(n, d)     OPCODE(0x6EB1A800, 0, n, d)
#define SHRN8_H4(n, d)     OPCODE(0x0F188400, 0, n, d)
#define SHRN8_H8(n, d)     OPCODE(0x4F188400, 0, n, d)
#define UQSHRN3_B8(n, d)   OPCODE(0x2F0D9400, 0, n, d)
