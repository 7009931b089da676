package best

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListKeepsTheLeast(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 12 {
		l, all := List[int]{N: n, Compare: cmp.Compare[int]}, []int{}
		for range 50 {
			item := random.IntN(30)
			all = slices.Compact(slices.Sorted(slices.Values(append(all, item))))
			want := all[:min(n, len(all))]
			if kept := l.Add(item); !slices.Equal(l.Items, want) || (kept != nil) != slices.Contains(want, item) {
				t.Fatalf("after %d: got %v, want %v", item, l.Items, want)
			}
		}
	}
}

func TestInsertIsStableAndAllocatesNothing(t *testing.T) {
	byTens := func(a, b int) int { return a/10 - b/10 }
	items := rand.New(rand.NewPCG(3, 4)).Perm(100)
	want := slices.SortedStableFunc(slices.Values(items), byTens)
	for _, k := range []int{0, 1, 15, 100} {
		got := make([]int, 0, k)
		allocations := testing.AllocsPerRun(1, func() {
			got = got[:0]
			for _, item := range items {
				got = Insert(got, k, item, byTens)
			}
		})
		if !slices.Equal(got, want[:k]) || allocations != 0 {
			t.Errorf("k = %d: got %v with %v allocations, want %v", k, got, allocations, want[:k])
		}
	}
}
