package hdc_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func bindGram(dim int, seed uint64, chars []rune) hdc.Vector {
	gram := hdc.New(dim)
	for i, char := range chars {
		gram.SetBind(gram, hdc.Permute(hdc.Item(dim, seed, char), len(chars)-1-i))
	}
	return gram
}

// encodePlainly is the definition that an Encoder must meet.
func encodePlainly(dim int, seed uint64, orders []int, chars []rune) (hdc.Vector, int) {
	b, n := hdc.NewBundler(dim), 0
	for _, order := range slices.Compact(slices.Sorted(slices.Values(orders))) {
		for rest := chars; len(rest) >= order; rest = rest[1:] {
			b.Add(bindGram(dim, seed, rest[:order]))
			n++
		}
	}
	v := hdc.New(dim)
	b.Majority(v)
	return v, n
}

func encodesPlainly(e *hdc.Encoder, seed uint64, orders []int, chars []rune) bool {
	got := hdc.Random(e.Dim(), 99)
	want, n := encodePlainly(e.Dim(), seed, orders, chars)
	return e.Encode(got, chars) == n && got.Equal(want)
}

func randomText(seed uint64, alphabet []rune, n int) []rune {
	random, chars := rand.New(rand.NewPCG(seed, 0)), make([]rune, n)
	for i := range chars {
		chars[i] = alphabet[random.IntN(len(alphabet))]
	}
	return chars
}

func TestEncoderEqualsThePlainAlgebra(t *testing.T) {
	orderSets := rapid.OneOf(rapid.Just([]int{2, 3}), rapid.Just([]int{3}), rapid.SliceOfN(rapid.IntRange(1, 6), 1, 4))
	lengths := rapid.OneOf(rapid.IntRange(0, 40), rapid.IntRange(252, 262), rapid.IntRange(508, 516))
	alphabets := rapid.SliceOfN(rapid.OneOf(rapid.Rune(), rapid.Int32()), 1, 60)
	checkOnEachKernel(t, func(t *rapid.T) {
		seed, orders := rapid.Uint64().Draw(t, "seed"), orderSets.Draw(t, "orders")
		e := hdc.NewEncoder(drawDim(t), seed, orders...)
		for range 2 { // the second text meets what the first left behind
			if !encodesPlainly(e, seed, orders, randomText(seed, alphabets.Draw(t, "alphabet"), lengths.Draw(t, "length"))) {
				t.Fatal("the results differ")
			}
		}
	})
}

func TestEncoderAtItsLimits(t *testing.T) {
	distinct := make([]rune, 1200)
	for i := range distinct {
		distinct[i] = 0xfe00 + rune(i) // both sides of the first plane's end
	}
	for name, c := range map[string]struct {
		dim    int
		orders []int
		chars  []rune
	}{
		"counts beyond 16 bits":  {64, []int{1, 2, 3}, slices.Repeat([]rune("aaab"), 10000)},
		"the highest order":      {576, []int{2, hdc.MaxOrder}, distinct[:600]},
		"a table that overflows": {1 << 18, []int{2, 3}, distinct[200:800]},
	} {
		if !encodesPlainly(hdc.NewEncoder(c.dim, 1, c.orders...), 1, c.orders, c.chars) {
			t.Errorf("%s: the results differ", name)
		}
	}
}

func TestEncoderMemoryIsBounded(t *testing.T) {
	var chars []rune
	for char := rune(0); char <= unicode.MaxRune; char += 11 {
		chars = append(chars, char)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	hdc.NewEncoder(10240, 1).Encode(hdc.New(10240), chars)
	runtime.ReadMemStats(&after)
	if total := after.TotalAlloc - before.TotalAlloc; total > 24<<20 {
		t.Errorf("%d distinct characters took %d bytes", len(chars), total)
	}
}

func TestEncoderFromManyGoroutines(t *testing.T) {
	e := hdc.NewEncoder(1024, 1)
	var group sync.WaitGroup
	for g := range rune(8) {
		group.Go(func() {
			for i := range rune(20) {
				if !encodesPlainly(e, 1, []int{2, 3}, randomText(uint64(g), []rune{'a', 'а' + g, '一' + i}, 50)) {
					t.Errorf("goroutine %d, text %d: the results differ", g, i)
				}
			}
		})
	}
	group.Wait()
}

func TestEncoderDoesNotAllocate(t *testing.T) {
	e, dst, chars := hdc.NewEncoder(1088, 1, 1, 2, 3), hdc.New(1088), randomText(1, []rune("abя中😀"), 2000)
	wantNoAllocation(t, "Encode", func() { e.Encode(dst, chars) })
}

func TestEncodeDistinctCountsEachGramOnce(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim, orders := drawDim(t), rapid.SliceOfNDistinct(rapid.IntRange(1, 5), 1, 3, rapid.ID).Draw(t, "orders")
		e, alphabet := hdc.NewEncoder(dim, 1, orders...), []rune("abcdefghijklmnopqrstuvwxyzяю中😀")
		for seed := range uint64(2) {
			chars := randomText(seed, alphabet[rapid.IntRange(0, 29).Draw(t, "letters"):], rapid.IntRange(0, 600).Draw(t, "length"))
			b, seen := hdc.NewBundler(dim), map[string]bool{}
			for _, order := range orders {
				for rest := chars; len(rest) >= order; rest = rest[1:] {
					if !seen[string(rest[:order])] {
						seen[string(rest[:order])] = true
						b.Add(bindGram(dim, 1, rest[:order]))
					}
				}
			}
			got, want := hdc.New(dim), hdc.New(dim)
			b.Majority(want)
			if n := e.EncodeDistinct(got, chars); n != len(seen) || !got.Equal(want) {
				t.Fatalf("counted %d n-grams of %d, or the results differ", n, len(seen))
			}
		}
	})
}
