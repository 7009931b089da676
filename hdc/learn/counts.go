package learn

import (
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/simd"
)

// A countLearner makes naive Bayes profiles. Each code picks a row, and a label's
// weight in a row is log(the highest frequency of any label / its own).
type countLearner struct {
	*job
	*problem
	// weights are by label and row. They first hold logarithms of frequencies, in
	// logUnit, and then the weights in fullWeight.
	weights  [][]int16
	selected []bool // by row; nil for all
}

const (
	// logUnit is one bit, in the logarithm of a frequency per million.
	logUnit = 1024
	// smoothing is added to each frequency per million, so that none is 0.
	smoothing = 0.3
	// raritySpan is how much rarer a row must be for the greatest weight. More
	// would spend the planes on rows too rare to have been counted well.
	raritySpan = 9 * logUnit
	// commonFloor stands in for the highest frequency of a row that is rare
	// everywhere. Such a row counts against every label, which marks foreign input.
	commonFloor = 3 * logUnit
)

func newCountLearner(j *job, p *problem) *countLearner {
	l := &countLearner{job: j, problem: p}
	for range p.labels {
		l.weights = append(l.weights, make([]int16, p.dim()))
	}
	j.total += len(p.labels) * (1 + max(j.Epochs, 1))
	return l
}

func (j *job) refinesCounts(p *problem) bool { return j.Epochs > 0 && p.classes[0].Draw != nil }

func (l *countLearner) learn() {
	l.count(false)
	if l.refinesCounts(l.problem) {
		newRefiner(l).run()
	}
}

func (l *countLearner) finish() {
	if !l.refinesCounts(l.problem) {
		l.count(true)
	}
	l.applyPriors(l.Classifier)
}

func (l *countLearner) count(all bool) {
	spare := make([][]int64, len(l.scores)) // by worker
	parallel.For(l.Threads, len(l.labels), func(worker, label int) {
		dim := l.dim()
		spare[worker] = append(spare[worker][:0], make([]int64, 2*dim)...)
		counts, listed := spare[worker][:dim], spare[worker][dim:]
		l.eachExample(label, all, func(in Input, times int64) {
			for _, code := range in.Codes {
				counts[hdc.SparseBit(code, dim)] += times
			}
		})
		if rest := l.classes[label].Rest; rest != nil {
			rest(counts)
		}
		if list := l.classes[label].List; list != nil {
			list(listed)
		}
		logFrequencies(l.weights[label], counts, listed)
		l.advance(1)
	})
	even := slices.Repeat([]float64{1 / float64(len(l.labels))}, len(l.labels))
	l.selected = selectRows(l.Select, l.dim(), even, func(row, label int) float64 {
		return float64(simd.Exp2(float32(l.weights[label][row]) / logUnit))
	})
	l.parallelRange(l.dim(), 1024, func(_ *Scores, start, end int) { l.quantise(start, end) })
}

// logFrequencies sets dst to the logarithm of each row's frequency per million.
func logFrequencies(dst []int16, counts, listed []int64) {
	var total, listTotal float64
	for row := range dst {
		total += float64(counts[row])
		listTotal += float64(listed[row])
	}
	share := 0.5
	if listTotal == 0 {
		share = 1
	}
	perCount, perListed := 1e6*share/max(total, 1), 1e6*(1-share)/max(listTotal, 1)
	for row := range dst {
		frequency := float64(float64(counts[row])*perCount) + float64(float64(listed[row])*perListed)
		dst[row] = int16(logUnit * simd.Log2(float32(frequency+smoothing)))
	}
}

// quantise turns some rows' logarithms into weights, and rounds those to the planes.
func (l *countLearner) quantise(start, end int) {
	highest := slices.Repeat([]int16{commonFloor}, end-start)
	for _, logs := range l.weights {
		for i, x := range logs[start:end] {
			highest[i] = max(highest[i], x)
		}
	}
	top := l.maxWeight()
	for label, weights := range l.weights {
		for row := start; row < end; row++ {
			rarity := min(int32(highest[row-start])-int32(weights[row]), raritySpan)
			if l.selected != nil && !l.selected[row] {
				rarity = 0
			}
			weights[row] = int16(rarity * fullWeight / raritySpan)
			l.sparse.SetWeight(label, row, roundWeight(weights[row], row, top))
		}
	}
}

// fullWeight is the greatest weight that planes can hold, before it is rounded to them.
const fullWeight = 1 << 13

// roundWeight rounds a weight to a number from 0 to top. Each row rounds at its
// own point, so that over an input's rows the errors cancel.
func roundWeight(weight int16, row, top int) uint8 {
	dither := int32(uint32(row) * 0x9E3779B1 >> 19)
	return uint8(min(max(int32(weight)*int32(top)+dither, 0)/fullWeight, int32(top)))
}
