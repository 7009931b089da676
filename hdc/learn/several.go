package learn

import (
	"cmp"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// Where an input may have several labels, each label's machine answers for
// itself. Its probability is a logistic function of its score, and of how far it
// trails the best label, and it is chosen if that reaches its threshold. An input
// that is more novel than almost any example lowers them all.

// setOdds returns the log odds, in bits, that the input has a label.
func (s *Scores) setOdds(label int) float32 { return s.oddsAt(label, s.novelty()) }

// oddsAt is setOdds, given the novelty that all labels share.
func (s *Scores) oddsAt(label int, novelty float32) float32 {
	w := &s.c.logistic
	return w[0] + float32(w[1]*s.score(label)) + float32(w[2]*s.lead(label)) + float32(w[3]*novelty)
}

// setCues returns what oddsAt weighs.
func (s *Scores) setCues(label int) [6]float32 {
	return [6]float32{1, s.score(label), s.lead(label), s.novelty()}
}

// lead returns a label's lead over the best one, which is at most 0.
func (s *Scores) lead(label int) float32 { return s.standing.Least - s.costs[label] }

func (s *Scores) novelty() float32 { return max(s.excessMisfit(), 0) }

// Chosen returns the candidates whose probabilities reach their thresholds,
// likeliest first, until the next call of it or Nearest. If every example had
// a label, it includes the likeliest. For a classifier of one label an input,
// it is only that.
func (s *Scores) Chosen() []int {
	c := s.c
	if !c.several || s.size == 0 {
		return s.Nearest(1)
	}
	s.nearest = s.nearest[:0]
	novelty := s.novelty()
	for _, label := range c.candidates {
		if simd.Logistic(s.oddsAt(label, novelty)) >= c.thresholds[label] || c.neverNone && label == s.Winner() {
			s.nearest = append(s.nearest, label)
		}
	}
	slices.SortStableFunc(s.nearest, func(a, b int) int { return cmp.Compare(s.costs[a], s.costs[b]) })
	return s.nearest
}

// A verdict is one label's standing on one held-out example.
type verdict struct {
	trial  *trial
	label  int
	chance float32
}

func (v verdict) right() bool { return slices.Contains(v.trial.labels, int32(v.label)) }

// calibrateSets fits the probabilities and thresholds, and returns the micro F1 that they give.
func (p *problem) calibrateSets(trials []trial) float64 {
	const contenders = 8 // on each example, beside its own labels. The rest have next to no chance.
	var verdicts []verdict
	misfits := []float32{0}
	for i := range trials {
		t := &trials[i]
		if t.whole {
			misfits = append(misfits, t.misfit())
		} else {
			t.weight *= novelWeight
		}
		t.rank(p.scale(t.size))
		labels := t.Nearest(contenders)
		for _, label := range t.labels {
			if !slices.Contains(labels, int(label)) {
				labels = append(labels, int(label))
			}
		}
		for _, label := range labels {
			verdicts = append(verdicts, verdict{trial: t, label: label})
		}
	}
	slices.Sort(misfits)
	p.usualMisfit = misfits[len(misfits)*9/10]

	// Estranged examples teach only what novelty costs. The rest is fitted to plain ones.
	all := verdicts
	verdicts = slices.DeleteFunc(slices.Clone(all), func(v verdict) bool { return !v.trial.whole })
	byLabel := make([][]int, len(p.labels))
	for i, v := range verdicts {
		byLabel[v.label] = append(byLabel[v.label], i)
	}

	p.fitSetOdds(verdicts)
	p.fitIntercepts(verdicts, byLabel)
	for i := range trials {
		trials[i].rank(p.scale(trials[i].size))
	}
	p.fitSetOdds(verdicts)
	p.fitNoveltyCost(all)

	for i, v := range verdicts {
		verdicts[i].chance = simd.Logistic(v.trial.setOdds(v.label))
		if p.neverNone && v.label == v.trial.Winner() {
			verdicts[i].chance = 1
		}
	}
	return p.fitThresholds(verdicts, byLabel)
}

func (p *problem) fitSetOdds(verdicts []verdict) {
	observations := make([]observation, len(verdicts))
	for i, v := range verdicts {
		observations[i] = observation{cues: v.trial.setCues(v.label), weight: float32(v.trial.weight), yes: v.right()}
	}
	weights := []float64{0, 1, 0}
	regress(weights, 2, observations)
	// A nearer label must not be less likely.
	p.logistic = [6]float32{float32(weights[0]), float32(max(weights[1], 0.05)), float32(max(weights[2], 0))}
}

func (p *problem) fitNoveltyCost(verdicts []verdict) {
	var observations []observation
	for _, v := range verdicts {
		if excess := v.trial.excessMisfit(); excess > 0 {
			observations = append(observations, observation{[6]float32{excess}, v.trial.setOdds(v.label), float32(v.trial.weight), v.right()})
		}
	}
	if len(observations) == 0 {
		return
	}
	weight := []float64{-2}
	regress(weight, 2, observations)
	p.logistic[3] = float32(min(weight[0], 0))
}

// fitIntercepts gives each label the shift that its own verdicts call for. An
// offset times the scale is the same for inputs of any size, so the offsets hold it.
func (p *problem) fitIntercepts(verdicts []verdict, byLabel [][]int) {
	const precision = 8 // so that a label needs dozens of verdicts to move by a bit
	for label, own := range byLabel {
		var observations []observation
		for _, i := range own {
			v := verdicts[i]
			observations = append(observations, observation{[6]float32{1}, v.trial.setOdds(label), float32(v.trial.weight), v.right()})
		}
		shift := []float64{0}
		regress(shift, precision, observations)
		p.intercepts[label] = -float32(shift[0]) / (p.logistic[1] + p.logistic[2]) / simd.Exp2(p.logScale)
		p.offsets[label] += p.intercepts[label]
	}
}

// fitThresholds finds the threshold with the best micro F1, and returns that F1.
// Each label then moves it towards its own best, by how many examples it has.
func (p *problem) fitThresholds(verdicts []verdict, byLabel [][]int) float64 {
	const halfway = 100 // held-out examples of a label
	positives := rightWeight(verdicts)
	shared, f1 := bestThreshold(slices.Clone(verdicts), func(right, chosen float64) float64 { return 2 * right / (chosen + positives) })
	for label, indices := range byLabel {
		var own []verdict
		for _, i := range indices {
			own = append(own, verdicts[i])
		}
		// Choosing a verdict raises micro F1 if its chance of being right is over half of it.
		best, _ := bestThreshold(own, func(right, chosen float64) float64 { return right - float64(chosen*f1/2) })
		trust := float32(rightWeight(own) / (rightWeight(own) + halfway))
		p.thresholds[label] = shared + float32(trust*(best-shared))
	}
	return f1
}

func rightWeight(verdicts []verdict) (total float64) {
	for _, v := range verdicts {
		if v.right() {
			total += v.trial.weight
		}
	}
	return total
}

// bestThreshold sorts the verdicts, and returns the threshold under which the
// weights of those that are chosen, and of the right ones among them, have most merit.
func bestThreshold(verdicts []verdict, merit func(right, chosen float64) float64) (threshold float32, most float64) {
	// Calibrated probabilities have their best F1 at a threshold of half of it. Any
	// beyond these is a fluke of few examples.
	const lowest, usual, highest = 0.1, 0.4, 0.6
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(b.chance, a.chance) })
	threshold = usual
	var right, chosen float64
	for i, v := range verdicts {
		chosen += v.trial.weight
		if v.right() {
			right += v.trial.weight
		}
		var next float32
		if i+1 < len(verdicts) {
			next = verdicts[i+1].chance
		}
		if m := merit(right, chosen); m > most && next < v.chance {
			threshold, most = (v.chance+next)/2, m
		}
	}
	return min(max(threshold, lowest), highest), most
}
