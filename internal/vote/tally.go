package vote

import (
	"github.com/hdlang/hdlang/internal/simd"
)

// A lead that the unread words will not overturn, with this much to spare, makes
// their spelling needless.
const safeLead = 8 * totalsPerBit

// A word that gains less than this for a label is foreign to it.
const ownGain = simd.OwnGain

// tally adds up the votes of p, which is part i.
func (b *ballot) tally(p *part, i int) {
	p.priors = p.table.priors
	if b.hint.n > 0 {
		p.hinted = b.hint.raise(p.hinted, p.table)
		p.priors = p.hinted
	}
	p.Totals = p.Totals[:len(p.priors)]
	simd.Count(&p.Tally, &p.priors[0], b.votes, i)
	if p.Unread > 0 && !p.settled() {
		b.settle(i)
	}
	p.gain = int32(p.Top) - int32(p.priors[p.Leader])
	p.noiseLead = -p.gain
	if noise := uint(p.table.noise); noise < uint(len(p.Totals)) {
		p.noiseLead = int32(p.Totals[noise]) - ruledOut - int32(p.Top)
	}
}

// settled reports whether the leader is sure to stay. One unread word may vote
// all against it, but several do not, so the others count for a quarter.
func (p *part) settled() bool {
	t := p.table
	unread := int(p.Unread)
	unread = min(unread, fullWeight+(unread-fullWeight)/4)
	most := unread * int(t.conversion.Cap) * gainsPerBit / costsPerBit
	return p.lead() > most+safeLead && (t.isCandidate[p.Leader] || len(t.candidates) == 0)
}

// settle reads the unread words of part i until it is settled.
func (b *ballot) settle(i int) {
	p := &b.parts[i]
	sameLeader := true
	for k := 0; p.Unread > 0 && !p.settled(); k++ {
		for b.votes[k].Kind != simd.Unread || int(b.votes[k].Part) != i {
			k++
		}
		b.read(p.table, k)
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

// foreign returns the weight of the read words that give the leader next to nothing.
func (p *part) foreign() uint16 { return p.Weight - p.Unread - p.Own }

func (p *part) lead() int { return int(p.Top) - int(p.Second) }

// gains returns the sum of a column's gains, in totals.
func (p *part) gains(column int) int { return int(p.Totals[column]) - int(p.priors[column]) }
