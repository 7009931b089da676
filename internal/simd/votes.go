package simd

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// The kernels for word votes. A vote is a byte for each column, and a text's
// totals are an int16 for each. Every slice here has the same length, which is
// a multiple of Lanes.

// AddVote adds weight times vote to totals, which must not overflow. The weight is from 0 to 255.
func AddVote(totals []int16, vote []byte, weight int16) {
	if useSIMD() {
		addVoteSIMD(totals, &vote[:len(totals)][0], weight)
		return
	}
	addVotePortable(totals, vote, weight)
}

// addVotePortable adds four columns in one machine word. With their signs
// flipped, no sum carries into the next.
func addVotePortable(totals []int16, vote []byte, weight int16) {
	const signs = 0x8000800080008000
	add := func(totals, vote []byte) {
		gains := uint64(binary.NativeEndian.Uint32(vote))
		gains = (gains | gains<<16) & 0x0000FFFF0000FFFF
		gains = (gains | gains<<8) & 0x00FF00FF00FF00FF
		binary.NativeEndian.PutUint64(totals, (binary.NativeEndian.Uint64(totals)^signs+gains*uint64(weight))^signs)
	}
	for i := 0; i < len(totals); i += Lanes {
		to, from := (*[2 * Lanes]byte)(unsafe.Pointer(&totals[i : i+Lanes][0])), (*[Lanes]byte)(vote[i:])
		add(to[0:], from[0:])
		add(to[8:], from[4:])
		add(to[16:], from[8:])
		add(to[24:], from[12:])
	}
}

// Leaders returns the first column with the highest total, and the highest
// total of any other column.
func Leaders(totals []int16) (best int, second int16) {
	if useSIMD() {
		return leadersSIMD(totals)
	}
	return leadersPortable(totals)
}

func leadersPortable(totals []int16) (best int, second int16) {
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

// Mass returns the sum of Exp2((total - top) * scale), the divisor of a
// softmax. No total may be above top.
func Mass(totals []int16, top int16, scale float32) float32 {
	if useSIMD() {
		return float32(massSIMD(totals, int32(top), scale)) / massUnit
	}
	return float32(massPortable(totals, int32(top), scale)) / massUnit
}

func massPortable(totals []int16, top int32, scale float32) (sum int32) {
	for _, total := range totals {
		if gap := float32(int32(total)-top) * scale; gap > -19 {
			sum += int32(Exp2(gap) * massUnit)
		}
	}
	return sum
}

// A Conversion turns a word's distances from the profiles into its vote.
//
// A column's cost is distance*scale/256 + offset, in eighths of a gain. Its gain
// is how far that is below a ceiling, which is the lower of two: the least of
// cost + surcharge, and the least cost + Cap.
type Conversion struct {
	Offsets, Surcharges []int16
	Cap                 int32
}

// ToVote sets vote from distances, which it overwrites.
func ToVote(vote []byte, distances []int32, scale int32, c *Conversion) {
	n := len(vote)
	if useSIMD() {
		toVoteSIMD(vote, &distances[:n][0], &c.Offsets[:n][0], &c.Surcharges[:n][0], scale, c.Cap)
		return
	}
	toVotePortable(vote, distances[:n], scale, c)
}

func toVotePortable(vote []byte, costs []int32, scale int32, c *Conversion) {
	offsets, surcharges := c.Offsets[:len(costs)], c.Surcharges[:len(costs)]
	ceiling := int32(math.MaxInt32)
	for i, distance := range costs {
		costs[i] = distance*scale>>8 + int32(offsets[i])
		ceiling = min(ceiling, costs[i]+min(int32(surcharges[i]), c.Cap))
	}
	for i, cost := range costs {
		vote[i] = byte(max(ceiling-cost, 0) >> 3)
	}
}
