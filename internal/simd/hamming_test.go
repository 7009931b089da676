package simd

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bits-and-blooms/bitset"
)

// guardedNoise returns n random words that end at a guard page.
func guardedNoise(t *testing.T, random *rand.Rand, n int) []uint64 {
	words := guarded[uint64](t, n)
	for i := range words {
		words[i] = random.Uint64()
	}
	return words
}

func TestHammingMatchesBitset(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 1))
		for _, width := range []int{1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 24, 31, 32, 33, 47, 48, 56, 57, 159, 160, 161} {
			for _, n := range []int{0, 1, 2, 3, 4, 5, 7, 8, 9, 16, 27} {
				query, vectors := guardedNoise(t, random, width), guardedNoise(t, random, n*width)
				got := guarded[int32](t, n)
				HammingMany(got, query, vectors)
				for i := range got {
					v := vectors[i*width:][:width]
					want := int(bitset.From(query).SymmetricDifferenceCardinality(bitset.From(v)))
					if pair := Hamming(query, v); int(got[i]) != want || pair != want {
						t.Fatalf("%d words, vector %d of %d: got %d, and %d as a pair, want %d", width, i, n, got[i], pair, want)
					}
				}
			}
		}
	})
}

func TestHammingOfOppositesOverflowsNoLane(t *testing.T) {
	for _, width := range []int{4, 1<<16 + 3} {
		testOpposites(t, width)
	}
}

func testOpposites(t *testing.T, width int) {
	const n = 9
	query := make([]uint64, width)
	for i := range query {
		query[i] = math.MaxUint64
	}
	eachKernel(t, func(t *testing.T) {
		got := make([]int32, n)
		HammingMany(got, query, make([]uint64, n*width))
		for i, distance := range got {
			if int(distance) != 64*width {
				t.Errorf("vector %d: got %d, want %d", i, distance, 64*width)
			}
		}
	})
}

func TestLeastLooksEverywhere(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, n := range []int{1, 15, 16, 17, 32, 47, 256} {
			values := guarded[int32](t, n)
			for i := range values {
				values[i] = int32(-1 - i)
				if got := Least(values); got != values[i] {
					t.Fatalf("of %d values: got %d, want %d", n, got, values[i])
				}
				values[i] = 7
			}
		}
	})
}
