package vote

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// Rank visits the k likeliest candidates. The first is what Classify gives, and
// if that is None it is the only one.
func (m *Model) Rank(text string, k int, visit func(Result)) {
	b := borrow()
	defer b.release()
	m.count(b, text)
	main := m.mainPart(b)
	if main == nil {
		visit(Result{Label: None})
		return
	}
	ranked := m.appendRanked(b.ranked[:0], b, main, k)
	if len(b.parts) > 1 && k > 1 {
		for i := range b.parts {
			if p := &b.parts[i]; p != main && p.table != nil {
				ranked = m.appendRanked(ranked, b, p, k)
			}
		}
		slices.SortStableFunc(ranked[1:], func(x, y Result) int { return cmp.Compare(y.Confidence, x.Confidence) })
	}
	b.ranked = ranked

	// A label can be a candidate in several parts.
	kept := ranked[:0]
	for _, r := range ranked {
		isNew := len(b.parts) == 1 || !slices.ContainsFunc(kept, func(old Result) bool { return old.Label == r.Label })
		if isNew && len(kept) < k {
			r.Confidence = min(r.Confidence, ranked[0].Confidence)
			kept = append(kept, r)
			visit(r)
		}
	}
}

// appendRanked appends the k likeliest candidates of a part. It takes the leader
// of a copy of the totals each time, and then strikes that out.
func (m *Model) appendRanked(dst []Result, b *ballot, p *part, k int) []Result {
	const struck = math.MinInt16
	t, rest := p.table, &b.spare
	rest.Totals = append(rest.Totals[:0], p.Totals...)
	if m.restricted {
		for column, answer := range t.answers {
			if answer == None {
				rest.Totals[column] = struck
			}
		}
	}
	sureness := m.sureness(b, p)
	for range min(k, len(t.candidates)) {
		simd.Count(rest, &rest.Totals[0], nil, 0)
		dst = append(dst, m.result(p, rest.Leader, sureness))
		rest.Totals[rest.Leader] = struck
	}
	return dst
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
