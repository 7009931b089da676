package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

func bitAt(words []uint64, i int) int { return int(words[i/64] >> (i % 64) & 1) }

func TestAddSigned(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(2, 2))
		for _, width := range []int{1, 2, 3, 8, 9, 160} {
			counts, want := guarded[int32](t, 64*width), make([]int32, 64*width)
			for _, weight := range []int32{1, 0, -1, 300, -70000, 1 << 30} {
				words := guardedNoise(t, random, width)
				AddSigned(counts, words, weight)
				for i := range want {
					if want[i] += weight * int32(2*bitAt(words, i)-1); counts[i] != want[i] {
						t.Fatalf("%d words, weight %d, count %d: got %d, want %d", width, weight, i, counts[i], want[i])
					}
				}
			}
		}
	})
}

func TestSigns(t *testing.T) {
	// Many of these lose their sign if narrowed by truncation.
	values := []int32{0, 0, 0, 1, -1, 128, -129, 256, -256, 1 << 15, 1 << 16, -1 << 16, math.MaxInt32, math.MinInt32}
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 3))
		for _, width := range []int{1, 2, 3, 8, 9, 160} {
			counts := guarded[int32](t, 64*width)
			for i := range counts {
				counts[i] = values[random.IntN(len(values))]
			}
			above, atLeast, both := guardedNoise(t, random, width), guardedNoise(t, random, width), guardedNoise(t, random, width)
			Signs(above, atLeast, counts)
			Signs(both, both, counts)
			for i, count := range counts {
				if (bitAt(above, i) == 1) != (count > 0) || (bitAt(atLeast, i) == 1) != (count >= 0) || bitAt(both, i) != bitAt(above, i) {
					t.Fatalf("%d words: bit %d is wrong for count %d", width, i, count)
				}
			}
		}
	})
}
