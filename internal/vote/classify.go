package vote

import (
	"slices"
	"sync"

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
type batch [simd.BatchSize]*ballot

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
		n := min(len(all), len(texts)-start)
		m.classifyBatch(all[:n], dst[start:], texts[start:])
	}
	batches.Put(all)
}

// classifyBatch takes each step for all the texts that need it, before the next.
func (m *Model) classifyBatch(all []*ballot, dst []Result, texts []string) {
	m.scanAll(all, texts)
	m.lookUpAll(all)
	m.tallyWholes(all)
	m.decide(dst, all)
}

// tallyWholes counts each text that is one window of one script as one part. Most
// texts are that, and need no dividing. Any other is left with no parts.
func (m *Model) tallyWholes(all []*ballot) {
	var unsettled ballotSet
	for i, b := range all {
		b.parts = b.parts[:0]
		if b.rest != "" || len(b.Words) == 0 || b.census.Mixed || m.corrections != nil && m.isCorrected(b) {
			continue
		}
		t := m.table(b.Words[0].Script)
		if t == nil {
			continue
		}
		b.parts = b.parts[:1]
		p := &b.parts[0]
		p.table = t
		if !b.addUp(p, 0) {
			m.bindUnread(b, 0)
			unsettled.add(i, 1)
		}
	}
	for i := range unsettled.all() {
		all[i].settle(&all[i].parts[0], 0)
	}
}

// decide answers after tallyWholes. It has a short cut for a whole text whose leader is the answer.
func (m *Model) decide(dst []Result, all []*ballot) {
	var evidence [simd.BatchSize]simd.Evidence
	var verdict simd.Verdict
	dst = dst[:len(all)]
	for i, b := range all {
		dst[i].Label = None
		if len(b.parts) == 0 || b.parts[0].looksMixed(false) {
			continue
		}
		p, e := &b.parts[0], &evidence[i%simd.BatchSize]
		p.setTally(e)
		m.setWindow(e, b)
		dst[i].Label, dst[i].Distance = int(p.table.answers[p.Leader]), p.distance(int(e.Gain))
		e.Mass = m.softmax(p).Mass(&p.Tally)
	}
	m.Judge(&verdict, &evidence, len(all))
	for i := range dst {
		isLanguage := verdict.IsLanguage[i%simd.BatchSize]
		dst[i].Confidence = isLanguage * verdict.IsLeader[i%simd.BatchSize]
		if dst[i].Label == None || isLanguage < noneBelow {
			m.countFrom(all[i])
			dst[i] = m.answer(all[i])
		}
	}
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
		} else if t != nil && !t.isCandidate(p.Leader) {
			amount /= 2 // its answer will be a second choice
		}
		if amount > most {
			main, most = p, amount
		}
	}
	// Whoever restricts the labels wants the best of them, however doubtful.
	if main == nil || main.table == nil || len(main.table.candidates) == 0 || !m.restricted && main.isLanguage < noneBelow && main.noiseLead() > 0 {
		return nil
	}
	return main
}

// sureness returns the probability that p's leader is the text's label.
func (m *Model) sureness(b *ballot, p *part) float32 {
	e := m.evidence(p)
	if p.corrected {
		return 1 / e.Mass
	}
	return p.isLanguage * b.isMain(p) * e.IsLeader(&m.Known)
}

func (p *part) bestCandidate() int {
	if p.table.isCandidate(p.Leader) {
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
