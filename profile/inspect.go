package profile

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// Similarity returns the cosine of the hypervectors of two words or short texts:
// 1 if they fold to the same, and about 0 if they share no n-gram or one has none.
// It reflects spelling under the model's settings, and nothing that was learned.
func (m *Model) Similarity(a, b string) float64 {
	s := borrow()
	defer s.release()
	if m.Dense {
		if m.encodeDense(s, m.whole(s, a)) == 0 {
			return 0
		}
		first := s.vector.Clone()
		if m.encodeDense(s, m.whole(s, b)) == 0 {
			return 0
		}
		return denseCosine(first, s.vector)
	}
	distinct := func(codes []hdc.Code) []hdc.Code {
		slices.Sort(codes)
		return slices.Compact(codes)
	}
	first := slices.Clone(distinct(m.codes(s, m.whole(s, a))))
	second := distinct(m.codes(s, m.whole(s, b)))
	shared := 0
	for _, code := range second {
		if _, ok := slices.BinarySearch(first, code); ok {
			shared++
		}
	}
	return float64(shared) / math.Sqrt(max(float64(len(first))*float64(len(second)), 1))
}

// whole folds all of text into one window.
func (e *encoder) whole(s *scratch, text string) window {
	all := window{chars: append(s.filtered[:0], ' ')}
	e.windows(s, text, func(w window) {
		all.chars, all.scripts = append(all.chars, w.chars[1:]...), all.scripts|w.scripts
	})
	if s.filtered = all.chars; all.empty() {
		all.chars = nil
	}
	return all
}

func denseCosine(a, b hdc.Vector) float64 { return 1 - 2*float64(hdc.Distance(a, b))/float64(a.Dim()) }

// ProfileSimilarities returns the cosine of each two profiles, in the order of
// Labels. It is NaN for labels that share no script. Sparse profiles are compared
// by the bits that they favour more than their table's mean does, on a sample of those.
func (m *Model) ProfileSimilarities() [][]float32 {
	matrix := make([][]float32, len(m.labels))
	for i := range matrix {
		matrix[i] = slices.Repeat([]float32{float32(math.NaN())}, len(m.labels))
	}
	for _, t := range m.tables {
		cosine := t.cosines()
		for a, first := range t.labels {
			matrix[first][first] = 1
			for b, second := range t.labels[:a] {
				matrix[first][second] = cosine(a, b)
				matrix[second][first] = matrix[first][second]
			}
		}
	}
	return matrix
}

// cosines returns a function of two columns.
func (t *table) cosines() func(a, b int) float32 {
	if t.dense != nil {
		return func(a, b int) float32 { return float32(denseCosine(t.dense.At(a), t.dense.At(b))) }
	}
	// Hashing deals the rows out, so the first are a fair sample.
	const products, fewestRows = 1 << 29, 256
	n := len(t.labels)
	rows := min(t.dim(), max(products/(n*max(n, 64)), fewestRows))
	favour, lacks := make([]float32, n*rows), make([]float64, n)
	for row := range rows {
		for column := range lacks {
			lacks[column] = float64(t.sparse.Weight(column, row))
		}
		toPulls(lacks)
		for column, pull := range lacks {
			favour[column*rows+row] = float32(max(pull, 0)) // or any two that had little text would be alike in their gaps
		}
	}
	dot := func(a, b int) float64 {
		var sum float32
		other := favour[b*rows:][:rows]
		for i, x := range favour[a*rows:][:rows] {
			sum += x * other[i]
		}
		return float64(sum)
	}
	norms := make([]float64, n)
	for column := range norms {
		norms[column] = max(math.Sqrt(dot(column, column)), math.SmallestNonzeroFloat32)
	}
	return func(a, b int) float32 { return float32(min(dot(a, b)/norms[a]/norms[b], 1)) }
}
