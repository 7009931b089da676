package hdc

import (
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Memory is an associative memory: vectors of one dimension, packed end to end.
// Many goroutines may search it while none changes it.
type Memory struct {
	width int // words in a vector
	words []uint64
}

// NewMemory returns an empty memory for vectors of dim bits.
func NewMemory(dim int) *Memory { return MemoryFromWords(dim, nil) }

// MemoryFromWords returns a memory of the vectors that lie end to end in words,
// which it shares until the first Add.
func MemoryFromWords(dim int, words []uint64) *Memory {
	width := wordsFor(dim)
	if len(words)%width != 0 {
		panic(fmt.Sprintf("hdc: %d words are not whole vectors of dimension %d", len(words), dim))
	}
	return &Memory{width, slices.Clip(words)}
}

// Dim returns the number of bits in each vector.
func (m *Memory) Dim() int { return 64 * m.width }

// Len returns the number of vectors.
func (m *Memory) Len() int { return len(m.words) / m.width }

// Words returns the storage of all the vectors, shared until the next Add.
func (m *Memory) Words() []uint64 { return slices.Clip(m.words) }

// At returns vector i. It shares the memory's storage until the next Add.
func (m *Memory) At(i int) Vector {
	start, end := i*m.width, (i+1)*m.width
	return Vector{m.Words()[start:end:end]}
}

// Add appends a copy of v and returns its index.
func (m *Memory) Add(v Vector) int {
	v.mustHaveDim(m.Dim())
	if len(m.words) == cap(m.words) {
		m.Grow(m.Len() + 1)
	}
	m.words = append(m.words, v.words...)
	return m.Len() - 1
}

// Grow makes room for n more vectors, so that adding them copies no others.
func (m *Memory) Grow(n int) {
	if size := len(m.words) + n*m.width; size > cap(m.words) {
		m.words = append(simd.AlignedWords(size)[:0], m.words...)
	}
}
