package profile

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// sums are the total of some lines' encodings. They are exact, so lines add in any order.
type sums struct {
	votes []int64 // by bit, of dense lines
	slots slotCounts
}

func (s *sums) empty() bool { return s.votes == nil && s.slots.low == nil }

// add takes a window of a line. Sparse profiles will have at most dim rows.
func (s *sums) add(in learn.Input, times int64, dim int) {
	if len(in.Codes) > 0 {
		s.counts(dim).addCodes(in.Codes, times)
		return
	}
	if s.votes == nil {
		s.votes = make([]int64, in.Vector.Dim())
	}
	learn.AddVotes(s.votes, in, times)
}

// counts returns s.slots, ready to be added to.
func (s *sums) counts(dim int) *slotCounts {
	if s.slots.low == nil {
		s.slots = slotCounts{make([]uint16, hdc.SparseSlots(dim)), map[uint32]uint64{}}
		clear(s.slots.low) // a page that is first read and then written faults twice
	}
	return &s.slots
}

// merge adds other to s, which has votes if other does.
func (s *sums) merge(other *sums) {
	for bit, votes := range other.votes {
		s.votes[bit] += votes
	}
	if slots := len(other.slots.low); slots > 0 {
		s.counts(slots).merge(&other.slots)
	}
}

func (s *sums) clear() {
	clear(s.votes)
	clear(s.slots.low)
	clear(s.slots.high)
}

// addTo is a learn.Class's Rest.
func (s *sums) addTo(totals []int64) {
	for bit, votes := range s.votes {
		totals[bit] += votes
	}
	shift := slotShift(len(s.slots.low))
	for slot, count := range s.slots.all {
		totals[hdc.SparseBit(slot<<shift, len(totals))] += int64(count)
	}
}

// slotCounts counts the codes of sparse lines by slot, which is their high bits.
// That leaves the number of rows to be chosen later.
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

// Passes over all the slots take four low counts at a time, as the lanes of a word.
const (
	lanes    = 4
	laneTops = 0x8000_8000_8000_8000
)

func pack(low *[lanes]uint16) uint64 {
	return uint64(low[0]) | uint64(low[1])<<16 | uint64(low[2])<<32 | uint64(low[3])<<48
}

func unpack(low *[lanes]uint16, word uint64) {
	low[0], low[1], low[2], low[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}

// merge adds other, which has as many slots, to c.
func (c *slotCounts) merge(other *slotCounts) {
	low, otherLow := c.low, other.low[:len(c.low)]
	for slot := 0; slot+lanes <= len(low); slot += lanes {
		ours, theirs := (*[lanes]uint16)(low[slot:slot+lanes]), (*[lanes]uint16)(otherLow[slot:slot+lanes])
		if a, b := pack(ours), pack(theirs); (a|b)&laneTops == 0 { // no lane can carry
			unpack(ours, a+b)
			continue
		}
		for lane, count := range theirs {
			c.add(uint32(slot+lane), uint64(count))
		}
	}
	for slot, carry := range other.high {
		c.high[slot] += carry
	}
}

// all yields each slot that has a count, in ascending order. Those are scattered,
// so a branch on each slot would often be mispredicted: it finds 64 at a time.
func (c *slotCounts) all(yield func(slot uint32, count uint64) bool) {
	carried := slices.Sorted(maps.Keys(c.high))
	for start := 0; start < len(c.low); start += 64 {
		low := (*[64]uint16)(c.low[start:])
		var carries uint64
		for ; len(carried) > 0 && int(carried[0]) < start+64; carried = carried[1:] {
			carries |= 1 << (carried[0] % 64)
		}
		for set := nonzero(low) | carries; set != 0; set &= set - 1 {
			i := bits.TrailingZeros64(set) % 64
			slot, count := uint32(start+i), uint64(low[i])
			if carries>>i&1 != 0 {
				count += c.high[slot] << 16
			}
			if !yield(slot, count) {
				return
			}
		}
	}
}

// nonzero returns a bit for each count that is not 0.
func nonzero(low *[64]uint16) (set uint64) {
	const gather = 1<<45 | 1<<30 | 1<<15 | 1 // moves the lanes' top bits to the word's top four
	for i := 0; i <= len(low)-lanes; i += lanes {
		word := pack((*[lanes]uint16)(low[i:]))
		tops := (word&^laneTops + ^uint64(laneTops) | word) & laneTops
		set = set>>lanes | tops*gather>>60<<60
	}
	return set
}
