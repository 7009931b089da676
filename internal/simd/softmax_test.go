package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func massOf(totals []int16, scale float32) float32 {
	tally, softmax := Tally{Totals: totals}, NewSoftmax(scale)
	tally.Leader, tally.Top, tally.Second = leaders(totals)
	return softmax.Mass(&tally)
}

func TestMassMatchesPortable(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 1500 {
			spread := []int{2, 100, 30000}[trial%3]
			totals, scale := randomInt16s(random, Lanes*(1+random.IntN(20)), -spread, spread), random.Float32()/4
			got := massOf(totals, scale)
			restore := Use(Portable)
			want := massOf(totals, scale)
			restore()
			if got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestMassIsTheSoftmaxDivisor(t *testing.T) {
	totals := slices.Repeat([]int16{-1000}, Lanes)
	totals[3], totals[5], totals[9] = 16, 8, 0
	if got := massOf(totals, 1.0/8); math.Abs(float64(got)-1.75) > 1e-4 {
		t.Errorf("Mass = %v, want 1 + 1/2 + 1/4", got)
	}
}
