package sample

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestSampleIsBoundedAndIgnoresOrder(t *testing.T) {
	const added, budget = 3000, 8000
	var first []Item[string]
	for seed := range uint64(3) {
		var seen int64
		set := Set[string]{
			Limit: func(labels int) int { return budget / labels }, Compare: strings.Compare, Clone: strings.Clone,
			Drop: func(_ string, item Item[string]) { seen += item.Times },
		}
		for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(added) {
			text := strconv.Itoa(i / 4)
			set.Add(strconv.Itoa(i%2), Item[string]{Hash: HashText(text), Value: text, Bytes: len(text), Times: 1})
		}
		samples := set.Samples()
		for _, s := range samples {
			for _, item := range s.Items {
				seen += item.Times
			}
			if s.bytes > budget/2 || s.bytes < budget/2-2*itemBytes || s.Items[0].Times != 2 || s.Cut == Uncut {
				t.Errorf("%d bytes, cut at %d, starting %v", s.bytes, s.Cut, s.Items[0])
			}
		}
		if first == nil {
			first = samples[0].Items
		}
		if seen != added || !reflect.DeepEqual(samples[0].Items, first) {
			t.Errorf("%d items were kept or dropped, or the sample depends on their order", seen)
		}
	}
}

func TestFoldsAreEven(t *testing.T) {
	var sizes [5]int
	for i := range 5000 {
		sizes[Fold(HashText(strconv.Itoa(i)), len(sizes))]++
	}
	for _, n := range sizes {
		if n < 900 || n > 1100 {
			t.Fatalf("got %v", sizes)
		}
	}
}
