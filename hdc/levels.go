package hdc

import (
	"fmt"
	"math"
)

// Levels returns n vectors for the steps of a scale, such as the bins of a
// measurement. The distance between two grows in proportion to the steps
// between them, up to dim/2, that of unrelated vectors, from first to last.
func Levels(dim, n int, seed uint64) *Memory {
	return flipAlong(dim, n, newStream(seed, levelStream), func(level, half int64) (from, to int64) {
		return 0, level * half / max(int64(n)-1, 1)
	})
}

// CircularLevels is Levels for a scale that wraps around, such as the hours of a
// day. Steps count the short way round, so opposite levels are dim/2 apart.
func CircularLevels(dim, n int, seed uint64) *Memory {
	// The first half of the circle flips bits, and the second flips them back.
	return flipAlong(dim, n, newStream(seed, circleStream), func(level, half int64) (from, to int64) {
		along := 2 * level * half / int64(n)
		return max(along-half, 0), min(along, half)
	})
}

// flipAlong draws a vector, and half of its bits in some order. A level is that
// vector with a range of those bits flipped, and the ranges only move forward.
func flipAlong(dim, n int, random splitMix, flipped func(level, half int64) (from, to int64)) *Memory {
	if n < 1 {
		panic(fmt.Sprintf("hdc: a scale cannot have %d levels", n))
	}
	v, order := Random(dim, random.next()), make([]int32, dim)
	for i := range order {
		j := random.below(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	flip := func(bits []int32) {
		for _, bit := range bits {
			v.words[bit>>6] ^= 1 << (bit & 63)
		}
	}
	levels := NewMemory(dim)
	levels.Grow(n)
	var lastFrom, lastTo int64
	for level := range int64(n) {
		from, to := flipped(level, int64(dim/2))
		flip(order[lastTo:to])
		flip(order[lastFrom:from])
		levels.Add(v)
		lastFrom, lastTo = from, to
	}
	return levels
}

// A NumberEncoder gives each number the vector of the nearest level of a scale,
// so that near numbers have near vectors. It is safe for concurrent use.
type NumberEncoder struct {
	levels    *Memory
	missing   Vector
	low, step float64
	circular  bool
}

// NewLevelEncoder returns an encoder with n Levels, the first at low and the last
// at high. A number outside that range takes the nearer end.
func NewLevelEncoder(dim int, seed uint64, n int, low, high float64) *NumberEncoder {
	return newNumberEncoder(Levels(dim, n, seed), seed, low, high, n-1)
}

// NewCircularEncoder returns an encoder with n CircularLevels, for numbers that
// repeat after period: 24 for hours, or 360 for degrees.
func NewCircularEncoder(dim int, seed uint64, n int, period float64) *NumberEncoder {
	e := newNumberEncoder(CircularLevels(dim, n, seed), seed, 0, period, n)
	e.circular = true
	return e
}

func newNumberEncoder(levels *Memory, seed uint64, low, high float64, steps int) *NumberEncoder {
	step := (high - low) / float64(steps)
	if !(step > 0) || math.IsInf(step, 0) {
		panic(fmt.Sprintf("hdc: cannot spread %d levels from %v to %v", levels.Len(), low, high))
	}
	random := newStream(seed, missingStream)
	return &NumberEncoder{levels: levels, missing: Random(levels.Dim(), random.next()), low: low, step: step}
}

// At returns the vector for x, which is the encoder's own and not to be changed.
// NaN stands for a missing value, and has a vector unrelated to every level.
func (e *NumberEncoder) At(x float64) Vector {
	n, level := float64(e.levels.Len()), math.Floor((x-e.low)/e.step+0.5)
	if e.circular {
		level = math.Mod(math.Mod(level, n)+n, n)
	}
	if math.IsNaN(level) {
		return e.missing
	}
	return e.levels.At(int(min(max(level, 0), n-1)))
}

// Decode returns the number whose vector is nearest to v.
func (e *NumberEncoder) Decode(v Vector) float64 {
	nearest := e.levels.Nearest(v)
	if Distance(v, e.missing) < nearest.Distance {
		return math.NaN()
	}
	return e.low + float64(float64(nearest.Index)*e.step)
}
