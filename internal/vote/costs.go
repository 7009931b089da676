package vote

import (
	"math"

	"github.com/hdlang/hdlang/internal/simd"
)

// Costs sets dst[label] to how many bits the label's gains are below the highest
// of any candidate, or to +Inf if it is no candidate in the text's scripts. It
// reports whether any is finite. Every word counts in full, and priors not at all.
func (m *Model) Costs(dst []float32, text string) bool {
	b := borrow()
	defer b.release()
	unreached := float32(math.Inf(1))
	dst[0] = unreached
	for n := 1; n < len(dst); n *= 2 {
		copy(dst[n:], dst[:n])
	}
	least := unreached
	for b.rest = text; b.rest != ""; {
		m.readWindow(b, b.rest)
		m.readAll(b)
		b.parts = b.parts[:0]
		m.divideByScript(b)
		if least == unreached && b.rest == "" && len(b.parts) == 1 && b.parts[0].table != nil {
			return b.setCosts(dst)
		}
		for i := range b.parts {
			if b.parts[i].table != nil {
				least = b.subtractGains(dst, i, least)
			}
		}
	}
	if least == unreached {
		return false
	}
	for _, label := range m.candidates {
		dst[label] -= least
	}
	return true
}

// readAll gives each word of the window a vote, of weight 1.
func (m *Model) readAll(b *ballot) {
	for k := range b.votes {
		b.votes[k].Weight = 1
		if t := m.table(b.Words[k].Script); t != nil && b.votes[k].Kind == simd.Unread {
			b.read(t, k)
		}
	}
}

var noPriors [maxColumns]int16

// gains returns the totals of part i's votes, by column.
func (b *ballot) gains(i int) []int16 {
	p := &b.parts[i]
	p.Totals = p.Totals[:p.table.width()]
	simd.Count(&p.Tally, &noPriors[0], b.votes, i)
	return p.Totals
}

// setCosts is Costs for a text of one part, as a word is. It needs no sums of
// floats, which for hundreds of labels take longer than finding the vote.
func (b *ballot) setCosts(costs []float32) bool {
	t, totals := b.parts[0].table, b.gains(0)
	labels, highest := t.labels, math.MinInt16
	for _, column := range t.candidates {
		highest = max(highest, int(totals[column]))
	}
	for _, column := range t.candidates {
		costs[labels[column]] = float32(highest-int(totals[column])) / gainsPerBit
	}
	return len(t.candidates) > 0
}

// subtractGains takes part i's gains from its candidates' costs, and returns the least cost so far.
func (b *ballot) subtractGains(costs []float32, i int, least float32) float32 {
	p := &b.parts[i]
	labels, totals := p.table.labels, b.gains(i)
	for _, column := range p.table.candidates {
		cost := costs[labels[column]]
		if cost > 0 { // it was unreached
			cost = 0
		}
		cost -= float32(totals[column]) / gainsPerBit
		costs[labels[column]] = cost
		if cost < least {
			least = cost
		}
	}
	return least
}
