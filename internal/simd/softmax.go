package simd

import "math"

// A Softmax gives each column a share in proportion to a power of its total.
type Softmax struct {
	step int32 // of a float's bits, for each unit of a total
	// reach is a gap from the top total at which a column's power no longer counts.
	reach int32
}

// NewSoftmax returns the one whose powers are Exp2(total * scale).
func NewSoftmax(scale float32) Softmax {
	const unit, negligibleBits = 1 << 23, 19
	step := int32(min(max(scale, 1.0/(1<<12)), negligibleBits) * unit)
	return Softmax{step, negligibleBits*unit/step + 1}
}

// Power returns the power of a total that is so far below the top, whose own is 1.
func (s Softmax) Power(gap int) float32 { return Exp2(float32(-gap) * float32(s.step) / (1 << 23)) }

// Mass returns the sum of the powers of t's totals.
func (s *Softmax) Mass(t *Tally) float32 { return mass(s, t) }

// The bits of 1 and of massUnit, as floats.
const oneBits, topBits = 127 << 23, (127 + 18) << 23

// massPortable makes each power by writing to a float's bits.
func massPortable(s *Softmax, t *Tally) float32 {
	top, step, reach := int32(t.Top), s.step, s.reach
	if top-int32(t.Second) >= reach {
		return 1
	}
	var sum int32
	for _, total := range t.Totals {
		gap := min(top-int32(total), reach) // whose power rounds down to 0
		sum += int32(math.Float32frombits(uint32(topBits - gap*step)))
	}
	return float32(sum) / massUnit
}
