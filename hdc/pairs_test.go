package hdc_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/hdc"
)

// flipRun returns v with n adjacent bits flipped, which hides from no random sample.
func flipRun(v hdc.Vector, first, n int) hdc.Vector {
	v = v.Clone()
	v.BitSet().FlipRange(uint(first), uint(first+n))
	return v
}

func collectPairs(t *testing.T, m *hdc.Memory, radius int, recall float64) map[hdc.Pair]bool {
	t.Helper()
	pairs := map[hdc.Pair]bool{}
	for p := range m.NearPairs(radius, recall) {
		if pairs[p] || p.First >= p.Second || p.Distance > radius || p.Distance != hdc.Distance(m.At(p.First), m.At(p.Second)) {
			t.Fatalf("%+v is wrong, or a repeat", p)
		}
		pairs[p] = true
	}
	return pairs
}

func TestNearPairsReachTheirRecall(t *testing.T) {
	const dim, radius, planted = 2048, 200, 2000
	random, m := rand.New(rand.NewPCG(1, 1)), hdc.NewMemory(dim)
	for seed := range uint64(planted) {
		v := hdc.Random(dim, seed)
		m.Add(v)
		m.Add(flipRun(v, random.IntN(dim-radius), radius))
	}
	for range 400 { // a cluster that fills its buckets, and is too wide for one group
		m.Add(flipRun(hdc.Random(dim, planted), random.IntN(dim/4), random.IntN(radius)))
	}
	all := collectPairs(t, m, radius, 1)
	want := 0
	for i := range m.Len() {
		want += len(m.Within(nil, m.At(i), radius)) - 1
	}
	if len(all) != want/2 {
		t.Fatalf("a recall of 1 finds %d pairs, want %d", len(all), want/2)
	}
	for _, recall := range []float64{0.5, 0.95} {
		found, atRadius := collectPairs(t, m, radius, recall), 0.0
		for i := range planted {
			if found[hdc.Pair{First: 2 * i, Second: 2*i + 1, Distance: radius}] {
				atRadius += 1.0 / planted
			}
		}
		if atRadius < recall-0.03 || atRadius > 0.999 || recall > 0.9 && float64(len(found)) < recall*float64(len(all)) {
			t.Errorf("asked for %v: found %.3f of the pairs at the radius, and %d of all %d", recall, atRadius, len(found), len(all))
		}
	}
}

func TestNearPairsAtTheirLimits(t *testing.T) {
	m := hdc.NewMemory(1024)
	if pairs := slices.Collect(m.NearPairs(10, 0.9)); len(pairs) != 0 {
		t.Errorf("an empty memory has pairs %v", pairs)
	}
	for i := range uint64(600) {
		m.Add(hdc.Random(1024, i%300))
	}
	for radius, want := range map[int]int{-1: 0, 0: 300, 5000: 600 * 599 / 2} {
		if got := len(collectPairs(t, m, radius, 0.9)); got != want {
			t.Errorf("radius %d: got %d pairs, want %d", radius, got, want)
		}
	}
	for range m.NearPairs(1024, 0.9) {
		break // must not leave the workers waiting
	}
}
