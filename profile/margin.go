package profile

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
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
	epochs   int
	problems []*problem
}

// A problem is the training of one table.
type problem struct {
	table    *table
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

func newMarginLearner(j *job) *marginLearner {
	l := &marginLearner{job: j, epochs: cmp.Or(j.options.Epochs, marginEpochs)}
	for i := range j.model.tables {
		t := &j.model.tables[i]
		examples, kept := j.examples(t)
		p := &problem{table: t, kept: kept, groups: make([]labelGroup, (len(t.labels)+groupLabels-1)/groupLabels)}
		p.examples = make([]marginExample, len(examples))
		for i, e := range examples {
			p.examples[i].example = e
		}
		for g := range p.groups {
			p.groups[g] = labelGroup{weights: make([][groupLabels]int32, t.dim()), duals: make([][groupLabels]float32, len(examples))}
			touch(p.groups[g].weights)
		}
		l.problems = append(l.problems, p)
		j.total += (l.epochs + finishingEpochs) * len(p.groups)
	}
	return l
}

func (l *marginLearner) learn() {
	for _, p := range l.problems {
		l.scaleRows(p)
		l.measureExamples(p)
		l.solve(p, p.kept, 0, l.epochs)
	}
}

func (l *marginLearner) finish() {
	for _, p := range l.problems {
		l.solve(p, len(p.examples), l.epochs, l.epochs+finishingEpochs)
	}
}

// rows returns the set bits of each window of a line, in dst's storage.
func (l *marginLearner) rows(s *scratch, dst []uint32, t *table, text string) []uint32 {
	dst = dst[:0]
	l.eachCodes(s, &l.model.encoder, text, t.scripts, func(codes []hdc.Code) {
		s.set.Bundle(t.dim(), codes)
		dst = append(dst, s.set.Bits()...)
	})
	return dst
}

// costs returns, by column, what an error on one of the label's lines costs.
// Rare labels count for somewhat more, and a sample stands for all of its label.
func (l *marginLearner) costs(p *problem) []float32 {
	var lines, sampled float64
	kept := make([]float64, len(p.table.labels))
	for _, e := range p.examples {
		kept[e.column] += float64(e.times)
		sampled += float64(e.times)
	}
	for _, label := range p.table.labels {
		lines += float64(l.classes[label].lines)
	}
	costs := make([]float32, len(kept))
	for column, label := range p.table.labels {
		share := float64(l.classes[label].lines) / lines
		balance := math.Pow(share*float64(len(kept)), -balancePower)
		cost := errorCost * balance * l.classWeight(label) * share * sampled / max(kept[column], 1)
		costs[column] = float32(min(max(cost, 1e-6), 1e6))
	}
	return costs
}

// solve makes passes over the first n examples, and rounds the result.
func (l *marginLearner) solve(p *problem, n, firstEpoch, endEpoch int) {
	costs := l.costs(p)
	l.parallel(len(p.groups), func(s *scratch, g int) {
		var rows, next []uint32
		weights := p.groups[g].weights
		table := unsafe.Slice((*byte)(unsafe.Pointer(&weights[0])), len(weights)*groupBytes)
		for epoch := firstEpoch; epoch < endEpoch; epoch++ {
			order := l.random(epoch).Perm(n)
			// An example's rows are fetched while the one before it is learned.
			for k := -1; k < n; k++ {
				if rows, next = next, rows; k+1 < n {
					next = slices.Grow(l.rows(s, next, p.table, p.examples[order[k+1]].text), simd.Slack)
					simd.PrefetchRows(table, groupBytes, next)
				}
				if k >= 0 {
					p.step(g, order[k], rows, costs)
				}
			}
			l.advance(1)
		}
	})
	p.quantise(l.model.Planes)
}

// step makes example i's margins right, for the labels of group g.
func (p *problem) step(g, i int, rows []uint32, costs []float32) {
	group, e := &p.groups[g], &p.examples[i]
	if e.length == 0 {
		return
	}
	sums := sumWeights(group.weights, rows)
	constant, slack := e.root/e.length, 0.5/(costs[e.column]*float32(e.times))
	for k := range min(groupLabels, len(p.table.labels)-g*groupLabels) {
		sign := float32(-1)
		if int(e.column) == g*groupLabels+k {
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
		step, weights, gains := int64(sign*change/e.length*weightUnit), group.weights, p.gains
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
func (p *problem) weights(dst []int32, row int) []int32 {
	dst = dst[:0]
	for g := range p.groups {
		dst = append(dst, p.groups[g].weights[row][:]...)
	}
	return dst[:len(p.table.labels)]
}

// untouched reports whether all of a row's weights are 0, as most are.
func (p *problem) untouched(row int) bool {
	for g := range p.groups {
		if p.groups[g].weights[row] != [groupLabels]int32{} {
			return false
		}
	}
	return true
}

// quantise sets each lack to how far the label's weight is below the row's highest.
func (p *problem) quantise(planes uint8) {
	t := p.table
	var weights []int32
	var widest, squares, used float64
	for row := range t.dim() {
		if p.untouched(row) {
			continue
		}
		weights = p.weights(weights, row)
		if width := float64(slices.Max(weights)) - float64(slices.Min(weights)); width > 0 {
			widest, squares, used = max(widest, width), squares+width*width, used+1
		}
	}
	// With few planes it pays to clip the widest rows, for finer steps in the rest.
	top := float64(int(1)<<planes - 1)
	full := max(min(widest, 2*math.Sqrt(top*squares/max(used, 1))), weightUnit/1000)
	clear(t.sparse.Bytes())
	for row := range t.dim() {
		if p.untouched(row) {
			continue
		}
		weights = p.weights(weights, row)
		highest := slices.Max(weights)
		for column, w := range weights {
			if w < highest {
				t.sparse.SetWeight(column, row, level(int16(min((float64(highest)-float64(w))/full, 1)*fullLack), row, planes))
			}
		}
	}
	for column := range t.labels {
		t.offsets[column] = float32(-float64(p.groups[column/groupLabels].biases[column%groupLabels]) * weightUnit / full * top)
	}
}
