package hdc_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestSearchEqualsSortingEveryDistance(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim, n := drawDim(t), rapid.IntRange(0, 300).Draw(t, "n")
		m, query := hdc.NewMemory(dim), drawVector(t, dim)
		var want []hdc.Match
		for i := range n {
			v := hdc.Random(dim, uint64(i*i%97)) // repeats make ties
			want = append(want, hdc.Match{Index: m.Add(v), Distance: hdc.Distance(query, v)})
		}
		if rapid.Bool().Draw(t, "misaligned") {
			m = hdc.MemoryFromWords(dim, slices.Concat([]uint64{0}, m.Words())[1:])
		}
		distances := make([]int32, n)
		m.Distances(distances, query)
		for i, distance := range distances {
			if got := (hdc.Match{Index: i, Distance: int(distance)}); got != want[i] {
				t.Fatalf("Distances gives %v, want %v", got, want[i])
			}
		}

		slices.SortStableFunc(want, func(a, b hdc.Match) int { return a.Distance - b.Distance })
		k, earlier := rapid.IntRange(0, n+2).Draw(t, "k"), []hdc.Match{{Index: 7, Distance: dim}}
		if got := m.TopK(earlier, query, k); !slices.Equal(got, slices.Concat(earlier, want[:min(k, n)])) {
			t.Fatalf("TopK gives %v, want %v after the first", got, want[:min(k, n)])
		}
		radius := rapid.IntRange(dim/2-30, dim/2+30).Draw(t, "radius")
		inside := slices.DeleteFunc(slices.Clone(want), func(m hdc.Match) bool { return m.Distance > radius })
		if got := m.Within(earlier, query, radius); !slices.Equal(got, slices.Concat(earlier, inside)) {
			t.Fatalf("Within gives %v, want %v after the first", got, inside)
		}
		if got, nearest := m.Nearest(query), append(want, hdc.Match{Index: -1})[0]; got != nearest {
			t.Fatalf("Nearest gives %v, want %v", got, nearest)
		}
	})
}

func TestSearchDoesNotAllocate(t *testing.T) {
	m, query := hdc.Levels(1024, 300, 1), hdc.Random(1024, 2)
	distances, top := make([]int32, m.Len()), make([]hdc.Match, 0, 5)
	wantNoAllocation(t, "Distance", func() { hdc.Distance(query, m.At(3)) })
	wantNoAllocation(t, "Distances", func() { m.Distances(distances, query) })
	wantNoAllocation(t, "Nearest", func() { m.Nearest(query) })
	wantNoAllocation(t, "Within", func() { m.Within(top, m.At(9), 2) })
	wantNoAllocation(t, "TopK", func() { m.TopK(top, query, 5) })
}

func TestSearchOfManyQueriesAndManyResults(t *testing.T) {
	const dim, n = 256, 9000 // several blocks
	m := hdc.NewMemory(dim)
	var queries []hdc.Vector
	for i := range uint64(n) {
		m.Add(hdc.Random(dim, i))
		if i%130 == 0 {
			queries = append(queries, hdc.Random(dim, 2*i))
		}
	}
	few, many, within := m.TopKAll(queries, 3), m.TopKAll(queries, 1500), m.WithinAll(queries, 108)
	for q, query := range queries {
		want := make([]hdc.Match, n)
		for i := range want {
			want[i] = hdc.Match{Index: i, Distance: hdc.Distance(query, m.At(i))}
		}
		slices.SortStableFunc(want, func(a, b hdc.Match) int { return a.Distance - b.Distance })
		inside := slices.IndexFunc(want, func(m hdc.Match) bool { return m.Distance > 108 })
		if !slices.Equal(few[q], want[:3]) || !slices.Equal(many[q], want[:1500]) || !slices.Equal(within[q], want[:inside]) {
			t.Fatalf("query %d: the results differ", q)
		}
	}
}
