package hdc

import (
	"cmp"
	"fmt"
	"slices"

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
	best := [1]Match{{Index: -1}}
	m.TopK(best[:0], query, 1)
	return best[0]
}

// TopK appends to dst the k vectors nearest to query, or all if there are fewer,
// by distance and then by index. It allocates only if dst lacks the room.
func (m *Memory) TopK(dst []Match, query Vector, k int) []Match {
	query.mustHaveDim(m.Dim())
	n := m.Len()
	if k = min(k, n); k <= 0 {
		return dst
	}
	dst = slices.Grow(dst, k)
	top := dst[len(dst):]
	var buffer [searchBatch]int32
	for first := 0; first < n; first += searchBatch {
		distances := buffer[:min(searchBatch, n-first)]
		simd.HammingMany(distances, query.words, m.words[first*m.width:][:len(distances)*m.width])
		for i, distance := range distances {
			match := Match{first + i, int(distance)}
			if len(top) < k {
				top = append(top, match)
				if len(top) == k {
					heapify(top)
				}
			} else if match.Distance < top[0].Distance {
				top[0] = match
				siftDown(top, 0)
			}
		}
	}
	slices.SortFunc(top, compareMatches)
	return dst[:len(dst)+k]
}

func compareMatches(a, b Match) int { return cmp.Or(a.Distance-b.Distance, a.Index-b.Index) }

// heapify puts the worst match on top. container/heap would allocate.
func heapify(heap []Match) {
	for i := len(heap)/2 - 1; i >= 0; i-- {
		siftDown(heap, i)
	}
}

func siftDown(heap []Match, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && compareMatches(heap[child+1], heap[child]) > 0 {
			child++
		}
		if compareMatches(heap[child], heap[i]) < 0 {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
