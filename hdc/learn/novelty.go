package learn

import (
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// Margins learn familiarity with no examples of what is unfamiliar. Each held-out
// example plays such an input twice: estranged, with new codes in place of its
// rarer ones, and masked, with its own label taken away.

// estranged returns, in s, an input as if it were on another subject or in
// another language. Its common codes stay, as function words and letters would.
func (p *problem) estranged(s *Scores, in Input, random *rand.Rand) Input {
	const leastShare = 0.4 // of the rarer codes, that are replaced
	share, salt := leastShare+float64((1-leastShare)*random.Float64()), random.Uint32()
	s.rows = s.rows[:0]
	for _, code := range in.Codes {
		// The draw depends on the code and not on its place, which depends on the kernel.
		draw := (code ^ salt) * 0x9E3779B1
		draw = (draw ^ draw>>15) * 0x85EBCA6B
		commonness := p.sparse.Weight(len(p.labels)+commonColumn, hdc.SparseBit(code, p.dim()))
		if float64(draw) < share*(1<<32) && 2*int(commonness) < p.maxWeight() {
			code = draw * 0xC2B2AE35
		}
		s.rows = append(s.rows, code)
	}
	return Input{Codes: s.rows}
}

const (
	// novelWeight is what an estranged or a masked example counts for, beside a plain
	// one. More would doubt more inputs that are out of scope, and more that are in it.
	novelWeight = 0.2
	// doubtedShare of the labels' own inputs lose any confidence. The rest count as
	// wholly familiar, so that theirs stays calibrated.
	doubtedShare = 0.2
	// minNoveltyTrials is the fewest that say anything.
	minNoveltyTrials = 16
)

// fitNovelty is fitOpen for margins. It spoils the trials.
func (j *job) fitNovelty(trials []trial) {
	if len(trials) < minNoveltyTrials {
		return
	}
	for _, p := range j.problems {
		p.usualMisfit = meanMisfit(trials, p.Classifier)
	}
	// Two labels mostly cover all that there is, and a hundred seldom do.
	novel := novelWeight * (1 - 1.5/float64(max(j.labelCount, 2)))
	var observations []observation
	var own []cues
	observe := func(t *trial, weight float64, familiar bool) cues {
		t.rank(t.c.scale(t.size))
		x := t.cues()
		terms := [6]float32{1, x.size, x.misfit, x.size * x.misfit, x.lead, x.size * x.lead}
		observations = append(observations, observation{cues: terms, weight: float32(t.weight * weight), yes: familiar})
		return x
	}
	for i := range trials {
		t := &trials[i]
		if !t.whole {
			observe(t, novel, false)
			continue
		}
		own = append(own, observe(t, 1, true))
		if len(t.c.labels) > 1 {
			t.distances[t.truth] = 1 << 30
			observe(t, novel, false)
		}
	}
	weights := []float64{3, 0, -1, 0, 1, 0}
	regress(weights, 0.05, observations)

	var logistic [6]float32
	for i, w := range weights {
		logistic[i] = float32(w)
	}
	familiarities := []float32{1}
	for _, x := range own {
		familiarities = append(familiarities, x.familiarity(&logistic))
	}
	slices.Sort(familiarities)
	typical := familiarities[int(doubtedShare*float64(len(own)))]
	for _, p := range j.problems {
		p.open, p.maxMisfit, p.logistic, p.typical = true, maxFloat, logistic, typical
	}
}

func meanMisfit(trials []trial, c *Classifier) float32 {
	var total, n float64
	for i := range trials {
		if t := &trials[i]; t.c == c && t.whole {
			total, n = total+float64(t.misfit()), n+1
		}
	}
	return float32(total / max(n, 1))
}
