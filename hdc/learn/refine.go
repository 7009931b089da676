package learn

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A refiner improves counted profiles on short fragments, which is where naive
// Bayes errs. As for dense profiles, it classifies with the planes and moves the
// counters behind them by the softmax error, so it also learns its way round
// rounding and collisions.
type refiner struct {
	*countLearner
	chances  []float64 // by label: of drawing it or an earlier one, in no particular unit
	counters []int16   // by row and then label, in units of fullWeight
	moves    []float32 // by row: how much it has been moved
}

// A mistake is a fragment's rows and errors.
type mistake struct {
	rows []uint32
	errs []softmaxError
}

const (
	// An epoch is so many fragments for each label, or one for each example if that is fewer.
	epochFragments = 1 << 15
	// refineBatch fragments are classified at once, against profiles that stand
	// still meanwhile. Each refineSlice of them has its own random numbers.
	refineBatch, refineSlice = 8192, 512

	refineRate      = 0.6 // the first step, as a share of fullWeight
	refineSharpness = 6   // the softmax's bits for a full weight, in an input of one bit
)

func newRefiner(l *countLearner) *refiner {
	r := &refiner{countLearner: l, counters: make([]int16, l.dim()*len(l.labels)), moves: make([]float32, l.dim())}
	// Labels are drawn by their priors, and the softmax has those too, so that the profiles do not learn them.
	l.applyPriors(l.Classifier)
	var total float64
	for _, label := range l.labels {
		total += l.classWeight(label)
		r.chances = append(r.chances, total)
	}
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
	examples := 0
	for _, class := range r.classes {
		examples += len(class.Times)
	}
	batches, workers := r.Epochs*min(len(r.labels)*epochFragments, examples)/refineBatch+1, len(r.scores)
	steps := len(r.labels) * r.Epochs // of progress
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
		r.advance(steps*(batch+1)/batches - steps*batch/batches)
	}
}

// classify draws a fragment for each mistake, which is left empty if the answer is good enough.
func (r *refiner) classify(s *Scores, mistakes []mistake, random *rand.Rand) {
	add := s.Add
	for i := range mistakes {
		m := &mistakes[i]
		label, _ := slices.BinarySearch(r.chances, random.Float64()*r.chances[len(r.chances)-1])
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
