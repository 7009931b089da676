package vote

import (
	"sync"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/simd"
)

// The linker does not align an embedded model, so each wide row of its profiles
// lies in two cache lines, and spelling a word waits for twice the memory. A copy
// mends that. It takes milliseconds, so it is made only once a program has shown
// that it spells many words.

// alignAfter is how many words a speller takes between asking for such a copy.
const alignAfter = 2048

// A sharedSpelling is the kernels' view of a table's profiles, in all views of its model.
type sharedSpelling struct {
	atomic.Pointer[simd.Spelling]
	aligning sync.Once
}

func newSharedSpelling(s *simd.Spelling) *sharedSpelling {
	shared := new(sharedSpelling)
	shared.Store(s)
	return shared
}

func (s *sharedSpelling) align() {
	s.aligning.Do(func() { s.Store(s.Load().Aligned()) })
}
