package simd

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestProjectIsAHadamardProduct(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(6, 6))
		noise := func(n int) []int32 {
			values := guarded[int32](t, n)
			for i := range values {
				values[i] = int32(random.Uint32())
			}
			return values
		}
		for _, width := range []int{16, 48} {
			for _, n := range []int{1, 63, 64, 65, 200} {
				sums, gains, features := noise(ProjectRows*width), noise(n*width), noise(n)
				want := make([]int32, len(sums))
				for at := range want {
					row, column := at/width, at%width
					sign := func(i int) int32 { return 1 - 2*int32(bits.OnesCount(uint(i&row))%2) }
					for i := range ProjectRows {
						want[at] += sign(i) * sums[i*width+column]
					}
					for i, feature := range features {
						want[at] += sign(i) * feature * gains[i*width+column]
					}
				}
				Project(sums, gains, features)
				if !slices.Equal(sums, want) {
					t.Fatalf("%d features, width %d: the sums differ", n, width)
				}
			}
		}
	})
}
