package vote

import (
	"github.com/hdlang/hdlang/internal/simd"
)

// A lead that the unread words will not overturn, with this much to spare, makes
// their spelling needless.
const safeLead = 8 * totalsPerBit

// A word that gains less than this for a label is foreign to it.
const ownGain = simd.OwnGain

// tally adds up the votes of part i.
func (m *Model) tally(b *ballot, i int) {
	if p := &b.parts[i]; !b.addUp(p, i) {
		m.bindUnread(b, i)
		b.settle(p, i)
	}
}

// addUp is the first step of tally. It reports whether that is enough.
func (b *ballot) addUp(p *part, i int) bool {
	priors := p.table.priors
	if b.hint.n > 0 {
		p.hinted = b.hint.raise(p.hinted, p.table)
		priors = p.hinted
	}
	p.priors = priors
	p.Totals = p.Totals[:len(priors)]
	simd.Count(&p.Tally, &priors[0], b.votes, i)
	return p.Unread == 0 || p.settled()
}

// settled reports whether the leader is sure to stay. One unread word may vote
// all against it, but several do not, so the others count for a quarter.
func (p *part) settled() bool {
	t := p.table
	unread := int(p.Unread)
	unread = min(unread, fullWeight+(unread-fullWeight)/4)
	most := unread * int(t.conversion.Cap) * gainsPerBit / costsPerBit
	return p.lead() > most+safeLead && (t.isCandidate(p.Leader) || len(t.candidates) == 0)
}

// settle reads the unread words of p, which is part i, until it is settled. The
// first few are bound already.
func (b *ballot) settle(p *part, i int) {
	sameLeader := true
	for n, k := 0, 0; p.Unread > 0 && !p.settled(); n++ {
		if n < b.boundCount {
			k = b.bound[n].index
			b.spell(p.table, k, &b.bound[n].grams)
		} else {
			for b.votes[k].Kind != simd.Unread || int(b.votes[k].Part) != i {
				k++
			}
			b.read(p.table, k)
		}
		v, before := &b.votes[k], p.Tally
		simd.Count(&p.Tally, &p.Totals[0], b.votes[k:k+1], i)
		p.Weight, p.Own = before.Weight, before.Own+p.Own
		p.Unknown, p.Unread = before.Unknown-v.Weight+p.Unknown, before.Unread-v.Weight
		sameLeader = sameLeader && p.Leader == before.Leader
	}
	if !sameLeader {
		simd.Count(&p.Tally, &p.priors[0], b.votes, i) // for the words that are its own
	}
}

func (p *part) lead() int { return int(p.Top) - int(p.Second) }

// gains returns the sum of a column's gains, in totals.
func (p *part) gains(column int) int { return int(p.Totals[column]) - int(p.priors[column]) }

// noiseLead returns how far the gains of noise are above the leader's total.
func (p *part) noiseLead() int16 {
	if noise := uint(p.table.noise); noise < uint(len(p.Totals)) {
		return p.Totals[noise] - ruledOut - p.Top
	}
	return p.priors[p.Leader] - p.Top
}
