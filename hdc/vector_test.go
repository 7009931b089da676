package hdc_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestLaws(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim := drawDim(t)
		a, b, c := drawVector(t, dim), drawVector(t, dim), drawVector(t, dim)
		j, k := rapid.IntRange(-3*dim, 3*dim).Draw(t, "j"), rapid.IntRange(-3*dim, 3*dim).Draw(t, "k")
		bind, permute, bundle, distance := hdc.Bind, hdc.Permute, hdc.Bundle, hdc.Distance
		bound, permuted := a.Clone(), a.Clone()
		bound.SetBind(bound, b)
		permuted.SetPermute(permuted, k)
		for law, holds := range map[string]bool{
			"bind is XOR":                     bind(a, b).BitSet().Equal(a.BitSet().SymmetricDifference(b.BitSet())),
			"bind associates":                 bind(bind(a, b), c).Equal(bind(a, bind(b, c))),
			"bind is its own inverse":         bind(bind(a, b), b).Equal(a),
			"bind preserves distance":         distance(bind(a, c), bind(b, c)) == distance(a, b),
			"bind works in place":             bound.Equal(bind(a, b)),
			"permutations add":                permute(permute(a, j), k).Equal(permute(a, j+k)),
			"permute has an inverse":          permute(permute(a, k), -k).Equal(a),
			"permute takes any int":           permute(permute(a, math.MinInt), math.MaxInt).Equal(permute(a, -1)),
			"permute preserves distance":      distance(permute(a, k), permute(b, k)) == distance(a, b),
			"permute distributes over bind":   permute(bind(a, b), k).Equal(bind(permute(a, k), permute(b, k))),
			"permute works in place":          permuted.Equal(permute(a, k)),
			"bundle commutes":                 bundle(a, b).Equal(bundle(b, a)),
			"two outvote one":                 bundle(a, b, a).Equal(a),
			"bind distributes over bundle":    bind(bundle(a, b, c), c).Equal(bundle(bind(a, c), bind(b, c), hdc.New(dim))),
			"permute distributes over bundle": permute(bundle(a, b, c), k).Equal(bundle(permute(a, k), permute(b, k), permute(c, k))),
			"distance is bitset's":            distance(a, b) == int(a.BitSet().SymmetricDifferenceCardinality(b.BitSet())),
			"similarity runs from 1 to -1":    hdc.Similarity(a, a) == 1 && hdc.Similarity(a, hdc.FromWords(dim, a.BitSet().Complement().Words())) == -1,
		} {
			if !holds {
				t.Errorf("broken: %s", law)
			}
		}
	})
}

func TestPermuteIsOneCycleThroughEveryBit(t *testing.T) {
	for _, dim := range []int{64, 128, 448, 512, 576, 1216, 10240} {
		v, next, visited := hdc.New(dim), hdc.New(dim), hdc.New(dim).BitSet()
		v.BitSet().Set(0)
		for range dim {
			visited.InPlaceUnion(v.BitSet())
			next.SetPermute(v, 1)
			v, next = next, v
		}
		if !visited.All() || !v.BitSet().Test(0) || v.BitSet().Count() != 1 {
			t.Errorf("dimension %d: bit 0 visited %d places and ended at %v", dim, visited.Count(), v.BitSet())
		}
	}
}

// Saved models depend on these values.
func TestGoldenVectors(t *testing.T) {
	encoded, drawn, fixed, projected := hdc.New(10240), hdc.New(10240), hdc.New(10240), hdc.New(10240)
	hdc.NewEncoder(10240, 1, 2, 3).Encode(encoded, []rune("ಕನ್ನಡ and 中文"))
	hdc.NewEncoder(10240, 1, 3).Encode(drawn, []rune("even"))
	hdc.NewEncoder(10240, 1, 3).WithTies(hdc.Random(10240, 0x746965627265616b)).Encode(fixed, []rune("even"))
	fitProjection(t, 10240, [][]float64{{1, 20}, {2, 40}, {4, 30}}).Encode(projected, []float64{3, 25})
	for name, c := range map[string]struct {
		v    hdc.Vector
		want string // the first and last words
	}{
		"Random":                   {hdc.Random(10240, 1), "5e41ab087439611e dd2995aaaea36852"},
		"Item":                     {hdc.Item(10240, 1, 'ಕ'), "077ac0bf309569e7 94e0a2295e45a358"},
		"Permute":                  {hdc.Permute(hdc.Random(10240, 1), 1), "ba532b555d46d0a5 3298366f6728e7e8"},
		"Bundle":                   {hdc.Bundle(hdc.Random(10240, 1), hdc.Random(10240, 2)), "44610a0c16512196 c3a99d88c62a6c52"},
		"Levels":                   {hdc.Levels(10240, 3, 1).At(1), "3378b4669f1d035c 76f4bbbfd569867d"},
		"drawn ties":               {drawn, "61737d1c55e81b6d 84fa4572ec479369"},
		"the first release's ties": {fixed, "6053fdf19168a724 82bf44636c03134c"},
		"Projection":               {projected, "41530a8505036aad 65261dcd3f151c7b"},
		"Encode":                   {encoded, "371fb7fdd9ef103a c13786000770060d"},
	} {
		if got := fmt.Sprintf("%016x %016x", c.v.Words()[0], c.v.Words()[159]); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestSeededVectorsAreUnrelated(t *testing.T) {
	const dim = 10240
	var vectors []hdc.Vector
	for i := range 20 {
		v := hdc.Random(dim, uint64(i))
		vectors = append(vectors, v, hdc.Permute(v, 1), hdc.Permute(v, 64), hdc.Permute(v, 160))
		vectors = append(vectors, hdc.Levels(dim, 2, uint64(i)).At(0), hdc.CircularLevels(dim, 2, uint64(i)).At(0))
		for char := range rune(8) {
			vectors = append(vectors, hdc.Item(dim, uint64(i), char))
		}
	}
	wantUnrelated(t, vectors)
}

func wantUnrelated(t *testing.T, vectors []hdc.Vector) {
	t.Helper()
	for i, a := range vectors {
		for j, b := range vectors[:i] {
			if s := hdc.Similarity(a, b); math.Abs(s) > 6/math.Sqrt(float64(a.Dim())) {
				t.Fatalf("vectors %d and %d have similarity %v", i, j, s)
			}
		}
	}
}

func TestShortPermutationsEqualLongOnes(t *testing.T) {
	for words := 1; words < 42; words++ {
		v := hdc.Random(64*words, 1)
		far := hdc.Permute(v, 20*words)
		for steps := -6; steps <= 6; steps++ {
			if !hdc.Permute(v, steps).Equal(hdc.Permute(far, steps-20*words)) {
				t.Fatalf("%d words, %d steps: the results differ", words, steps)
			}
		}
	}
}

func TestViewsShareAndClonesDoNot(t *testing.T) {
	words := []uint64{0, 0, 7}
	v := hdc.FromWords(128, words[:2])
	clone := v.Clone()
	v.BitSet().Set(65).Set(130) // growing must not reach the neighbour
	hdc.MemoryFromWords(128, words[:2]).Add(v)
	if !slices.Equal(words, []uint64{0, 2, 7}) || clone.BitSet().Any() {
		t.Errorf("words are %v, and the clone's %v", words, clone.Words())
	}
}

func TestMisusePanicsWithItsCause(t *testing.T) {
	small, large := hdc.New(64), hdc.New(128)
	full := hdc.NewBundler(64)
	full.AddWeighted(small, math.MaxInt32)
	for i, c := range []struct {
		misuse func()
		want   string
	}{
		{func() { hdc.New(0) }, "not a multiple of 64"},
		{func() { hdc.Random(10000, 1) }, "not a multiple of 64"},
		{func() { hdc.NewEncoder(-64, 1) }, "not a multiple of 64"},
		{func() { hdc.FromWords(128, small.Words()) }, "not a vector"},
		{func() { hdc.MemoryFromWords(128, small.Words()) }, "not whole vectors"},
		{func() { hdc.Bind(small, large) }, "dimension 128, want 64"},
		{func() { hdc.Distance(small, large) }, "dimension 128, want 64"},
		{func() { hdc.Bundle(small, large) }, "dimension 128, want 64"},
		{func() { full.Merge(hdc.NewBundler(128)) }, "dimension 128, want 64"},
		{func() { hdc.NewMemory(64).Nearest(large) }, "dimension 128, want 64"},
		{func() { hdc.NewEncoder(64, 1).Encode(large, nil) }, "dimension 128, want 64"},
		{func() { hdc.Bundle() }, "at least one"},
		{func() { hdc.Levels(64, 0, 1) }, "0 levels"},
		{func() { hdc.Record([]hdc.Vector{small}, nil) }, "1 keys and 0 values"},
		{func() { hdc.Record([]hdc.Vector{hdc.New(1024)}, []hdc.Vector{small}) }, "dimension 64, want 1024"},
		{func() { hdc.NewLevelEncoder(64, 1, 10, 5, 5) }, "cannot spread"},
		{func() { hdc.NewLevelEncoder(64, 1, 1, 0, 5) }, "cannot spread"},
		{func() { hdc.NewCircularEncoder(64, 1, 10, math.NaN()) }, "cannot spread"},
		{func() { hdc.NewMemory(64).NearPairs(3, 95) }, "recall"},
		{func() { hdc.NewMemory(64).TopKAll([]hdc.Vector{large}, 1) }, "dimension 128, want 64"},
		{func() { hdc.NewEncoder(64, 1, 0, 3) }, "orders"},
		{func() { hdc.NewEncoder(64, 1, hdc.MaxOrder+1) }, "orders"},
		{func() { full.Add(small) }, "overflow"},
		{func() { full.Merge(full) }, "overflow"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("case %d: panic is %q, want it to hold %q", i, got, c.want)
				}
			}()
			c.misuse()
		}()
	}
}
