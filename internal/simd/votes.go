package simd

import "math"

// The kernels for word votes. A vote is a byte for each column, and a text's
// totals are an int16 for each. Every slice here has the same length, which is
// a multiple of Lanes.

// AddVote adds weight times vote to totals, which must not overflow.
func AddVote(totals []int16, vote []byte, weight int16) {
	addVote(totals, vote[:len(totals)], weight)
}

func addVotePortable(totals []int16, vote []byte, weight int16) {
	vote = vote[:len(totals)]
	for i := range totals {
		totals[i] += int16(vote[i]) * weight
	}
}

// Leaders returns the first column with the highest total, and the highest
// total of any other column.
func Leaders(totals []int16) (best int, second int16) { return leaders(totals) }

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
	return float32(mass(totals, int32(top), scale)) / massUnit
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
// A column's cost is distance*Scale/256 + offset, in eighths of a gain. Its gain
// is how far that is below a ceiling, which is the lower of two: the least of
// cost + surcharge, and the least cost + Cap.
type Conversion struct {
	Offsets, Surcharges []int16
	Scale, Cap          int32
}

// ToVote sets vote from distances, which it overwrites.
func ToVote(vote []byte, distances []int32, c *Conversion) {
	_, _ = c.Offsets[len(vote)-1], c.Surcharges[len(vote)-1]
	toVote(vote, distances[:len(vote)], c)
}

func toVotePortable(vote []byte, costs []int32, c *Conversion) {
	offsets, surcharges := c.Offsets[:len(costs)], c.Surcharges[:len(costs)]
	ceiling := int32(math.MaxInt32)
	for i, distance := range costs {
		costs[i] = distance*c.Scale>>8 + int32(offsets[i])
		ceiling = min(ceiling, costs[i]+min(int32(surcharges[i]), c.Cap))
	}
	for i, cost := range costs {
		vote[i] = byte(max(ceiling-cost, 0) >> 3)
	}
}
