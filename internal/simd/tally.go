package simd

import (
	"encoding/binary"
	"iter"
	"math"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// OwnGain is the least that a word gains for a column that it is not foreign to.
const OwnGain = 2

// A Tally is the sum of some votes.
type Tally struct {
	// Totals has one for each column, and its length is a multiple of Lanes. So that
	// no sparse vote can stray, its capacity is at least MaxColumns.
	Totals      []int16
	Leader      int   // the first column with the highest total
	Top, Second int16 // that total, and the highest of any other column

	Weights

	// Each kind of vote is added by a loop of its own, since a branch on the kind
	// would mispredict. These start the lists, in which a vote is known by where it ends.
	lists [Unread + 1]uint32
}

// Weights are sums of the weights of a Tally's votes.
type Weights struct {
	Weight  uint16 // of all
	Unknown uint16 // of those that are Unread or Spelled
	Unread  uint16
	Own     uint16 // of those that give the leader at least OwnGain
}

// Foreign returns the weight of the read votes that give the leader next to nothing.
func (w *Weights) Foreign() uint16 { return w.Weight - w.Unread - w.Own }

// NewTotals returns a Tally's totals, of length 0. Without the slack each would
// fill a page, and all would compete for the same few sets of the cache.
func NewTotals() []int16 { return make([]int16, 0, MaxColumns+Slack) }

// fours returns the first Lanes totals, four to a machine word.
func fours(totals []int16) *[Lanes / 4]uint64 {
	return (*[Lanes / 4]uint64)(unsafe.Pointer((*[Lanes]int16)(totals)))
}

// kindSums has, for each kind, a 1 in the place of each of a Tally's sums that it counts in.
var kindSums = [...]uint64{Full: 1, Long: 1, Short: 1, Unread: 1 | 1<<16 | 1<<32, Spelled: 1 | 1<<16}

const voteBytes = int(unsafe.Sizeof(Vote{}))

// countPortable is Count.
func countPortable(t *Tally, start *int16, votes []Vote, part int) {
	var sums uint64
	clear(t.lists[:])
	for k := range votes {
		if v := &votes[k]; int(v.Part) == part {
			sums += kindSums[v.Kind] * uint64(v.Weight)
			v.next, t.lists[v.Kind&3] = uint16(t.lists[v.Kind&3]), uint32((k+1)*voteBytes)
		}
	}
	t.Weight, t.Unknown, t.Unread = uint16(sums), uint16(sums>>16), uint16(sums>>32)

	copy(t.Totals, unsafe.Slice(start, len(t.Totals)))
	t.addFull(votes)
	totals := (*[MaxColumns]int16)(t.Totals[:MaxColumns])
	for v := range t.list(Long, votes) {
		addPairs(totals, v.pairs(0), v.Weight)
		addPairs(totals, v.pairs(1), v.Weight)
		addPairs(totals, v.pairs(2), v.Weight)
	}
	for v := range t.list(Short, votes) {
		addPairs(totals, v.pairs(0), v.Weight)
	}
	t.Leader, t.Top, t.Second = leaders(t.Totals)
	t.Own = t.ownWeight(votes)
}

// list yields the votes of a kind.
func (t *Tally) list(kind VoteKind, votes []Vote) iter.Seq[*Vote] {
	return func(yield func(*Vote) bool) {
		for end := uint(t.lists[kind]); end != 0; {
			v := &votes[end/uint(voteBytes)-1]
			end = uint(v.next)
			if !yield(v) {
				return
			}
		}
	}
}

func (t *Tally) ownWeight(votes []Vote) (own uint16) {
	const leastOwn = MaxGain &^ (OwnGain - 1) * eachPair // the bits of which such a gain has one
	add := func(v *Vote, gains uint64) {
		own += v.Weight & -uint16(min(gains&leastOwn, 1))
	}
	leader := t.Leader
	for v := range t.list(Full, votes) {
		add(v, uint64(unsafe.Slice(v.gains, leader+1)[leader]))
	}
	for v := range t.list(Long, votes) {
		add(v, gainAmong(v.pairs(0), leader)|gainAmong(v.pairs(1), leader)|gainAmong(v.pairs(2), leader))
	}
	for v := range t.list(Short, votes) {
		add(v, gainAmong(v.pairs(0), leader))
	}
	return own
}

// addFull adds the full votes, several of one weight at a time.
func (t *Tally) addFull(votes []Vote) {
	var group [math.MaxUint8 / MaxGain]*byte // whose sum fits a byte
	n, weight := 0, uint16(0)
	for v := range t.list(Full, votes) {
		if n == len(group) || n > 0 && v.Weight != weight {
			addGroup(t.Totals, group[:n], weight)
			n = 0
		}
		group[n], weight = v.gains, v.Weight
		n++
	}
	if n > 0 {
		addGroup(t.Totals, group[:n], weight)
	}
}

// addGroup sums eight columns in one machine word, and adds four in another.
func addGroup(totals []int16, group []*byte, weight uint16) {
	const signs = 0x8000 * eachPair // flipped, so that no total carries into the next
	add := func(four *uint64, sums uint64) {
		sums = (sums | sums<<16) & 0x0000FFFF0000FFFF
		sums = (sums | sums<<8) & (0xFF * eachPair)
		*four = (*four ^ signs + sums*uint64(weight)) ^ signs
	}
	low, high := 0, 1 // where in memory the halves of a machine word are
	if cpu.IsBigEndian {
		low, high = 1, 0
	}
	for i := 0; i < len(totals); i += Lanes {
		var first, second uint64
		for _, gains := range group {
			lanes := (*[Lanes]byte)(unsafe.Add(unsafe.Pointer(gains), i))
			first += binary.NativeEndian.Uint64(lanes[:8])
			second += binary.NativeEndian.Uint64(lanes[8:])
		}
		to := fours(totals[i:])
		add(&to[low], first&math.MaxUint32)
		add(&to[high], first>>32)
		add(&to[2+low], second&math.MaxUint32)
		add(&to[2+high], second>>32)
	}
}

func addPairs(totals *[MaxColumns]int16, pairs uint64, weight uint16) {
	gains := pairs & (MaxGain * eachPair) * uint64(weight)
	totals[uint16(pairs)>>GainBits] += int16(gains)
	totals[uint16(pairs>>16)>>GainBits] += int16(gains >> 16)
	totals[uint16(pairs>>32)>>GainBits] += int16(gains >> 32)
	totals[uint16(pairs>>48)>>GainBits] += int16(gains >> 48)
}

func leaders(totals []int16) (best int, first, second int16) {
	first, second = math.MinInt16, math.MinInt16
	for start := 0; start < len(totals); start += Lanes {
		lanes := (*[Lanes]int16)(totals[start:])
		if !mayBeAbove(lanes, second) {
			continue
		}
		for i, total := range lanes {
			if total > second {
				second = total
				if total > first {
					best, first, second = start+i, total, first
				}
			}
		}
	}
	return best, first, second
}

// mayBeAbove reports whether any total is above least, or nearly so. It compares
// four at a time, made positive and halved so that each has a bit to carry into.
func mayBeAbove(totals *[Lanes]int16, least int16) bool {
	const sign = 0x8000
	room, four := uint64(sign-(uint16(least)^sign)>>1)*eachPair, fours(totals[:])
	carry := func(i int) uint64 { return (four[i]^sign*eachPair)>>1&^(sign*eachPair) + room }
	return (carry(0)|carry(1)|carry(2)|carry(3))&(sign*eachPair) != 0
}
