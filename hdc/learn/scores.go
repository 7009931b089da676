package learn

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// Scores compares one input with a classifier's profiles, a step at a time:
// Reset, Add, perhaps Prefetch, and Finish. The other methods then read the
// outcome. Taking several Scores through each step in turn hides the wait for
// memory. The zero value is ready, and reusing one avoids allocation.
type Scores struct {
	// Ties, if set, breaks the even votes among dense pieces. Reset keeps it.
	Ties hdc.Vector

	c      *Classifier
	size   int // the bits in its sparse pieces, or the features of its largest dense one
	pieces int

	set     hdc.Sparse   // the latest sparse piece
	totals  []int64      // the distances of those before it
	vector  hdc.Vector   // the first dense piece, and at last the bundle of all
	bundler *hdc.Bundler // of the dense pieces, if there are several

	base        int64 // a label's distance is base + distances[label]
	distances   []int32
	costs       []float32 // in bits
	scale       float32   // of the costs
	standing    simd.Standing
	familiarity float32

	nearest []int
	spare   []float32
	rows    []uint32 // for training
}

// Reset starts a comparison with c.
func (s *Scores) Reset(c *Classifier) { s.c, s.size, s.pieces, s.base = c, 0, 0, 0 }

// Add takes the input, or its next piece, and keeps nothing of it. A long input
// should come in pieces, since a sparse vector fills up. The distances of sparse
// pieces add, and dense pieces are bundled.
func (s *Scores) Add(in Input) {
	switch {
	case in.dense():
		s.addVector(in.Vector, max(in.Features, 1))
	case len(in.Codes) > 0:
		s.addCodes(in.Codes)
	}
}

func (s *Scores) addCodes(codes []hdc.Code) {
	if s.c.sparse == nil {
		panic("learn: codes for a classifier of dense vectors")
	}
	if s.pieces > 0 {
		s.addToTotals()
	}
	s.set.Bundle(s.c.sparse.Shape().Dim, codes)
	s.size += min(s.set.Len(), math.MaxInt-s.size)
	s.pieces++
}

// addToTotals measures the latest of several sparse pieces.
func (s *Scores) addToTotals() {
	s.distances = s.c.sparse.Distances(s.distances, &s.set)
	if s.pieces == 1 {
		s.totals = append(s.totals[:0], make([]int64, len(s.distances))...)
	}
	for label, distance := range s.distances {
		s.totals[label] += int64(distance)
	}
}

func (s *Scores) addVector(v hdc.Vector, features int) {
	if s.c.dense == nil {
		panic("learn: a dense vector for a classifier of codes")
	}
	if s.pieces == 0 {
		if s.vector.Dim() != v.Dim() {
			s.vector, s.bundler = hdc.New(v.Dim()), nil
		}
		copy(s.vector.Words(), v.Words())
	} else {
		if s.bundler == nil {
			s.bundler = hdc.NewBundler(v.Dim())
		}
		if s.pieces == 1 {
			s.bundler.Reset()
			s.bundler.AddWeighted(s.vector, int32(isqrt(s.size)))
		}
		s.bundler.AddWeighted(v, int32(isqrt(features)))
	}
	s.size = max(s.size, features) // a bundle is no sharper than its sharpest piece
	s.pieces++
}

// Prefetch starts to load the rows of sparse profiles that Finish will read.
func (s *Scores) Prefetch() {
	if s.pieces > 0 && s.c.sparse != nil {
		s.c.sparse.Prefetch(&s.set)
	}
}

// Finish measures the distances and ranks the labels.
func (s *Scores) Finish() {
	if s.size > 0 {
		s.measure()
		s.rank(s.c.scale(s.size))
		s.familiarity = s.c.familiarityOf(s)
	}
}

// measure sets the distances of an input that is not empty.
func (s *Scores) measure() {
	c := s.c
	switch {
	case c.dense != nil:
		if s.pieces > 1 {
			s.bundler.MajorityWithTies(s.vector, s.Ties)
		}
		s.distances = slices.Grow(s.distances[:0], len(c.biases))[:len(c.labels)]
		c.dense.Distances(s.distances, s.vector)
	case s.pieces == 1:
		s.distances = c.sparse.Distances(s.distances, &s.set)
	default:
		s.addToTotals()
		s.base = slices.Min(s.totals[:len(c.labels)])
		for label, total := range s.totals {
			s.distances[label] = int32(min(max(total-s.base, -1<<30), 1<<30))
		}
	}
}

// rank turns the distances into costs, at scale bits for each unit.
func (s *Scores) rank(scale float32) {
	c := s.c
	s.scale = scale
	if cap(s.costs) < len(c.biases) {
		s.costs = make([]float32, len(c.biases))
	}
	s.costs = s.costs[:len(c.labels)]
	simd.Nearest(&s.standing, s.costs, s.distances, c.offsets, c.biases, float32(isqrt(s.size)), scale)
}

func isqrt(n int) int { return int(math.Sqrt(float64(n))) }

// Empty reports whether nothing has been added. There is then no outcome to read.
func (s *Scores) Empty() bool { return s.size == 0 }

// Vector returns the bundle of a dense input's pieces, until the next Reset.
func (s *Scores) Vector() hdc.Vector { return s.vector }

// Winner returns the nearest label, even if Only left it out.
func (s *Scores) Winner() int { return int(s.standing.Best) }

// Best returns the nearest candidate. There must be one.
func (s *Scores) Best() int {
	candidates := s.c.candidates
	if s.c.excluded == nil || !s.c.excluded[s.Winner()] {
		return s.Winner()
	}
	best := candidates[0]
	for _, label := range candidates {
		if s.costs[label] < s.costs[best] {
			best = label
		}
	}
	return best
}

// Nearest returns up to k candidates, nearest first, until its next call.
func (s *Scores) Nearest(k int) []int {
	c := s.c
	k = min(k, len(c.candidates))
	if k < 1 || s.size == 0 {
		return nil
	}
	s.nearest = append(s.nearest[:0], s.Best())
	if k == 1 {
		return s.nearest
	}
	// Running the kernel again without the last label is quicker than any scalar selection.
	n := len(c.biases)
	s.spare = slices.Grow(s.spare[:0], 2*n)[:2*n]
	biases, costs := s.spare[:n], s.spare[n:]
	copy(biases, c.biases)
	if len(c.candidates) < len(c.labels) {
		fill(biases, infinity)
		for _, label := range c.candidates {
			biases[label] = c.biases[label]
		}
	}
	root := float32(isqrt(s.size))
	var next simd.Standing
	for len(s.nearest) < k {
		biases[s.nearest[len(s.nearest)-1]] = infinity
		simd.Nearest(&next, costs, s.distances, c.offsets, biases, root, s.scale)
		s.nearest = append(s.nearest, int(next.Best))
	}
	return s.nearest
}

// Distance returns the Hamming distance to a label's profile.
func (s *Scores) Distance(label int) int {
	return int(min(s.base+int64(s.distances[label]), math.MaxInt))
}

// Offset returns the handicap, in units of distance, that training, Only and
// WithPriors gave a label. Labels rank by Distance plus Offset.
func (s *Scores) Offset(label int) float64 {
	c := s.c
	return float64(float64(c.offsets[label])*float64(isqrt(s.size))) + float64(c.biases[label]/s.scale)
}

// Cost returns what Classifier.Costs gives for a candidate.
func (s *Scores) Cost(label int) float32 {
	priors := s.c.priors
	return s.costs[label] - priors[label] - (s.standing.Least - priors[s.standing.Best])
}

// score returns how many bits nearer a label is than the reference of no label.
func (s *Scores) score(label int) float32 {
	return float32(float32(s.distances[len(s.c.labels)+noneColumn])*s.scale) - s.costs[label]
}

// Familiarity returns the probability that the input has any of the labels.
func (s *Scores) Familiarity() float32 { return s.familiarity }

// Result returns the answer for a label, given the probability that the input
// has any of them. That is Familiarity, unless the caller knows more.
func (s *Scores) Result(label int, familiarity float32) Result {
	confidence := familiarity * s.standing.Share(s.costs[label])
	if s.c.several {
		confidence = familiarity * simd.Logistic(s.setOdds(label))
	}
	return Result{s.c.labels[label], s.Distance(label), float64(min(confidence, 1))}
}
