package vote

import (
	"github.com/hdlang/hdlang/internal/simd"
)

// A lead that the unread words cannot overturn, with this much to spare, makes
// their spelling needless.
const safeLead = 8 * totalsPerBit

// tally adds up the votes of part i.
func (m *Model) tally(b *ballot, i int) {
	p := &b.parts[i]
	t := p.table
	p.priors = t.priors
	if b.hint.n > 0 {
		p.hinted = b.hint.raise(p.hinted, t)
		p.priors = p.hinted
	}
	p.totals = append(p.totals[:0], p.priors...)
	totals, votes := p.totals, b.votes
	var unreadWeight int
	for k := range votes {
		switch v := &votes[k]; {
		case v.part != i:
		case v.isFull:
			simd.AddVote(totals, v.gains, v.weight)
		case v.source == Unread || m.restricted && t.missesCandidates(v.gains):
			v.gains, v.source = nil, Unread // its spelling can still tell the candidates apart
			unreadWeight += int(v.weight)
		default:
			sparseVote(v.gains).addTo(totals, v.weight)
		}
	}
	p.leader, p.second = simd.Leaders(p.totals)

	for k := 0; unreadWeight > 0 && !p.settled(unreadWeight); k++ {
		if v := &b.votes[k]; v.part == i && v.source == Unread {
			b.spell(t, k)
			simd.AddVote(p.totals, v.gains, v.weight)
			p.leader, p.second = simd.Leaders(p.totals)
			unreadWeight -= int(v.weight)
		}
	}
	b.weigh(i)
}

// missesCandidates reports whether a vote is only for labels that cannot be answers.
func (t *table) missesCandidates(v sparseVote) bool {
	if t.candidates == 0 || t.candidates == t.visible && t.adapted == nil {
		return false // Subset keeps no such vote in the memory
	}
	for column := range v.all() {
		if column < len(t.candidate) && t.candidate[column] {
			return false
		}
	}
	return true
}

// settled reports whether the leader stays, however words of the given weight vote.
func (p *part) settled(weight int) bool {
	t := p.table
	return p.lead() > weight*int(t.conversion.Cap)*gainsPerBit/costsPerBit+safeLead && (t.candidate[p.leader] || t.candidates == 0)
}

func (p *part) lead() int { return int(p.totals[p.leader]) - int(p.second) }

// gains returns the sum of a column's gains, in totals.
func (p *part) gains(column int) int { return int(p.totals[column]) - int(p.priors[column]) }

// noiseLead returns how far the gains of noise are above the leader's total.
func (p *part) noiseLead() int {
	if p.table.noise < 0 {
		return -p.gains(p.leader)
	}
	return p.gains(p.table.noise) - int(p.totals[p.leader])
}

// A word that gains less than this for a label is foreign to it.
const ownGain = 1 * gainsPerBit

// weigh sets the evidence of part i.
func (b *ballot) weigh(i int) {
	p := &b.parts[i]
	var e evidence
	for k := range b.votes {
		v := &b.votes[k]
		if v.part != i {
			continue
		}
		weight := int32(v.weight)
		e.weight += weight
		if v.source != Remembered {
			e.unknown += weight
		}
		if v.source != Unread {
			e.counted += weight
			if v.gain(p.leader) < ownGain {
				e.foreign += weight
			}
		}
	}
	p.evidence = e
}
