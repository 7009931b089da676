package vote

import (
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/simd"
)

// Text that is collected for one language holds words of the world's most used
// language, the hub: in the built-in models, English. By chance some are commoner
// there than in the hub's own text, and would be taken for the other language's.
// So each label gets one rate of borrowing, and a borrowed word's frequency is cut
// towards that rate of the hub's. Nor does its spelling go into the label's profile.

const (
	// The rate is measured on this many of the hub's commonest words. It is a low
	// quantile of theirs, since a related language has many of them as its own.
	probeWords   = 300
	rateQuantile = 0.3
	// A label whose rate is above mixingRate is written mixed with the hub, as romanised Hindi is.
	mixingRate = 0.008
	// A borrowed word's excess over its rate is cut to this power.
	excessPower = 0.3
	// These bound the rate that a borrowed word gets.
	leastRate, mostRate = 0.02, 0.25
)

// findBorrowed marks and limits the words that each column has from the hub.
func (d *draft) findBorrowed() {
	if d.hub < 0 || !d.script.HasSpaces() || d.columns[d.hub].words < probeWords {
		return
	}
	hub := d.columns[d.hub]
	frequencies := make(map[uint64]float32, hub.words)
	for _, e := range hub.entries {
		if e.script == d.script {
			frequencies[e.code] = e.frequency
		}
	}
	phrases := newPhrasebook(hub.vocabulary)
	leastProbe := hub.entries[probeWords-1].frequency
	parallel.For(d.Threads, len(d.columns), func(_, c int) {
		switch c {
		case d.hub:
		case d.noise:
			d.columns[c].limitNames(frequencies, loneWords(d.languages[d.labels[c]].Lines))
		default:
			d.columns[c].measureBorrowing(frequencies, leastProbe)
			d.columns[c].limitBorrowed(frequencies)
			d.columns[c].dropPhrases(phrases)
		}
	})
}

func (c *column) measureBorrowing(hub map[uint64]float32, leastProbe float32) {
	ratios := make([]float32, probeWords) // 0 for the words that it lacks
	for _, e := range c.entries {
		if frequency := hub[e.code]; frequency >= leastProbe {
			ratios = append(ratios, e.frequency/frequency)
		}
	}
	slices.Sort(ratios)
	ratios = ratios[len(ratios)-probeWords:]
	c.borrowing = min(ratios[probeWords*rateQuantile], mostRate)
}

func (c *column) limitBorrowed(hub map[uint64]float32) {
	for i := range c.entries {
		e := &c.entries[i]
		frequency := hub[e.code]
		if e.frequency >= c.ownExcess(e)*c.borrowing*frequency {
			continue
		}
		e.atypical = true
		if limit := max(c.borrowing, leastRate) * frequency; e.frequency > limit {
			e.frequency = limit * simd.Exp2(excessPower*simd.Log2(e.frequency/limit))
		}
	}
}

// ownExcess returns how many times commoner than the rate would make it a word
// must be, to be the label's own. Two languages often share a short word by
// chance, and seldom a long one.
func (c *column) ownExcess(e *entry) float32 {
	switch {
	case e.length <= 3:
		return 15
	case e.length >= 5 && c.borrowing > mixingRate:
		return 400
	}
	return 40
}

// limitNames is limitBorrowed for noise. Code takes its names from the hub, and
// "invalid input" is no less English for being common there. But a word that is
// noise on its own, as laughter is, stays so.
func (c *column) limitNames(hub map[uint64]float32, lone map[uint64]bool) {
	const usual = 1e-6 // rarer words of the hub's may have come from code
	for i := range c.entries {
		e := &c.entries[i]
		if frequency := hub[e.code]; frequency > usual && !lone[e.code] {
			e.atypical = true
			e.frequency = min(e.frequency, frequency)
		}
	}
}

// loneWords returns the codes of the words that are a whole line.
func loneWords(lines []string) map[uint64]bool {
	lone := map[uint64]bool{}
	var s fold.Scanner
	for _, line := range lines {
		s.Scan(line)
		if len(s.Words) == 1 && len(s.Marks) == 0 {
			lone[s.Words[0].Code] = true
		}
	}
	return lone
}
