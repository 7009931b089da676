package profile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/hdc"
)

func TestSorterOrdersTheFinestSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	shift := slotShift(hdc.MaxSparseDim)
	var sorter codeSorter
	for _, n := range []int{0, 1, 24, 25, 5000, 100} {
		codes := make([]hdc.Code, n)
		for i := range codes {
			codes[i] = random.Uint32() >> shift << shift
		}
		want := slices.Sorted(slices.Values(codes))
		if !slices.Equal(sorter.sort(codes), want) {
			t.Errorf("%d codes are out of order", n)
		}
	}
}
