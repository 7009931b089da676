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
