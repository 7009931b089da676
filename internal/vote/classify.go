package vote

import (
	"slices"
	"sync"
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

var batches = sync.Pool{New: func() any { return new(batch) }} //nolint:forbidigo // the pool's own signature

// ClassifyAll sets dst[i] to what Classify gives for texts[i].
func (m *Model) ClassifyAll(dst []Result, texts []string) {
	all := batches.Get().(*batch)
	for i := range min(len(texts), len(all)) {
		if all[i] == nil {
			all[i] = newBallot()
		}
	}
	for start := 0; start < len(texts); start += len(all) {
		m.classifyBatch(all, dst[start:], texts[start:min(start+len(all), len(texts))])
	}
	batches.Put(all)
}

func (m *Model) classifyBatch(all *batch, dst []Result, texts []string) {
	for i, text := range texts {
		m.scan(all[i], text)
	}
	for i := range texts {
		m.lookUp(all[i])
	}
	for i := range texts {
		m.countWhole(all[i])
	}
	for i := range texts {
		m.decide(&dst[i], all[i])
	}
}

// countWhole counts a text that has been looked up as one part, if it is one
// window of one script. Most texts are that, and need no dividing.
func (m *Model) countWhole(b *ballot) {
	if b.bound != 0 {
		m.readBound(b)
	}
	b.parts = b.parts[:0]
	if b.rest != "" || len(b.Words) == 0 || b.census.Scripts != 0 || m.corrections != nil {
		return
	}
	if t := m.table(b.Words[0].Script); t != nil {
		b.parts = b.parts[:1]
		b.parts[0].table = t
		b.tally(&b.parts[0], 0)
	}
}

// decide answers after countWhole. It is answer's short cut for one part whose leader is the answer.
func (m *Model) decide(r *Result, b *ballot) {
	if len(b.parts) > 0 && !b.parts[0].looksMixed(false) {
		p := &b.parts[0]
		if isLanguage := m.isLanguage(b, p); isLanguage >= noneBelow && p.table.isCandidate[p.Leader] {
			r.Label, r.Distance = int(p.table.labels[p.Leader]), p.distance(int(p.gain))
			r.Confidence = isLanguage * m.isLeader(p)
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
		if t := p.table; m.restricted && (t == nil || len(t.candidates) == 0) {
			continue
		} else if t != nil && !t.isCandidate[p.Leader] {
			amount /= 2 // its answer will be a second choice
		}
		if amount > most {
			main, most = p, amount
		}
	}
	// Whoever restricts the labels wants the best of them, however doubtful.
	if main == nil || main.table == nil || len(main.table.candidates) == 0 || !m.restricted && main.isLanguage < noneBelow && main.noiseLead > 0 {
		return nil
	}
	return main
}

// sureness returns the probability that p's leader is the text's label.
func (m *Model) sureness(b *ballot, p *part) float32 {
	if p.corrected {
		return 1 / m.length(p).mass(p)
	}
	return p.isLanguage * b.isMain(p) * m.isLeader(p)
}

func (p *part) bestCandidate() int {
	if p.table.isCandidate[p.Leader] {
		return p.Leader
	}
	return slices.MaxFunc(p.table.candidates, func(x, y int) int { return int(p.Totals[x]) - int(p.Totals[y]) })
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
