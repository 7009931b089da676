package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/optimise"
	"github.com/hdlang/hdlang/internal/simd"
)

// A trial is a held-out example, or a fragment of one, with its distances.
type trial struct {
	Scores
	truth  int     // its class, or foreign
	labels []int32 // if it may have several
	whole  bool    // it is no fragment
	weight float64 // in fitting the scale
}

// foreign is the truth of a trial that has no label.
const foreign = -1

const (
	// maxTrials keeps calibration quick. It is plenty for eight parameters.
	maxTrials = 32000
	// maxDistances bounds their memory. With thousands of labels, only some have trials.
	maxDistances = 1 << 23
	// minOpenTrials is the fewest that familiarity can be fitted to.
	minOpenTrials = 1000
)

// An outcome is how one label's held-out examples fared.
type outcome struct {
	total       int64 // of the label's examples, held out or not
	held, right int64
	trials      []trial
}

// calibrate fits the classifiers' confidence to the held-out examples, and
// returns how many those are and the accuracy on them.
func (j *job) calibrate() (heldOut int, accuracy float64) {
	var outcomes []outcome
	for _, p := range j.problems {
		first := len(outcomes)
		outcomes = append(outcomes, make([]outcome, len(p.classes))...)
		j.parallel(len(p.classes), func(s *Scores, class int) { outcomes[first+class] = j.try(s, p, class) })
	}
	var total float64 // of the labels that have examples held out
	for _, o := range outcomes {
		if o.held > 0 {
			heldOut += int(o.held)
			accuracy += float64(float64(o.right) / float64(o.held) * float64(o.total))
			total += float64(o.total)
		}
	}
	var trials []trial
	for _, o := range outcomes {
		for _, t := range o.trials {
			if j.Method == Margins { // which learns how common each label is, so they count as in the data
				t.weight *= float64(o.total) / total * float64(heldOut) / float64(o.held)
			}
			trials = append(trials, t)
		}
	}
	if p := j.problems[0]; p.several {
		p.logScale, p.sizePower = p.scoreScale, -0.5
		return heldOut, p.calibrateSets(trials)
	}
	logScale, sizePower := j.fitScale(trials, j.problems[0].Classifier)
	for _, p := range j.problems {
		p.logScale, p.sizePower = logScale, sizePower
	}
	if j.Method == Counts && len(trials) >= minOpenTrials && slices.ContainsFunc(trials, func(t trial) bool { return t.truth == foreign }) {
		j.fitOpen(trials)
	}
	if j.problems[0].referenced {
		j.fitNovelty(trials)
	}
	return heldOut, accuracy / max(total, 1)
}

// try measures a label's held-out examples and their fragments.
func (j *job) try(s *Scores, p *problem, label int) outcome {
	class := &p.classes[label]
	o := outcome{total: class.Total}
	quota := max(maxTrials/j.labelCount, 8)
	if every := 1 + quota*j.labelCount*len(p.labels)/maxDistances; label%every != 0 {
		quota = 0
	}
	record := func(t trial) {
		if len(o.trials) < quota {
			t.Scores = Scores{c: s.c, size: s.size, base: s.base, distances: append(make([]int32, 0, len(p.biases)+referenceColumns), s.distances...)}
			o.trials = append(o.trials, t)
		}
	}
	recordFragment := func(truth int) {
		if !s.Empty() {
			s.measure()
			record(trial{truth: truth, weight: 1})
		}
	}
	tryFragment := func(in Input, isForeign bool) {
		s.Reset(p.Classifier)
		s.Add(in)
		if isForeign {
			recordFragment(foreign)
		} else {
			recordFragment(label)
		}
	}
	for i, times := range class.Times[:p.heldOut[label]] {
		o.held += times
		if e := (example{int32(label), int32(i)}); p.measure(s, e) {
			s.rank(1)
			if s.Winner() == label {
				o.right += times
			}
			record(trial{truth: label, labels: p.labelsOf(e), whole: true, weight: float64(times)})
		}
		if p.referenced && len(o.trials) < quota {
			s.Reset(p.Classifier)
			random := j.random(label<<16 + i)
			class.Encode(i, func(in Input) { s.Add(p.estranged(s, in, random)) })
			recordFragment(foreign)
		}
		if class.Fragments != nil && len(o.trials) < quota {
			class.Fragments(i, tryFragment)
		}
	}
	return o
}

// A contest is a trial reduced to its truth and nearest rivals.
type contest struct {
	logSize, weight float32
	truth           float32   // its gap from the nearest
	gaps            []float32 // of the nearest few
}

func (t *trial) contest() contest {
	const rivals = 12
	t.rank(1)
	least := t.standing.Least
	c := contest{logSize: simd.Log2(float32(t.size)), weight: float32(t.weight), truth: t.costs[t.truth] - least}
	for _, cost := range t.costs {
		c.gaps = best.Insert(c.gaps, rivals, cost-least, cmp.Compare)
	}
	return c
}

// loss returns the cross-entropy, in bits, of a softmax at the scale. The truth
// is taken to be the runner-up with the probability doubt.
func (c *contest) loss(scale float32, doubt float64) float64 {
	var mass float32
	for _, gap := range c.gaps {
		mass += simd.Exp2(-gap * scale)
	}
	// A cap on the surprise keeps mislabelled examples from deciding the fit.
	surprise := float64((1-doubt)*float64(min(c.truth*scale, 12))) + float64(doubt*float64(c.gaps[1]*scale))
	return surprise + math.Log2(float64(mass))
}

// fitScale finds the softmax's scale, and its power of the input's size, that
// make the true labels likeliest. The trials are of classifiers shaped like the one given.
func (j *job) fitScale(trials []trial, like *Classifier) (logScale, sizePower float32) {
	var contests []contest
	var meanLogSize, meanGap float64
	for i := range trials {
		if t := &trials[i]; t.truth != foreign && len(t.c.labels) > 1 {
			c := t.contest()
			contests = append(contests, c)
			meanLogSize += float64(c.logSize)
			meanGap += float64(c.gaps[1])
		}
	}
	if meanGap == 0 {
		return guessScale(like)
	}
	n := float64(len(contests))
	meanLogSize /= n
	// Dense distances grow noisier as inputs shrink; sparse ones shrink with them.
	usualPower := -0.5
	if like.dense != nil {
		usualPower = 0.25
	}
	// As in Platt scaling, a few right answers are no proof of certainty.
	doubt := 1 / (n + 2)
	start := -math.Log2(meanGap / n)
	x := []float64{start, usualPower}
	const slice = 512
	losses := make([]float64, (len(contests)+slice-1)/slice)
	optimise.Minimise(x, func() float64 {
		j.parallelRange(len(contests), slice, func(_ *Scores, first, end int) {
			var loss float64
			for _, c := range contests[first:end] {
				scale := simd.Exp2(float32(x[0] + float64(x[1]*(float64(c.logSize)-meanLogSize))))
				loss += float64(float64(c.weight) * c.loss(scale, doubt))
			}
			losses[first/slice] = loss
		})
		loss := square(x[0]-start)/8 + 4*square(x[1]-usualPower)
		for _, part := range losses {
			loss += part
		}
		return loss
	})
	power := min(max(x[1], -1), 1)
	return float32(min(max(x[0]-float64(power*meanLogSize), -maxLogScale), maxLogScale)), float32(power)
}

// guessScale is for a classifier with too few examples to hold any out. It is
// cautious: a lead of a tenth of the greatest possible distance is worth a few bits.
func guessScale(c *Classifier) (logScale, sizePower float32) {
	if c.dense != nil {
		return float32(-math.Log2(float64(c.dim())) / 2), 0
	}
	return 2 - float32(c.planes()), -0.5
}

func square(x float64) float64 { return float64(x * x) }
