package hdc_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestMergedBundlersCountEveryVote(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim := drawDim(t)
		parts, want := [2]*hdc.Bundler{hdc.NewBundler(dim), hdc.NewBundler(dim)}, make([]int32, dim)
		for _, weight := range rapid.SliceOfN(rapid.Int32Range(-500, 500), 0, 10).Draw(t, "weights") {
			v := drawVector(t, dim)
			parts[rapid.IntRange(0, 1).Draw(t, "part")].AddWeighted(v, weight)
			for i := range want {
				want[i] += weight * (2*int32(v.Words()[i/64]>>(i%64)&1) - 1)
			}
		}
		b, drawn, given, ties := parts[0], hdc.New(dim), hdc.New(dim), drawVector(t, dim)
		b.Merge(parts[1])
		if !slices.Equal(b.Counts(), want) {
			t.Fatalf("counts are %v, want %v", b.Counts(), want)
		}
		b.Majority(drawn)
		b.MajorityWithTies(given, ties)
		for i, count := range want {
			bit := func(v hdc.Vector) bool { return v.BitSet().Test(uint(i)) }
			if bit(given) != (count > 0 || count == 0 && bit(ties)) || count != 0 && bit(drawn) != bit(given) {
				t.Fatalf("bit %d is wrong for count %d", i, count)
			}
		}
	})
}

func TestVotesThatCancelNeverOverflow(t *testing.T) {
	const weight = math.MaxInt32 / 2
	b, v, got := hdc.NewBundler(64), hdc.Random(64, 1), hdc.New(64)
	for range 10 {
		b.AddWeighted(v, weight)
		b.AddWeighted(v, -weight)
		b.Merge(b)
	}
	b.Add(v)
	if b.Majority(got); !got.Equal(v) {
		t.Error("the one vote left did not win")
	}
}

func TestBundlerDoesNotAllocate(t *testing.T) {
	b, v := hdc.NewBundler(1024), hdc.Random(1024, 1)
	wantNoAllocation(t, "Bundler", func() {
		b.AddWeighted(v, 2)
		b.Majority(v)
	})
}

func TestBundlesEqualABundlersMajority(t *testing.T) {
	checkOnEachKernel(t, func(t *rapid.T) {
		dim := rapid.OneOf(rapid.Just(2048), rapid.Custom(drawDim)).Draw(t, "dim")
		n := rapid.OneOf(rapid.IntRange(1, 6), rapid.IntRange(7, 300)).Draw(t, "n")
		seed := rapid.Uint64().Draw(t, "seed")
		keys, values := make([]hdc.Vector, n), make([]hdc.Vector, n)
		bundle, record, sequence := hdc.NewBundler(dim), hdc.NewBundler(dim), hdc.NewBundler(dim)
		for i := range slices.Backward(keys) {
			keys[i], values[i] = hdc.Item(dim, seed, rune(i)), hdc.Item(dim, seed+1, rune(i%5))
			bundle.Add(keys[i])
			record.Add(hdc.Bind(keys[i], values[i]))
			sequence.Add(hdc.Permute(keys[i], n-1-i))
		}
		check := func(name string, got hdc.Vector, b *hdc.Bundler) {
			want := hdc.New(dim)
			b.Majority(want)
			if !got.Equal(want) {
				t.Fatalf("%s differs", name)
			}
		}
		check("Bundle", hdc.Bundle(keys...), bundle)
		check("Record", hdc.Record(keys, values), record)
		check("Sequence", hdc.Sequence(keys...), sequence)
		keys[0].SetBundle(keys...)
		check("SetBundle in place", keys[0], bundle)
	})
}

func TestTiesMakeNoResemblance(t *testing.T) {
	const dim = 10240
	encoder := hdc.NewEncoder(dim, 1, 3)
	var vectors []hdc.Vector
	for i := range rune(20) {
		item := func(char rune) hdc.Vector { return hdc.Item(dim, uint64(i+2), char) }
		text, running := hdc.New(dim), item(0)
		encoder.Encode(text, []rune{4 * i, 4*i + 1, 4*i + 2, 4*i + 3})
		for step := range rune(10) {
			running = hdc.Bundle(running, item(step+1))
		}
		if s := hdc.Similarity(running, item(10)); math.Abs(s-0.5) > 0.05 {
			t.Errorf("a running bundle is %v like its newest item, want 0.5", s)
		}
		vectors = append(vectors, text, running, hdc.Bundle(item('a'), item('b')))
	}
	wantUnrelated(t, vectors)
}

func TestBundlesDoNotAllocate(t *testing.T) {
	for _, dim := range []int{1024, 1088} {
		v, many := hdc.New(dim), slices.Repeat([]hdc.Vector{hdc.Random(dim, 1)}, 300)
		wantNoAllocation(t, "SetBundle", func() { v.SetBundle(many...) })
		wantNoAllocation(t, "SetRecord", func() { v.SetRecord(many, many) })
		wantNoAllocation(t, "SetSequence", func() { v.SetSequence(many...) })
	}
}
