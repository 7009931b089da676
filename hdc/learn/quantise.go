package learn

import (
	"math"
	"slices"
)

// quantise rounds the machines to the profiles. A label's weight in a row becomes
// how far it is below the row's highest, so the highest score is the least distance.
func (l *marginLearner) quantise() {
	highest := make([]int32, len(l.rows))
	widths := make([]float64, len(l.rows))
	l.parallelRange(len(l.rows), featureSlice, func(_ *Scores, start, end int) {
		high, low := highest[start:end], make([]int32, end-start)
		if !l.referenced {
			copy(high, l.machines[0].weights[start:end])
			copy(low, high)
		}
		for label := range l.machines {
			for i, w := range l.machines[label].weights[start:end] {
				high[i], low[i] = max(high[i], w), min(low[i], w)
			}
		}
		for i := range high {
			widths[start+i] = float64(high[i]) - float64(low[i])
		}
	})
	top := l.maxWeight()
	if l.fullScore == 0 { // it must not change once confidence has been calibrated
		l.fullScore = clipWidth(widths, top)
		l.scoreScale = l.roughScale()
	}
	perWeight := fullWeight / l.fullScore
	columns := l.sparse.Shape().Profiles
	const block = 64 // features, whose weights are turned from columns into rows in the cache
	l.parallelRange(len(l.rows), featureSlice, func(_ *Scores, first, last int) {
		rounded := make([]uint8, block*columns)
		for start := first; start < last; start += block {
			end := min(start+block, last)
			var zero [block]uint8 // what a weight of 0 rounds to, as most are
			round := func(f int, weight int32) uint8 {
				below := float64(highest[f]) - float64(weight)
				return roundWeight(int16(min(max(below, 0)*perWeight, fullWeight)), int(l.rows[f]), top)
			}
			for f := start; f < end; f++ {
				zero[f-start] = round(f, 0)
			}
			for label := range l.machines {
				for i, weight := range l.machines[label].weights[start:end] {
					if weight == 0 {
						rounded[i*columns+label] = zero[i]
					} else {
						rounded[i*columns+label] = round(start+i, weight)
					}
				}
			}
			for f := start; f < end; f++ {
				row := rounded[(f-start)*columns:][:columns]
				if l.referenced {
					row[len(l.labels)+noneColumn] = zero[f-start]
					row[len(l.labels)+commonColumn] = roundWeight(int16(l.commonness(f)*fullWeight), int(l.rows[f]), top)
				}
				l.sparse.SetWeights(int(l.rows[f]), row)
			}
		}
	})
	for label, m := range l.machines {
		l.offsets[label] = float32(-float64(m.bias)*weightUnit/l.fullScore*float64(top)) + l.intercepts[label]
	}
}

// roughScale returns the logScale at which a score of 1, which is the margin, is a few bits.
func (l *marginLearner) roughScale() float32 {
	const marginBits = 4
	roots, lengths := 1.0, 1.0
	for _, e := range l.examples {
		roots, lengths = roots+float64(e.constant*e.length), lengths+float64(e.length)
	}
	perDistance := l.fullScore / weightUnit / float64(l.maxWeight())
	return float32(math.Log2(marginBits * perDistance * roots / lengths))
}

// clipWidth returns the greatest difference of weights to hold, given that in each
// row. With few planes it pays to clip the widest rows, for finer steps in the rest.
func clipWidth(widths []float64, top int) float64 {
	var squares, used float64
	for _, width := range widths {
		if width > 0 {
			squares, used = squares+square(width), used+1
		}
	}
	widest := slices.Max(append(widths, 0))
	return max(min(widest, 2*math.Sqrt(float64(top)*squares/max(used, 1))), weightUnit/1000)
}
