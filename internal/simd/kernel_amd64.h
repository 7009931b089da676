#include "go_asm.h"

// IF_AVX512 hands the call to twin, which has the same arguments, if AVX-512 is
// the active kernel. It must come first, in a function that has no frame.
#define IF_AVX512(twin) CMPB ·active(SB), $const_AVX512; JNE 2(PC); JMP twin(SB)

// IF_PORTABLE is the same for the portable kernel, whose twin is in Go.
#define IF_PORTABLE(twin) CMPB ·active(SB), $const_Portable; JNE 2(PC); JMP twin(SB)
