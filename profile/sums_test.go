package profile

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/hdc"
)

func TestSlotCountsAreExact(t *testing.T) {
	const slots = 1 << 20
	random := rand.New(rand.NewPCG(1, 1))
	amounts := []int64{1, 1<<15 - 1, 1 << 15, 1<<16 - 1, 1 << 16, 1 << 40} // around each carry
	var total, part sums
	want := map[uint32]uint64{}
	for range 3 {
		for range 300 {
			slot := (slots - 200 + random.Uint32N(400)) % slots // at both ends
			times := amounts[random.IntN(len(amounts))]
			part.counts(slots).addCodes([]hdc.Code{slot << slotShift(slots)}, times)
			want[slot] += uint64(times)
		}
		total.merge(&part)
		part.clear()
	}
	var order []uint32
	for slot, count := range total.slots.all {
		order = append(order, slot)
		if count != want[slot] {
			t.Errorf("slot %d has %d, want %d", slot, count, want[slot])
		}
	}
	if !slices.Equal(order, slices.Sorted(maps.Keys(want))) {
		t.Errorf("got the slots %v", order)
	}
}
