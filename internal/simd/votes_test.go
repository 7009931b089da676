package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomTotals(random *rand.Rand, n, spread int) []int16 {
	totals := make([]int16, n)
	for i := range totals {
		totals[i] = int16(random.IntN(2*spread) - spread)
	}
	return totals
}

func TestVoteKernelsMatchPortable(t *testing.T) {
	for _, kernel := range Available() {
		restore := Use(kernel)
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 2000 {
			n := Lanes * (1 + random.IntN(20))
			totals := randomTotals(random, n, []int{2, 100, 20000}[trial%3])

			vote, distances := make([]byte, n), make([]int32, n)
			for i := range distances {
				distances[i] = random.Int32N(200)
			}
			c, unit := &Conversion{randomTotals(random, n, 100), randomTotals(random, n, 400), random.Int32N(250)}, random.Int32N(3000)
			wantVote := make([]byte, n)
			toVotePortable(wantVote, slices.Clone(distances), unit, c)
			ToVote(vote, distances, unit, c)
			if !slices.Equal(vote, wantVote) {
				t.Fatalf("%v: ToVote gave %v, want %v", kernel, vote, wantVote)
			}

			wantTotals := slices.Clone(totals)
			for i, gain := range vote {
				wantTotals[i] += 3 * int16(gain)
			}
			AddVote(totals, vote, 3)
			if !slices.Equal(totals, wantTotals) {
				t.Fatalf("%v: AddVote gave %v, want %v", kernel, totals, wantTotals)
			}

			sorted := slices.Sorted(slices.Values(totals))
			best, second := Leaders(totals)
			if best != slices.Index(totals, sorted[n-1]) || second != sorted[n-2] {
				t.Fatalf("%v: Leaders(%v) = %d, %d", kernel, totals, best, second)
			}

			scale := random.Float32() / 4
			if got, want := Mass(totals, totals[best], scale), float32(massPortable(totals, int32(totals[best]), scale))/massUnit; got != want {
				t.Fatalf("%v: Mass gave %v, want %v", kernel, got, want)
			}
		}
		restore()
	}
}

func TestMassIsTheSoftmaxDivisor(t *testing.T) {
	totals := slices.Repeat([]int16{-1000}, Lanes)
	totals[3], totals[5], totals[9] = 16, 8, 0
	if got := Mass(totals, 16, 1.0/8); math.Abs(float64(got)-1.75) > 1e-4 {
		t.Errorf("Mass = %v, want 1 + 1/2 + 1/4", got)
	}
}
