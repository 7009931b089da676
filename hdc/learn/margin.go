package learn

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
)

// A marginLearner trains a linear support vector machine for each label against
// the rest, by dual coordinate descent on the squared hinge loss (Hsieh et al.
// 2008), and rounds the weights to planes. An example is its set of rows, each
// scaled by how much it tells, and divided by the length of the whole.
//
// Examples are encoded afresh on every pass, which takes little time and no
// memory. Weights are fixed-point, so that their sums do not depend on the order
// that a kernel gives the rows in.
type marginLearner struct {
	*job
	*problem
	epochs   int
	examples []marginExample // those that are held out come last
	kept     int
	gains    []uint16 // by row: its squared scale, in gainUnit
	groups   []labelGroup
}

type marginExample struct {
	example
	length float32 // of its scaled vector
	root   float32 // what the offset is multiplied by
}

// A labelGroup is the labels whose weights for a row share a cache line, and
// that one goroutine trains.
type labelGroup struct {
	weights [][groupLabels]int32 // by row, in weightUnit, with the row's scale multiplied in
	biases  [groupLabels]float32
	duals   [][groupLabels]float32 // by example
}

const (
	groupLabels = 8
	groupBytes  = 4 * groupLabels
	gainBits    = 10
	gainUnit    = 1 << gainBits
	weightUnit  = 1 << 22

	marginEpochs    = 4
	finishingEpochs = 3 // with the held-out lines too
	errorCost       = 0.7
	biasGain        = 0.1 // the squared scale of the constant feature
	// balancePower is how far rare labels are weighted up: 0 not at all, 1 to parity.
	balancePower = 0.45
)

func newMarginLearner(j *job, p *problem) *marginLearner {
	examples, kept := p.examples()
	l := &marginLearner{job: j, problem: p, epochs: cmp.Or(j.Epochs, marginEpochs), kept: kept}
	for _, e := range examples {
		l.examples = append(l.examples, marginExample{example: e})
	}
	l.groups = make([]labelGroup, (len(p.labels)+groupLabels-1)/groupLabels)
	for g := range l.groups {
		l.groups[g] = labelGroup{weights: make([][groupLabels]int32, p.dim()), duals: make([][groupLabels]float32, len(examples))}
		prefault(l.groups[g].weights)
	}
	j.total += (l.epochs + finishingEpochs) * len(l.groups)
	return l
}

// prefault writes to each page of new memory. One that is first read and then
// written faults twice, and the second time interrupts every core.
func prefault(fresh [][groupLabels]int32) { clear(fresh) }

func (l *marginLearner) learn() {
	l.scaleRows()
	l.measureExamples()
	l.solve(l.kept, 0, l.epochs)
}

func (l *marginLearner) finish() { l.solve(len(l.examples), l.epochs, l.epochs+finishingEpochs) }

// rows returns the set bits of each piece of an example, in dst's storage.
func (l *marginLearner) rows(s *Scores, dst []uint32, e example) []uint32 {
	dst = dst[:0]
	l.classes[e.label].Encode(int(e.index), func(in Input) {
		s.set.Bundle(l.dim(), in.Codes)
		dst = append(dst, s.set.Bits()...)
	})
	return dst
}

// costs returns, by label, what an error on one of the label's lines costs.
// Rare labels count for somewhat more, and a sample stands for all of its label.
func (l *marginLearner) costs() []float32 {
	var lines, sampled float64
	kept := make([]float64, len(l.labels))
	for _, e := range l.examples {
		kept[e.label] += float64(l.times(e.example))
		sampled += float64(l.times(e.example))
	}
	for _, class := range l.classes {
		lines += float64(class.Total)
	}
	costs := make([]float32, len(kept))
	for label, class := range l.classes {
		share := float64(class.Total) / lines
		balance := math.Pow(share*float64(len(kept)), -balancePower)
		cost := errorCost * balance * l.classWeight(class.Label) * share * sampled / max(kept[label], 1)
		costs[label] = float32(min(max(cost, 1e-6), 1e6))
	}
	return costs
}

// solve makes passes over the first n examples, and rounds the result.
func (l *marginLearner) solve(n, firstEpoch, endEpoch int) {
	costs := l.costs()
	l.parallel(len(l.groups), func(s *Scores, g int) {
		var rows, next []uint32
		weights := l.groups[g].weights
		table := unsafe.Slice((*byte)(unsafe.Pointer(&weights[0])), len(weights)*groupBytes)
		for epoch := firstEpoch; epoch < endEpoch; epoch++ {
			order := l.random(epoch).Perm(n)
			// An example's rows are fetched while the one before it is learned.
			for k := -1; k < n; k++ {
				rows, next = next, rows
				if k+1 < n {
					next = slices.Grow(l.rows(s, next, l.examples[order[k+1]].example), simd.Slack)
					simd.PrefetchRows(table, groupBytes, next)
				}
				if k >= 0 {
					l.step(g, order[k], rows, costs)
				}
			}
			l.advance(1)
		}
	})
	l.quantise()
}

// step makes example i's margins right, for the labels of group g.
func (l *marginLearner) step(g, i int, rows []uint32, costs []float32) {
	group, e := &l.groups[g], &l.examples[i]
	if e.length == 0 {
		return
	}
	sums := sumWeights(group.weights, rows)
	constant, slack := e.root/e.length, 0.5/(costs[e.label]*float32(l.times(e.example)))
	for k := range min(groupLabels, len(l.labels)-g*groupLabels) {
		sign := float32(-1)
		if int(e.label) == g*groupLabels+k {
			sign = 1
		}
		dual := group.duals[i][k]
		score := float32(sums[k])/weightUnit/e.length + group.biases[k]*constant
		change := max((1-sign*score-slack*dual)/(1+biasGain*constant*constant+slack), -dual)
		if math.Abs(float64(change)) < 0.005 {
			continue // not worth a walk over the rows
		}
		group.duals[i][k] += change
		group.biases[k] += sign * change * biasGain * constant
		step, weights, gains := int64(sign*change/e.length*weightUnit), group.weights, l.gains
		for _, row := range rows {
			weights[row][k] += int32((step*int64(gains[row]) + gainUnit/2) >> gainBits)
		}
	}
}

// sumWeights spells out its sums so that they stay in registers.
func sumWeights(weights [][groupLabels]int32, rows []uint32) [groupLabels]int64 {
	var a, b, c, d, e, f, g, h int64
	for _, row := range rows {
		w := &weights[row]
		a, b, c, d = a+int64(w[0]), b+int64(w[1]), c+int64(w[2]), d+int64(w[3])
		e, f, g, h = e+int64(w[4]), f+int64(w[5]), g+int64(w[6]), h+int64(w[7])
	}
	return [groupLabels]int64{a, b, c, d, e, f, g, h}
}

// weights returns each label's weight for a row, in dst's storage.
func (l *marginLearner) weights(dst []int32, row int) []int32 {
	dst = dst[:0]
	for g := range l.groups {
		dst = append(dst, l.groups[g].weights[row][:]...)
	}
	return dst[:len(l.labels)]
}

// untouched reports whether all of a row's weights are 0, as most are.
func (l *marginLearner) untouched(row int) bool {
	for g := range l.groups {
		if l.groups[g].weights[row] != [groupLabels]int32{} {
			return false
		}
	}
	return true
}

// quantise sets each lack to how far the label's weight is below the row's highest.
func (l *marginLearner) quantise() {
	var weights []int32
	var widest, squares, used float64
	for row := range l.dim() {
		if l.untouched(row) {
			continue
		}
		weights = l.weights(weights, row)
		if width := float64(slices.Max(weights)) - float64(slices.Min(weights)); width > 0 {
			widest, squares, used = max(widest, width), squares+width*width, used+1
		}
	}
	// With few planes it pays to clip the widest rows, for finer steps in the rest.
	top := float64(l.maxWeight())
	full := max(min(widest, 2*math.Sqrt(top*squares/max(used, 1))), weightUnit/1000)
	clear(l.sparse.Bytes())
	for row := range l.dim() {
		if l.untouched(row) {
			continue
		}
		weights = l.weights(weights, row)
		highest := slices.Max(weights)
		for label, w := range weights {
			if w < highest {
				l.sparse.SetWeight(label, row, roundWeight(int16(min((float64(highest)-float64(w))/full, 1)*fullWeight), row, int(top)))
			}
		}
	}
	for label := range l.labels {
		l.offsets[label] = float32(-float64(l.groups[label/groupLabels].biases[label%groupLabels]) * weightUnit / full * top)
	}
}
