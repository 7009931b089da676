package simd

import "math"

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
