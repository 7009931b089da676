package simd

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// OwnGain is the least that a word gains for a column that it is not foreign to.
const OwnGain = 2

// A Tally is the sum of some votes.
type Tally struct {
	// Totals has one for each column, and its length is a multiple of Lanes. So that
	// no sparse vote can stray, its capacity is MaxColumns.
	Totals      []int16
	Leader      int   // the first column with the highest total
	Top, Second int16 // that total, and the highest of any other column

	// These are sums of the votes' weights.
	Weight  uint16 // of all
	Unknown uint16 // of those that are Unread or Spelled
	Unread  uint16
	Own     uint16 // of those that give the leader at least OwnGain

	// Each kind of vote is added by a loop of its own, since a branch on the kind
	// would mispredict. These start the lists, in which a vote is known by where it ends.
	lists [Unread + 1]uint32
}

// NewTotals returns a Tally's totals, of length 0.
func NewTotals() []int16 { return make([]int16, 0, MaxColumns) }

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
	list := func(kind VoteKind) func(func(*Vote) bool) {
		return func(yield func(*Vote) bool) {
			for end := uint16(t.lists[kind]); end != 0; {
				v := &votes[int(end)/voteBytes-1]
				end = v.next
				yield(v)
			}
		}
	}

	copy(t.Totals, unsafe.Slice(start, len(t.Totals)))
	totals := (*[MaxColumns]int16)(t.Totals[:MaxColumns])
	for v := range list(Full) {
		addFull(t.Totals, v.Gains(len(t.Totals)), v.Weight)
	}
	for v := range list(Long) {
		pairs := (*[LongBytes]byte)(unsafe.Pointer(v.gains))
		addPairs(totals, binary.LittleEndian.Uint64(pairs[0:]), v.Weight)
		addPairs(totals, binary.LittleEndian.Uint64(pairs[8:]), v.Weight)
		addPairs(totals, binary.LittleEndian.Uint64(pairs[16:]), v.Weight)
	}
	for v := range list(Short) {
		addPairs(totals, binary.LittleEndian.Uint64(unsafe.Slice(v.gains, ShortBytes)), v.Weight)
	}
	t.Leader, t.Second = leaders(t.Totals)
	t.Top = t.Totals[t.Leader]

	t.Own = 0
	for kind := range Unread {
		for v := range list(kind) {
			if v.Gain(t.Leader) >= OwnGain {
				t.Own += v.Weight
			}
		}
	}
}

// addFull adds four columns in one machine word. With their signs flipped, no
// sum carries into the next.
func addFull(totals []int16, gains []byte, weight uint16) {
	const signs = 0x8000 * eachPair
	add := func(totals, four []byte) {
		gains := uint64(binary.NativeEndian.Uint32(four))
		gains = (gains | gains<<16) & 0x0000FFFF0000FFFF
		gains = (gains | gains<<8) & (0xFF * eachPair)
		binary.NativeEndian.PutUint64(totals, (binary.NativeEndian.Uint64(totals)^signs+gains*uint64(weight))^signs)
	}
	for i := 0; i < len(totals); i += Lanes {
		to, from := (*[2 * Lanes]byte)(unsafe.Pointer(&totals[i : i+Lanes][0])), (*[Lanes]byte)(gains[i:])
		add(to[0:], from[0:])
		add(to[8:], from[4:])
		add(to[16:], from[8:])
		add(to[24:], from[12:])
	}
}

func addPairs(totals *[MaxColumns]int16, pairs uint64, weight uint16) {
	gains := pairs & (MaxGain * eachPair) * uint64(weight)
	totals[uint16(pairs)>>GainBits] += int16(gains)
	totals[uint16(pairs>>16)>>GainBits] += int16(gains >> 16)
	totals[uint16(pairs>>32)>>GainBits] += int16(gains >> 32)
	totals[uint16(pairs>>48)>>GainBits] += int16(gains >> 48)
}

func leaders(totals []int16) (best int, second int16) {
	first, second := int16(math.MinInt16), int16(math.MinInt16)
	for i, total := range totals {
		if total <= second {
			continue
		}
		second = total
		if total > first {
			best, first, second = i, total, first
		}
	}
	return best, second
}

// A Softmax gives each column a share in proportion to a power of its total.
type Softmax struct {
	step int32 // of a float's bits, for each unit of a total
	// Reach is a gap from the top total at which a column's power no longer counts.
	Reach int32
}

// NewSoftmax returns the one whose powers are Exp2(total * scale).
func NewSoftmax(scale float32) Softmax {
	const unit, negligibleBits = 1 << 23, 19
	step := int32(min(max(scale, 1.0/(1<<12)), negligibleBits) * unit)
	return Softmax{step, negligibleBits*unit/step + 1}
}

// Power returns the power of a total that is so far below the top, whose own is 1.
func (s Softmax) Power(gap int) float32 { return Exp2(float32(-gap) * float32(s.step) / (1 << 23)) }

// Mass returns the sum of the powers. No total may be above top.
func (s Softmax) Mass(totals []int16, top int16) float32 {
	const topBits = (127 + 18) << 23 // massUnit, as a float
	return float32(mass(totals, int32(top)-s.Reach, s.step, topBits-int32(top)*s.step)) / massUnit
}

// massPortable makes each power by writing to a float's bits, which for a total of 0 are zero.
func massPortable(totals []int16, least, step, zero int32) (sum int32) {
	for _, total := range totals {
		if int32(total) > least {
			sum += int32(math.Float32frombits(uint32(zero + int32(total)*step)))
		}
	}
	return sum
}
