package profile

import (
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// A tally counts the codes in a label's lines by slot, which leaves the tables'
// sizes to be chosen later. Counts are exact, so tallies add in any order.
type tally struct {
	low  []uint16
	high map[uint32]uint64 // the carries of the few slots that overflow
}

func newTally(slots int) *tally {
	t := &tally{make([]uint16, slots), map[uint32]uint64{}}
	touch(t.low)
	return t
}

// touch writes to each page of new memory. One that is first read and then
// written faults twice, and the second time interrupts every core.
func touch[T uint16 | [groupLabels]int32](fresh []T) { clear(fresh) }

// shift is how far a code is from its slot.
func (t *tally) shift() int { return 32 - bits.TrailingZeros(uint(len(t.low))) }

func (t *tally) addSlot(slot uint32, times uint64) {
	sum := uint64(t.low[slot]) + times
	t.low[slot] = uint16(sum)
	if sum >= 1<<16 {
		t.high[slot] += sum >> 16
	}
}

func (t *tally) add(codes []hdc.Code, times int64) {
	shift := t.shift() & 31
	for _, code := range codes {
		t.addSlot(code>>shift, uint64(times))
	}
}

// counts yields each slot that has a count, in ascending order.
func (t *tally) counts() iter.Seq2[uint32, uint64] {
	return func(yield func(uint32, uint64) bool) {
		carried := slices.Sorted(maps.Keys(t.high))
		for slot, low := range t.low {
			count := uint64(low)
			if len(carried) > 0 && carried[0] == uint32(slot) {
				count += t.high[carried[0]] << 16
				carried = carried[1:]
			}
			if count > 0 && !yield(uint32(slot), count) {
				return
			}
		}
	}
}
