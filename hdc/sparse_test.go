package hdc_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestSparseDistancesEqualBitset(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		shape := hdc.SparseShape{
			Dim:      rapid.IntRange(1, 700).Draw(t, "dim"),
			Profiles: rapid.IntRange(1, 150).Draw(t, "profiles"),
			Planes:   rapid.SampledFrom([]int{1, 2, 4, 8}).Draw(t, "planes"),
		}
		noise := hdc.Random(int(shape.Bytes()+7)/8*64, rapid.Uint64().Draw(t, "seed"))
		rows := make([]byte, shape.Bytes())
		for i := range rows {
			rows[i] = byte(noise.Words()[i/8] >> (i % 8 * 8))
		}
		m, err := hdc.SparseMemoryFromBytes(shape, rows)
		if err != nil {
			t.Fatal(err)
		}
		var v hdc.Sparse
		codes := make([]hdc.Code, rapid.IntRange(0, 900).Draw(t, "codes"))
		for i := range codes {
			codes[i] = uint32(noise.Words()[i%len(noise.Words())]) * uint32(2*i+1)
		}
		v.Bundle(shape.Dim, codes)
		text := v.BitSet()
		for _, code := range codes {
			if !text.Test(uint(hdc.SparseBit(code, shape.Dim))) || int(text.Count()) != v.Len() {
				t.Fatalf("the bundle lacks code %#x, or repeats a bit", code)
			}
		}
		m.Prefetch(&v)
		for profile, got := range m.Distances(nil, &v) {
			var want uint
			for p := range shape.Planes {
				want += text.SymmetricDifference(m.Plane(profile, p)).IntersectionCardinality(text) << p
			}
			if uint(got) != want {
				t.Fatalf("profile %d is at %d, want %d", profile, got, want)
			}
		}
	})
}

func TestSetWeightTouchesNothingElse(t *testing.T) {
	for _, planes := range []int{1, 2, 4, 8} {
		m, _ := hdc.NewSparseMemory(hdc.SparseShape{Dim: 3, Profiles: 29, Planes: planes})
		for profile := range 29 {
			m.SetWeight(profile, 1, 255)
			m.SetWeight(profile, 1, uint8(profile))
		}
		for profile := range 29 {
			if got, want := m.Weight(profile, 1), uint8(min(profile, 1<<planes-1)); got != want || m.Weight(profile, 0)+m.Weight(profile, 2) != 0 {
				t.Errorf("%d planes: profile %d lacks %d, want %d", planes, profile, got, want)
			}
		}
	}
}

func TestSparseCodesEqualSpans(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		e, err := hdc.NewSparseEncoder(rapid.Uint64().Draw(t, "seed"), hdc.SparseFeatures{
			Orders:    rapid.SliceOfN(rapid.IntRange(1, 16), 0, 5).Draw(t, "orders"),
			WordCodes: rapid.IntRange(0, 2).Draw(t, "words"),
			Pairs:     rapid.Bool().Draw(t, "pairs"),
		})
		if err != nil {
			t.Fatal(err)
		}
		chars := randomText(rapid.Uint64().Draw(t, "text"), []rune(" abcdeя語😀"), rapid.IntRange(0, 100).Draw(t, "n"))
		var want []hdc.Code
		for span := range e.Spans(chars) {
			want = append(want, span.Code)
		}
		got := e.AppendCodes(nil, chars)
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("%q has %d codes, and %d spans that differ", string(chars), len(got), len(want))
		}
	})
}

// Saved models depend on these.
func TestSparseGolden(t *testing.T) {
	e, _ := hdc.NewSparseEncoder(7, hdc.SparseFeatures{Orders: []int{3}, WordCodes: 2, Pairs: true})
	var got []int
	for span := range e.Spans([]rune(" a 語 ")) {
		got = append(got, hdc.SparseBit(span.Code, 1000003))
	}
	if want := []int{142707, 759834, 754058, 568211, 260449, 881111, 49740}; !slices.Equal(got, want) {
		t.Errorf("got %#v, want %v", got, want)
	}
}

func TestSparseRefusesBadShapes(t *testing.T) {
	for _, shape := range []hdc.SparseShape{{}, {Dim: 8, Profiles: 1, Planes: 3}, {Dim: hdc.MaxSparseDim, Profiles: 4096, Planes: 8}} {
		if _, err := hdc.NewSparseMemory(shape); err == nil {
			t.Errorf("%+v was accepted", shape)
		}
	}
	if _, err := hdc.SparseMemoryFromBytes(hdc.SparseShape{Dim: 8, Profiles: 1, Planes: 1}, make([]byte, 8)); err == nil {
		t.Error("too few bytes were accepted")
	}
	if _, err := hdc.NewSparseEncoder(0, hdc.SparseFeatures{Orders: []int{17}}); err == nil {
		t.Error("order 17 was accepted")
	}
}

func ExampleSparseMemory() {
	const dim = 1 << 16
	encoder, _ := hdc.NewSparseEncoder(1, hdc.SparseFeatures{Orders: []int{3}})
	memory, _ := hdc.NewSparseMemory(hdc.SparseShape{Dim: dim, Profiles: 2, Planes: 1})

	// Each profile lacks every bit but those of its own text.
	var v hdc.Sparse
	for profile, text := range []string{" the night ", " die nacht "} {
		v.Bundle(dim, encoder.AppendCodes(nil, []rune(text)))
		has := v.BitSet()
		for bit := range dim {
			if !has.Test(uint(bit)) {
				memory.SetWeight(profile, bit, 1)
			}
		}
	}

	v.Bundle(dim, encoder.AppendCodes(nil, []rune(" nights ")))
	fmt.Println(v.Len(), "trigrams, of which the profiles lack", memory.Distances(nil, &v))
	// Output: 6 trigrams, of which the profiles lack [2 6]
}
