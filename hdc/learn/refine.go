package learn

import (
	"math"
	"math/rand/v2"

	"github.com/hdlang/hdlang/hdc"
)

// A refiner improves counted profiles on short fragments, which is where naive
// Bayes errs. As for dense profiles, it classifies with the planes and moves the
// counters behind them by the softmax error, so it also learns its way round
// rounding and collisions.
type refiner struct {
	*countLearner
	counters []int16   // by row and then label, in units of fullWeight
	moves    []float32 // by row: how much it has been moved
}

// A mistake is a fragment's rows and errors.
type mistake struct {
	rows []uint32
	errs []softmaxError
}

const (
	epochFragments = 1 << 15 // for each label
	// refineBatch fragments are classified at once, against profiles that stand
	// still meanwhile. Each refineSlice of them has its own random numbers.
	refineBatch, refineSlice = 2048, 256

	// droppedPercent of a fragment's codes are left out. That stops its most telling
	// codes from doing all the work, so the others learn what holds for new inputs.
	droppedPercent  = 15
	refineRate      = 0.3 // the first step, as a share of fullWeight
	refineSharpness = 6   // the softmax's bits for a full weight, in an input of one bit
)

func newRefiner(l *countLearner) *refiner {
	r := &refiner{countLearner: l, counters: make([]int16, l.dim()*len(l.labels)), moves: make([]float32, l.dim())}
	for row := range l.dim() {
		if l.selected != nil && !l.selected[row] {
			r.moves[row] = math.MaxFloat32 // which makes its steps nil
		}
		for label, weights := range l.weights {
			r.counters[row*len(l.labels)+label] = weights[row]
		}
	}
	return r
}

func (r *refiner) run() {
	if len(r.labels) == 1 {
		r.advance(r.Epochs)
		return
	}
	const batchesInStep = epochFragments / refineBatch
	batches, workers := len(r.labels)*r.Epochs*batchesInStep, len(r.scores)
	mistakes := make([]mistake, refineBatch)
	for batch := range batches {
		r.parallelRange(refineBatch, refineSlice, func(s *Scores, start, end int) {
			r.classify(s, mistakes[start:end], r.random(batch*refineBatch+start))
		})
		rate := refineRate * fullWeight * (1 - float32(batch)/float32(batches))
		// Each goroutine moves its own rows, in the same order however many there are.
		r.parallelRange(r.dim(), (r.dim()+workers-1)/workers, func(_ *Scores, start, end int) {
			for _, m := range mistakes {
				r.correct(m, uint32(start), uint32(end), rate)
			}
		})
		if (batch+1)%batchesInStep == 0 {
			r.advance(1)
		}
	}
}

// classify draws a fragment for each mistake, which is left empty if the answer is good enough.
func (r *refiner) classify(s *Scores, mistakes []mistake, random *rand.Rand) {
	var kept []hdc.Code
	add := func(in Input) {
		kept = kept[:0]
		salt := random.Uint32() | 1
		for _, code := range in.Codes {
			if code*salt >= droppedPercent*(math.MaxUint32/100) {
				kept = append(kept, code)
			}
		}
		s.Add(Input{Codes: kept})
	}
	for i := range mistakes {
		m, label := &mistakes[i], random.IntN(len(r.labels))
		m.rows, m.errs = m.rows[:0], m.errs[:0]
		s.Reset(r.Classifier)
		r.classes[label].Draw(r.heldOut[label], random, add)
		if s.Empty() {
			continue
		}
		s.measure()
		scale := refineSharpness / math.Sqrt(float64(s.size)) / float64(r.maxWeight())
		m.errs = s.softmaxErrors(m.errs, int32(label), float32(scale))
		if len(m.errs) > 0 {
			m.rows = append(m.rows, s.set.Bits()...)
		}
	}
}

// correct moves the counters of a mistake's rows from start up to end.
func (r *refiner) correct(m mistake, start, end uint32, rate float32) {
	const lowest, highest = -fullWeight / 2, 3 * fullWeight / 2 // so that a counter can soon come back
	top := r.maxWeight()
	for _, row := range m.rows {
		if row-start >= end-start {
			continue
		}
		// Rows that have often been moved take smaller steps.
		miss := m.errs[len(m.errs)-1].err
		r.moves[row] += float32(miss * miss)
		step := rate / float32(math.Sqrt(float64(r.moves[row])+10))
		counters := r.counters[int(row)*len(r.labels):]
		for _, e := range m.errs {
			old := counters[e.label]
			counters[e.label] = int16(min(max(int32(old)-int32(step*e.err), lowest), highest))
			if now := roundWeight(counters[e.label], int(row), top); now != roundWeight(old, int(row), top) {
				r.sparse.SetWeight(int(e.label), int(row), now)
			}
		}
	}
}
