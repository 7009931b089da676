package vote

import (
	"cmp"
	"slices"
)

// Beside a larger part, one has no share if it is less than a phrase of ordinary
// words, or less than this fraction of the text.
const leastShare = 0.02

// Shares visits each language of text with its fraction of the text, the largest
// first. It visits none if Classify gives None.
// Words in no candidate's language have the label None.
func (m *Model) Shares(text string, visit func(label int, fraction float32)) {
	b := borrow()
	defer b.release()
	b.sharing = true
	m.count(b, text)
	main := m.mainPart(b)
	if main == nil {
		return
	}
	// Each Result holds a label and, as its confidence, an amount.
	shares := b.ranked[:0]
	shares = append(shares, Result{Label: main.label(), Confidence: main.amount()})
	total := main.amount()
	for i := range b.parts {
		p := &b.parts[i]
		if p == main || !p.isPhrase() || p.amount() < leastShare*main.amount() {
			continue
		}
		label := p.label()
		k := slices.IndexFunc(shares, func(r Result) bool { return r.Label == label })
		if k < 0 {
			k, shares = len(shares), append(shares, Result{Label: label})
		}
		shares[k].Confidence += p.amount()
		total += p.amount()
	}
	slices.SortStableFunc(shares, func(x, y Result) int { return cmp.Compare(y.Confidence, x.Confidence) })
	b.ranked = shares
	for _, share := range shares {
		visit(share.Label, share.Confidence/total)
	}
}

// label returns the leader's label, or None if that is no candidate.
func (p *part) label() int {
	if p.table == nil {
		return None
	}
	return int(p.table.answers[p.Leader])
}

// isPhrase reports whether a part is more than a few names or borrowed words.
func (p *part) isPhrase() bool { return p.ordinary >= 2 && p.Weight >= phraseWeight }
