package hdc

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Match is a vector's index in a Memory, and its distance from a query.
type Match struct {
	Index    int
	Distance int
}

const (
	searchBatch  = 256      // the distances that a search holds on its stack
	blockWords   = 16 << 10 // what fits the second-level cache, beside some queries
	blockQueries = 64       // the queries that share each block
	mostInserted = 1024     // for a larger k, sorting is cheaper than inserting
)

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
	return m.search(slices.Grow(dst, max(min(k, m.Len()), 0)), query, k, m.Dim())
}

// Within appends to dst the vectors at most radius bits from query, by distance
// and then by index. It allocates only if dst lacks the room.
func (m *Memory) Within(dst []Match, query Vector, radius int) []Match {
	return m.search(dst, query, math.MaxInt, radius)
}

// TopKAll returns TopK for each of the queries. It works on all cores, and reads
// a memory that is larger than the cache once for many queries.
func (m *Memory) TopKAll(queries []Vector, k int) [][]Match { return m.searchAll(queries, k, m.Dim()) }

// WithinAll is to Within as TopKAll is to TopK.
func (m *Memory) WithinAll(queries []Vector, radius int) [][]Match {
	return m.searchAll(queries, math.MaxInt, radius)
}

func (m *Memory) search(dst []Match, query Vector, k, radius int) []Match {
	query.mustHaveDim(m.Dim())
	s := selection{dst[len(dst):], k, radius}
	return append(dst, s.scan(m, query, 0, m.Len()).sorted()...)
}

func (m *Memory) searchAll(queries []Vector, k, radius int) [][]Match {
	for _, query := range queries {
		query.mustHaveDim(m.Dim())
	}
	results := make([][]Match, len(queries))
	n, block := m.Len(), max(blockWords/m.width, 1)
	share := min(len(queries)/parallel.Workers(0)+1, blockQueries)
	parallel.For(0, (len(queries)+share-1)/share, func(_, task int) {
		queries := queries[task*share : min((task+1)*share, len(queries))]
		selections := slices.Repeat([]selection{{nil, k, radius}}, len(queries))
		for first := 0; first < n; first += block {
			for i, query := range queries {
				selections[i] = selections[i].scan(m, query, first, min(first+block, n))
			}
		}
		for i, s := range selections {
			results[task*share+i] = s.sorted()
		}
	})
	return results
}

// A selection gathers the k nearest vectors within a radius, which shrinks once
// it has k. It is passed by value, so that found can stay on a caller's stack.
type selection struct {
	found     []Match
	k, radius int
}

// scan offers the vectors from first to end, which follow all offered before.
func (s selection) scan(m *Memory, query Vector, first, end int) selection {
	var buffer [searchBatch]int32
	for ; first < end && s.k > 0; first += searchBatch {
		distances := buffer[:min(searchBatch, end-first)]
		simd.HammingMany(distances, query.words, m.words[first*m.width:][:len(distances)*m.width])
		least := int(simd.Least(distances))
		if least > s.radius {
			continue
		}
		if s.k == 1 {
			s.radius = least
		}
		for i, distance := range distances {
			if int(distance) <= s.radius {
				s.found, s.radius = s.with(Match{first + i, int(distance)})
			}
		}
	}
	return s
}

// with returns what found and radius become when a match is added.
func (s *selection) with(match Match) (found []Match, radius int) {
	switch {
	case s.k <= mostInserted:
		found = best.Insert(s.found, s.k, match, func(a, b Match) int { return a.Distance - b.Distance })
	case len(s.found)/2 < s.k:
		return append(s.found, match), s.radius
	default:
		found = selection{found: append(s.found, match), k: s.k}.sorted()
	}
	if len(found) < s.k {
		return found, s.radius
	}
	return found, found[s.k-1].Distance - 1
}

func (s selection) sorted() []Match {
	if s.k <= mostInserted {
		return s.found
	}
	slices.SortFunc(s.found, compareMatches)
	return s.found[:min(s.k, len(s.found))]
}

func compareMatches(a, b Match) int { return cmp.Or(a.Distance-b.Distance, a.Index-b.Index) }
