package profile

import (
	"iter"
	"maps"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// rest is the sum of the lines that a label's sample has no room for. Its counts
// are exact, so lines add in any order.
type rest struct {
	votes []int64     // by bit, of dense lines
	slots *slotCounts // of sparse ones
}

func (r *rest) empty() bool { return r.votes == nil && r.slots == nil }

// add takes a window of a line. Sparse profiles will have at most dim rows.
func (r *rest) add(in learn.Input, times int64, dim int) {
	if len(in.Codes) > 0 {
		r.counts(dim).addCodes(in.Codes, times)
		return
	}
	if r.votes == nil {
		r.votes = make([]int64, in.Vector.Dim())
	}
	learn.AddVotes(r.votes, in, times)
}

func (r *rest) counts(dim int) *slotCounts {
	if r.slots == nil {
		r.slots = &slotCounts{make([]uint16, hdc.SparseSlots(dim)), map[uint32]uint64{}}
		clear(r.slots.low) // a page that is first read and then written faults twice
	}
	return r.slots
}

// addTo is a learn.Class's Rest.
func (r *rest) addTo(sums []int64) {
	for bit, votes := range r.votes {
		sums[bit] += votes
	}
	for slot, count := range r.slots.all() {
		sums[hdc.SparseBit(slot<<slotShift(len(r.slots.low)), len(sums))] += int64(count)
	}
}

// slotCounts counts codes by slot, which is their high bits. That leaves the
// number of rows to be chosen later.
type slotCounts struct {
	low  []uint16
	high map[uint32]uint64 // the carries of the few slots that overflow
}

func (c *slotCounts) add(slot uint32, times uint64) {
	sum := uint64(c.low[slot]) + times
	c.low[slot] = uint16(sum)
	if sum >= 1<<16 {
		c.high[slot] += sum >> 16
	}
}

func (c *slotCounts) addCodes(codes []hdc.Code, times int64) {
	shift := slotShift(len(c.low)) & 31
	for _, code := range codes {
		c.add(code>>shift, uint64(times))
	}
}

// all yields each slot that has a count, in ascending order. A nil c has none.
func (c *slotCounts) all() iter.Seq2[uint32, uint64] {
	return func(yield func(uint32, uint64) bool) {
		if c == nil {
			return
		}
		carried := slices.Sorted(maps.Keys(c.high))
		for slot, low := range c.low {
			count := uint64(low)
			if len(carried) > 0 && carried[0] == uint32(slot) {
				count += c.high[carried[0]] << 16
				carried = carried[1:]
			}
			if count > 0 && !yield(uint32(slot), count) {
				return
			}
		}
	}
}
