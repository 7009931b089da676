#include "go_asm.h"

// IF_PORTABLE hands the call to twin, which is in Go and has the same arguments,
// if portable is the active kernel. It must come first, in a function that has no frame.
#define IF_PORTABLE(twin) MOVBU ·active(SB), R0; CBNZ R0, 2(PC); JMP twin(SB)

// SPREAD sets every lane of v to a number. It uses R26.
#define SPREAD(number, v) \
	MOVW number, R26; \
	VDUP R26, v
