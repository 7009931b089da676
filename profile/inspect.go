package profile

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/simd"
)

func (e *encoder) similarity(x, y string) float64 {
	first, second := e.whole(x), e.whole(y)
	if first.Features > 0 && second.Features > 0 {
		return denseCosine(first.Vector, second.Vector)
	}
	shared := 0
	for _, code := range second.Codes {
		if _, ok := slices.BinarySearch(first.Codes, code); ok {
			shared++
		}
	}
	return float64(shared) / math.Sqrt(max(float64(len(first.Codes))*float64(len(second.Codes)), 1))
}

// whole encodes all of text as one window. Its codes are distinct, and sorted.
func (e *encoder) whole(text string) (in learn.Input) {
	s := borrow()
	defer s.release()
	all := window{chars: []rune{' '}}
	e.windows(s, text, func(w window) {
		all.chars, all.scripts = append(all.chars, w.chars[1:]...), all.scripts|w.scripts
	})
	if !all.empty() {
		all.chars = slices.Grow(all.chars, simd.Slack)
		e.encode(&in, new(inputBuffers), all)
	}
	slices.Sort(in.Codes)
	in.Codes = slices.Compact(in.Codes)
	return in
}

func denseCosine(a, b hdc.Vector) float64 { return 1 - 2*float64(hdc.Distance(a, b))/float64(a.Dim()) }

// similarities has the cosine of each two labels' profiles, or NaN if they are in no table together.
type similarities [][]float32

func newSimilarities(labels int) similarities {
	matrix := make(similarities, labels)
	for i := range matrix {
		matrix[i] = slices.Repeat([]float32{float32(math.NaN())}, labels)
	}
	return matrix
}

// set fills in a table's labels, from a function of two of its columns.
func (matrix similarities) set(labels []int, cosine func(a, b int) float32) {
	for i, first := range labels {
		matrix[first][first] = 1
		for j, second := range labels[:i] {
			matrix[first][second] = cosine(i, j)
			matrix[second][first] = matrix[first][second]
		}
	}
}

func (b *bundles) profileSimilarities() [][]float32 {
	matrix := newSimilarities(len(b.labels))
	for _, t := range b.tables {
		if dense := t.Dense(); dense != nil {
			matrix.set(t.labels, func(a, b int) float32 { return float32(denseCosine(dense.At(a), dense.At(b))) })
		} else {
			matrix.set(t.labels, sparseCosines(t.Sparse(), len(t.labels)))
		}
	}
	return matrix
}

// sparseCosines returns a function of any two of the first n profiles.
func sparseCosines(profiles *hdc.SparseMemory, n int) func(a, b int) float32 {
	// Hashing deals the rows out, so the first are a fair sample.
	const products, fewestRows = 1 << 29, 256
	rows := min(profiles.Shape().Dim, max(products/(n*max(n, 64)), fewestRows))
	favour, weights := make([]float32, n*rows), make([]float64, n)
	for row := range rows {
		for column := range weights {
			weights[column] = float64(profiles.Weight(column, row))
		}
		toPulls(weights)
		for column, pull := range weights {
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
