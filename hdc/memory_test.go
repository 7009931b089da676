package hdc_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestSearchEqualsSortingEveryDistance(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim, n := drawDim(t), rapid.IntRange(0, 300).Draw(t, "n")
		m, query := hdc.NewMemory(dim), drawVector(t, dim)
		var want []hdc.Match
		for i := range n {
			v := hdc.Random(dim, uint64(i*i%97)) // repeats make ties
			want = append(want, hdc.Match{Index: m.Add(v), Distance: hdc.Distance(query, v)})
		}
		if rapid.Bool().Draw(t, "misaligned") {
			m = hdc.MemoryFromWords(dim, slices.Concat([]uint64{0}, m.Words())[1:])
		}
		distances := make([]int32, n)
		m.Distances(distances, query)
		for i, distance := range distances {
			if got := (hdc.Match{Index: i, Distance: int(distance)}); got != want[i] {
				t.Fatalf("Distances gives %v, want %v", got, want[i])
			}
		}

		slices.SortStableFunc(want, func(a, b hdc.Match) int { return a.Distance - b.Distance })
		k, earlier := rapid.IntRange(0, n+2).Draw(t, "k"), []hdc.Match{{Index: 7, Distance: dim}}
		if got := m.TopK(earlier, query, k); !slices.Equal(got, slices.Concat(earlier, want[:min(k, n)])) {
			t.Fatalf("TopK gives %v, want %v after the first", got, want[:min(k, n)])
		}
		if got, nearest := m.Nearest(query), append(want, hdc.Match{Index: -1})[0]; got != nearest {
			t.Fatalf("Nearest gives %v, want %v", got, nearest)
		}
	})
}

func TestSearchDoesNotAllocate(t *testing.T) {
	m, query := hdc.Levels(1024, 300, 1), hdc.Random(1024, 2)
	distances, top := make([]int32, m.Len()), make([]hdc.Match, 0, 5)
	wantNoAllocation(t, "Distance", func() { hdc.Distance(query, m.At(3)) })
	wantNoAllocation(t, "Distances", func() { m.Distances(distances, query) })
	wantNoAllocation(t, "Nearest", func() { m.Nearest(query) })
	wantNoAllocation(t, "TopK", func() { m.TopK(top, query, 5) })
}

func TestMarshalRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := hdc.NewMemory(drawDim(t))
		for range rapid.IntRange(0, 4).Draw(t, "n") {
			m.Add(drawVector(t, m.Dim()))
		}
		data, err := m.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		var got hdc.Memory
		if err := got.UnmarshalBinary(data); err != nil || got.Dim() != m.Dim() || !slices.Equal(got.Words(), m.Words()) {
			t.Fatalf("got %v, error %v; want %v", got, err, m)
		}
		if cut := rapid.IntRange(0, len(data)-1).Draw(t, "cut"); got.UnmarshalBinary(data[:cut]) == nil {
			t.Fatalf("accepted %d of %d bytes", cut, len(data))
		}
	})
}

func TestVectorBinaryForm(t *testing.T) {
	const (
		zeros = "\x00\x00\x00\x00\x00\x00\x00"
		dim   = "\x40" + zeros
		word  = "\x01\x02\x03\x04\x05\x06\x07\x08"
		good  = dim + "\x01" + zeros + word
	)
	v := hdc.FromWords(64, []uint64{0x0807060504030201})
	if data, err := v.MarshalBinary(); err != nil || string(data) != good {
		t.Errorf("got %q, error %v; want %q", data, err, good)
	}
	if _, err := (hdc.Vector{}).MarshalBinary(); err == nil {
		t.Error("marshalled a vector with no dimension")
	}
	for data, want := range map[string]string{
		dim:                                "too few",
		"\x41" + good[1:]:                  "impossible dimension",
		word + good[8:]:                    "impossible dimension",
		dim + word + word:                  "promises",
		good + "\n":                        "promises",
		dim + "\x02" + zeros + word + word: "want one",
	} {
		got := v.Clone()
		if err := got.UnmarshalBinary([]byte(data)); err == nil || !strings.Contains(err.Error(), want) || !got.Equal(v) {
			t.Errorf("%q: got %v, error %v; want no change and %q", data, got, err, want)
		}
	}
}
