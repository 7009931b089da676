package simd

import "math"

// Lanes is what the length of each slice given to Nearest is a multiple of.
const Lanes = 16

// massUnit is the weight of the nearest column. Weights add as integers, so
// that their sum does not depend on the order of a kernel's lanes.
const massUnit = 1 << 18

// Standing is what Nearest finds.
type Standing struct {
	Best   int32   // the first column of least cost
	Least  float32 // its cost
	Second float32 // the least cost of any other column
	mass   int32
}

// Share returns the softmax share of a column of the given cost.
func (s *Standing) Share(cost float32) float32 {
	return Exp2(s.Least-cost) * massUnit / float32(s.mass)
}

// Nearest sets costs[i] to (distances[i] + offsets[i]*root)*scale + biases[i],
// and finds the least. A cost is minus the base-2 logarithm of a likelihood. A
// bias of +Inf rules a column out; at least one must be finite.
func Nearest(s *Standing, costs []float32, distances []int32, offsets, biases []float32, root, scale float32) {
	n := len(biases)
	nearest(s, costs[:n], distances[:n], offsets[:n], biases, root, scale)
}

func nearestPortable(s *Standing, costs []float32, distances []int32, offsets, biases []float32, root, scale float32) {
	best, least, second := 0, float32(math.Inf(1)), float32(math.Inf(1))
	for i, bias := range biases {
		// The conversions forbid fused multiply-adds, which round differently.
		cost := float32((float32(distances[i])+float32(offsets[i]*root))*scale) + bias
		costs[i] = cost
		if cost < second {
			second = cost
			if cost < least {
				best, least, second = i, cost, least
			}
		}
	}
	var mass int32
	for _, cost := range costs {
		if gap := least - cost; gap > -19 {
			mass += int32(Exp2(gap) * massUnit)
		}
	}
	*s = Standing{Best: int32(best), Least: least, Second: second, mass: mass}
}

// Exp2 returns 2^x, exact at whole x and linear between (at most 6% high), by
// writing x into a float's exponent. It holds x within ±126.
func Exp2(x float32) float32 {
	if !(x > -126) {
		x = -126
	} else if x > 126 {
		x = 126
	}
	return math.Float32frombits(uint32(int32(x*(1<<23)) + 127<<23))
}

// Logistic returns the probability whose log odds are so many bits.
func Logistic(bits float32) float32 { return 1 / (1 + Exp2(-bits)) }

// Log2 is the inverse of Exp2.
func Log2(x float32) float32 {
	return float32(int32(math.Float32bits(x))-127<<23) / (1 << 23)
}
