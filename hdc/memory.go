package hdc

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Memory is an associative memory: vectors of one dimension, packed end to end
// and searched exhaustively. Many goroutines may search it while none changes it.
type Memory struct {
	width int // words in a vector
	words []uint64
}

// A Match is a vector's index in a Memory, and its distance from a query.
type Match struct {
	Index    int
	Distance int
}

// searchBatch is the number of distances that a search holds on its stack.
const searchBatch = 128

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
	if n := len(m.words); n == cap(m.words) {
		m.words = append(simd.AlignedWords(2*n + m.width)[:0], m.words...)
	}
	m.words = append(m.words, v.words...)
	return m.Len() - 1
}

// Distances sets dst[i] to the distance between query and vector i. There must
// be room in dst for Len distances.
func (m *Memory) Distances(dst []int32, query Vector) {
	query.mustHaveDim(m.Dim())
	simd.HammingMany(slices.Clip(dst)[:m.Len()], query.words, m.words)
}

// Nearest returns the vector nearest to query, the first if several are as near.
// In an empty memory its Index is -1.
func (m *Memory) Nearest(query Vector) Match {
	nearest := [1]Match{{Index: -1}}
	m.TopK(nearest[:0], query, 1)
	return nearest[0]
}

// TopK appends to dst the k vectors nearest to query, or all if there are fewer,
// by distance and then by index. It allocates only if dst lacks the room or k is
// over 1,024.
func (m *Memory) TopK(dst []Match, query Vector, k int) []Match {
	query.mustHaveDim(m.Dim())
	n := m.Len()
	if k <= 0 {
		return dst
	}
	dst = slices.Grow(dst, min(k, n))
	top := dst[len(dst):]
	var buffer [searchBatch]int32
	for first := 0; first < n; first += searchBatch {
		distances := buffer[:min(searchBatch, n-first)]
		simd.HammingMany(distances, query.words, m.words[first*m.width:][:len(distances)*m.width])
		for i, distance := range distances {
			match := Match{first + i, int(distance)}
			if k > 1024 {
				top = append(top, match) // one sort is cheaper than so many insertions
			} else if len(top) < k || match.Distance < top[k-1].Distance {
				top = best.Insert(top, k, match, compareMatches)
			}
		}
	}
	slices.SortFunc(top, compareMatches)
	return append(dst, top[:min(k, n)]...)
}

func compareMatches(a, b Match) int { return cmp.Or(a.Distance-b.Distance, a.Index-b.Index) }
