package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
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

// A correction is a row that a fragment has, with the fragment's errors.
type correction struct {
	row        uint32
	start, end uint32 // in its slice's errs
}

// mistakes are those of a slice of fragments, in order.
type mistakes struct {
	errs []softmaxError
	// corrections are by part of the rows. One goroutine moves each part, so a
	// row is moved in the same order however many there are.
	corrections [][]correction
}

const (
	// An epoch is so many fragments for each label, or one for each example if that is fewer.
	epochFragments = 1 << 15
	// refineBatch fragments are classified at once, against profiles that stand
	// still meanwhile. Each refineSlice of them has its own random numbers.
	refineBatch, refineSlice = 8192, 512
	// partsPerWorker lets a goroutine that starts late, or has the common rows, take fewer.
	partsPerWorker = 8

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
	l.parallelRange(l.dim(), 1024, func(_ *Scores, start, end int) {
		for row := start; row < end; row++ {
			if l.selected != nil && !l.selected[row] {
				r.moves[row] = math.MaxFloat32 // which makes its steps nil
			}
			for label, weights := range l.weights {
				r.counters[row*len(l.labels)+label] = weights[row]
			}
		}
	})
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
	batches := r.Epochs*min(len(r.labels)*epochFragments, examples)/refineBatch + 1
	steps := len(r.labels) * r.Epochs // of progress
	parts := partsPerWorker * len(r.scores)
	found := make([]mistakes, refineBatch/refineSlice)
	for i := range found {
		found[i].corrections = make([][]correction, parts)
	}
	for batch := range batches {
		r.parallel(len(found), func(s *Scores, i int) {
			found[i] = r.classify(s, found[i], r.random(batch*refineBatch+i*refineSlice))
		})
		rate := refineRate * fullWeight * (1 - float32(batch)/float32(batches))
		r.parallel(parts, func(s *Scores, part int) {
			for _, m := range found {
				r.correctAll(s, m.corrections[part], m.errs, rate)
			}
		})
		r.advance(steps*(batch+1)/batches - steps*batch/batches)
	}
}

// classify draws a slice of fragments, and returns their mistakes in the memory of m.
func (r *refiner) classify(s *Scores, m mistakes, random *rand.Rand) mistakes {
	m.errs = m.errs[:0]
	for part := range m.corrections {
		m.corrections[part] = m.corrections[part][:0]
	}
	partsPerRow := uint64(len(m.corrections)) << 32 / uint64(r.dim()) // fixed-point
	add := s.Add
	for range refineSlice {
		label, _ := slices.BinarySearch(r.chances, random.Float64()*r.chances[len(r.chances)-1])
		s.Reset(r.Classifier)
		r.classes[label].Draw(r.heldOut[label], random, add)
		if s.Empty() {
			continue
		}
		s.measure()
		scale := refineSharpness / math.Sqrt(float64(s.size)) / float64(r.maxWeight())
		start := len(m.errs)
		m.errs = s.softmaxErrors(m.errs, int32(label), float32(scale))
		if len(m.errs) == start {
			continue // the answer is good enough
		}
		for _, row := range s.set.Bits() {
			part := uint64(row) * partsPerRow >> 32
			m.corrections[part] = append(m.corrections[part], correction{row, uint32(start), uint32(len(m.errs))})
		}
	}
	return m
}

// correctAll makes the corrections a few at a time. The counters are far larger
// than the cache, so it first asks for all that those few will move.
func (r *refiner) correctAll(s *Scores, corrections []correction, errs []softmaxError, rate float32) {
	const few = 32
	counters := unsafe.Slice((*byte)(unsafe.Pointer(&r.counters[0])), 2*len(r.counters))
	cells := s.rows
	for some := range slices.Chunk(corrections, few) {
		cells = cells[:0]
		for _, c := range some {
			first := c.row * uint32(len(r.labels))
			for _, e := range errs[c.start:c.end] {
				cells = append(cells, first+uint32(e.label))
			}
		}
		cells = slices.Grow(cells, simd.Slack)
		simd.PrefetchRows(counters, 2, cells)
		for _, c := range some {
			r.correct(int(c.row), errs[c.start:c.end], rate)
		}
	}
	s.rows = cells
}

// correct moves a row's counters by a fragment's errors.
func (r *refiner) correct(row int, errs []softmaxError, rate float32) {
	const lowest, highest = -fullWeight / 2, 3 * fullWeight / 2 // so that a counter can soon come back
	// Rows that have often been moved take smaller steps.
	miss := errs[len(errs)-1].err
	r.moves[row] += float32(miss * miss)
	step := rate / float32(math.Sqrt(float64(r.moves[row])+10))
	counters, top := r.counters[row*len(r.labels):], r.maxWeight()
	for _, e := range errs {
		old := counters[e.label]
		moved := int16(min(max(int32(old)-int32(step*e.err), lowest), highest))
		counters[e.label] = moved
		if now := roundWeight(moved, row, top); now != roundWeight(old, row, top) {
			r.sparse.SetWeight(int(e.label), row, now)
		}
	}
}
