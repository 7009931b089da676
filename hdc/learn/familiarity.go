package learn

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/optimise"
)

// fitOpen fits the familiarity of counted classifiers, so that they expect inputs with no label.
func (j *job) fitOpen(trials []trial) {
	for _, p := range j.problems {
		p.usualMisfit = usualMisfit(trials, p.Classifier)
	}
	maxMisfit, logistic := highMisfit(trials), j.fitLogistic(trials)
	for _, p := range j.problems {
		p.open, p.maxMisfit, p.logistic = true, maxMisfit, logistic
	}
}

// usualMisfit returns the mean, over c's labels, of the distance for each bit of
// their own examples. A figure for each label would mislead: one whose examples
// are all of a kind fits them far better than it will fit others.
func usualMisfit(trials []trial, c *Classifier) float32 {
	distances, sizes := make([]float64, len(c.labels)), make([]float64, len(c.labels))
	for i := range trials {
		if t := &trials[i]; t.c == c && t.whole {
			distances[t.truth] += float64(t.Distance(t.truth))
			sizes[t.truth] += float64(t.size)
		}
	}
	var total, labels float64
	for label, size := range sizes {
		if size > 0 {
			total += distances[label] / size
			labels++
		}
	}
	return float32(total / max(labels, 1))
}

// highMisfit returns the misfit that only one labelled trial in 3,000 is beyond.
func highMisfit(trials []trial) float32 {
	misfits := []float32{0}
	for i := range trials {
		if t := &trials[i]; t.truth != foreign {
			t.rank(1)
			misfits = append(misfits, t.misfit())
		}
	}
	slices.Sort(misfits)
	return misfits[len(misfits)-1-len(misfits)/3000]
}

const (
	// unknownShare is how many inputs are expected to be of a label that was not learned.
	unknownShare = 0.03
	// foreignWeight is what a foreign fragment counts for, beside one with a label.
	foreignWeight = 0.2
)

// fitLogistic fits the probability that an input has any label. An input of a
// label that was not learned is played by a trial whose own label is masked.
func (j *job) fitLogistic(trials []trial) [6]float32 {
	type answer struct {
		cues   cues
		share  float32 // of the nearest label
		right  bool
		weight float64
	}
	var answers []answer
	add := func(t *trial, weight float64) {
		t.rank(t.c.scale(t.size))
		answers = append(answers, answer{t.cues(), t.standing.Share(t.standing.Least), t.Winner() == t.truth, weight})
	}
	for i := range trials {
		t := &trials[i]
		if t.truth == foreign {
			add(t, foreignWeight)
			continue
		}
		add(t, 1)
		if i%3 == 0 && len(t.c.labels) > 1 {
			t.distances[t.truth] = 1 << 30
			add(t, 3*unknownShare)
		}
	}
	var weights [6]float32
	x := []float64{5, 0, -1, 0, 0, 0}
	terms := make([]float64, len(answers))
	loss := func() float64 {
		var loss float64
		for i := range x {
			weights[i] = float32(x[i])
			loss += square(x[i]) / 8
		}
		j.parallelRange(len(answers), 1024, func(_ *Scores, start, end int) {
			for i := start; i < end; i++ {
				a := &answers[i]
				p := float32(a.share * a.cues.familiarity(&weights))
				if !a.right {
					p = 1 - p
				}
				terms[i] = float64(a.weight * math.Log2(float64(max(p, 0))+1e-4))
			}
		})
		for _, term := range terms { // in one order, however many threads there are
			loss -= term
		}
		return loss
	}
	optimise.Minimise(x, loss)
	loss() // leaves the weights at the minimum
	return weights
}
