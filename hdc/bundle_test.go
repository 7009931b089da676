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
		b, majority, ties := parts[0], hdc.New(dim), hdc.New(dim)
		b.Merge(parts[1])
		if !slices.Equal(b.Counts(), want) {
			t.Fatalf("counts are %v, want %v", b.Counts(), want)
		}
		b.Majority(majority)
		b.Reset()
		b.Majority(ties)
		got, tied := majority.BitSet(), ties.BitSet()
		for i, count := range want {
			if got.Test(uint(i)) != (count > 0 || count == 0 && tied.Test(uint(i))) {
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
