package vote

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Result is a label for a text.
type Result struct {
	Label int // or None
	// Distance is how far the label's gains fall short of the most that the words
	// could give, in eighths of a bit.
	Distance   int
	Confidence float32
}

// A text has no label if it is this unlikely to be language.
const noneBelow = 0.1

// Classify returns the likeliest candidate for the main language of text.
func (m *Model) Classify(text string) Result { return m.ClassifyWithHint(text, Hint{}) }

// A batch has enough texts that memory answers for the first while the others take a step.
type batch [8]*ballot

func newBatch() *batch {
	var all batch
	for i := range all {
		all[i] = newBallot()
	}
	return &all
}

var batches = sync.Pool{New: func() any { return newBatch() }} //nolint:forbidigo // the pool's own signature

// ClassifyAll sets dst[i] to what Classify gives for texts[i].
func (m *Model) ClassifyAll(dst []Result, texts []string) {
	all := batches.Get().(*batch)
	for start := 0; start < len(texts); start += len(all) {
		ballots := all[:min(len(texts)-start, len(all))]
		for i, b := range ballots {
			m.scan(b, texts[start+i])
		}
		for _, b := range ballots {
			m.lookUp(b)
		}
		for _, b := range ballots {
			m.countWhole(b)
		}
		for i, b := range ballots {
			m.decide(&dst[start+i], b)
		}
	}
	batches.Put(all)
}

// countWhole counts a text that has been looked up as one part, if it is one
// window of one script. Most texts are that, and need no dividing.
func (m *Model) countWhole(b *ballot) {
	if b.bound != 0 {
		m.readBound(b)
	}
	b.parts = b.parts[:0]
	if b.rest != "" || len(b.words) == 0 || b.census.Scripts != 0 || m.corrections != nil {
		return
	}
	if t := m.table(b.words[0].Script); t != nil {
		b.parts = b.parts[:1]
		b.parts[0].table = t
		b.tally(&b.parts[0], 0)
	}
}

// decide answers after countWhole. It is answer's short cut for one part whose leader is the answer.
func (m *Model) decide(r *Result, b *ballot) {
	if len(b.parts) > 0 && !b.parts[0].looksMixed(false) {
		p := &b.parts[0]
		if isLanguage := m.isLanguage(b, p); isLanguage >= noneBelow && p.table.candidate[p.Leader] {
			r.Label, r.Distance = int(p.table.labels[p.Leader]), p.distance(int(p.gain))
			r.Confidence = isLanguage * m.isKnown(p) / m.mass(p)
			return
		}
	}
	m.countFrom(b)
	*r = m.answer(b)
}

func (m *Model) answer(b *ballot) Result {
	p := m.mainPart(b)
	if p == nil {
		return Result{Label: None}
	}
	return m.result(p, p.bestCandidate(), m.sureness(b, p))
}

// mainPart returns the part that the answer comes from, or nil if there is no answer.
func (m *Model) mainPart(b *ballot) *part {
	var main *part
	var most float32
	for i := range b.parts {
		p := &b.parts[i]
		amount := p.amount()
		if t := p.table; m.restricted && (t == nil || t.candidates == 0) {
			continue
		} else if t != nil && !t.candidate[p.Leader] {
			amount /= 2 // its answer will be a second choice
		}
		if amount > most {
			main, most = p, amount
		}
	}
	// Whoever restricts the labels wants the best of them, however doubtful.
	if main == nil || main.table == nil || main.table.candidates == 0 || !m.restricted && main.isLanguage < noneBelow && main.noiseLead > 0 {
		return nil
	}
	return main
}

// sureness returns the probability that p's leader is the text's label.
func (m *Model) sureness(b *ballot, p *part) float32 {
	if p.corrected {
		return 1 / m.mass(p)
	}
	return p.isLanguage * b.isMain(p) * m.isKnown(p) / m.mass(p)
}

func (p *part) bestCandidate() int {
	t := p.table
	if t.candidate[p.Leader] {
		return p.Leader
	}
	choice, highest := 0, int16(math.MinInt16)
	for column, isCandidate := range t.candidate {
		if isCandidate && p.Totals[column] > highest {
			choice, highest = column, p.Totals[column]
		}
	}
	return choice
}

// result returns the answer for a column, given the sureness of its part.
func (m *Model) result(p *part, column int, sureness float32) Result {
	return Result{
		Label:      int(p.table.labels[column]),
		Distance:   p.distance(p.gains(column)),
		Confidence: sureness * m.power(p, column),
	}
}

func (p *part) distance(gain int) int { return max(int(p.Weight)*maxGain-gain, 0) }

// Rank visits the k likeliest candidates. The first is what Classify gives, and
// if that is None it is the only one.
func (m *Model) Rank(text string, k int, visit func(Result)) {
	b := borrow()
	defer b.release()
	m.count(b, text)
	answer := m.answer(b)
	visit(answer)
	if answer.Label == None || k == 1 {
		return
	}
	b.ranked = b.ranked[:0]
	m.eachCandidate(b, func(r Result) {
		if r.Label == answer.Label {
			return
		}
		// A label can be a candidate in several parts.
		if len(b.parts) > 1 {
			if i := slices.IndexFunc(b.ranked, func(old Result) bool { return old.Label == r.Label }); i >= 0 {
				if b.ranked[i].Confidence >= r.Confidence {
					return
				}
				b.ranked = slices.Delete(b.ranked, i, i+1)
			}
		}
		r.Confidence = min(r.Confidence, answer.Confidence)
		b.ranked = best.Insert(b.ranked, k-1, r, func(x, y Result) int { return cmp.Compare(y.Confidence, x.Confidence) })
	})
	for _, r := range b.ranked {
		visit(r)
	}
}

func (m *Model) eachCandidate(b *ballot, visit func(Result)) {
	for i := range b.parts {
		p := &b.parts[i]
		if p.table == nil {
			continue
		}
		sureness := m.sureness(b, p)
		for column, isCandidate := range p.table.candidate {
			if isCandidate {
				visit(m.result(p, column, sureness))
			}
		}
	}
}

// Probability returns how likely text is to have a label, candidate or not.
func (m *Model) Probability(text string, label int) (probability float32) {
	b := borrow()
	defer b.release()
	m.count(b, text)
	for i := range b.parts {
		p := &b.parts[i]
		if p.table == nil {
			continue
		}
		if column, found := p.table.column(label); found {
			probability = max(probability, m.result(p, column, m.sureness(b, p)).Confidence)
		}
	}
	return probability
}

// Costs sets dst[label] to how many bits the label's gains are below the highest
// of any candidate, or to +Inf if it is no candidate in the text's scripts. It
// reports whether any is finite. Every word counts in full, and priors not at all.
func (m *Model) Costs(dst []float32, text string) bool {
	b := borrow()
	defer b.release()
	unreached := float32(math.Inf(1))
	for label := range dst {
		dst[label] = unreached
	}
	least := unreached
	for b.rest = text; b.rest != ""; {
		m.scan(b, b.rest)
		m.lookUp(b)
		for k, w := range b.words {
			if t := m.table(w.Script); t != nil {
				least = min(least, b.subtractGains(dst, t, k))
			}
		}
	}
	if least == unreached {
		return false
	}
	for label := range dst {
		dst[label] -= least
	}
	return true
}

// subtractGains takes word k's gains from its candidates' costs, and returns the least of those.
func (b *ballot) subtractGains(costs []float32, t *table, k int) float32 {
	v := &b.votes[k]
	if v.Kind == simd.Unread {
		b.read(t, k)
	}
	gains, isFull := v.Gains(t.width()), v.Kind.IsFull()
	least := float32(math.Inf(1))
	for column, isCandidate := range t.candidate {
		if isCandidate {
			cost := &costs[t.labels[column]]
			*cost = min(*cost, 0)
			if isFull {
				*cost -= float32(gains[column]) / gainsPerBit
			}
			least = min(least, *cost)
		}
	}
	if !isFull {
		for column, gain := range sparseVote(gains).all() {
			if column < len(t.candidate) && t.candidate[column] {
				cost := &costs[t.labels[column]]
				*cost -= float32(gain) / gainsPerBit
				least = min(least, *cost)
			}
		}
	}
	return least
}
