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
	if p.Weights[simd.Unread] > 0 && !p.settled() {
		b.settle(i)
	}

	w := &p.Weights
	p.counted = int32(w[simd.Full] + w[simd.Long] + w[simd.Short] + w[simd.Spelled])
	p.weight = p.counted + int32(w[simd.Unread])
	p.unknown = int32(w[simd.Unread] + w[simd.Spelled])
	p.foreign = p.counted - int32(p.Own)
	p.gain = int32(p.Top) - int32(p.priors[p.Leader])
	p.noiseLead = -p.gain
	if noise := p.table.noise; noise >= 0 {
		p.noiseLead = int32(p.gains(noise)) - int32(p.Top)
	}
}

// settled reports whether the leader is sure to stay. One unread word may vote
// all against it, but several do not, so the others count for a quarter.
func (p *part) settled() bool {
	t := p.table
	unread := int(p.Weights[simd.Unread])
	unread = min(unread, fullWeight+(unread-fullWeight)/4)
	most := unread * int(t.conversion.Cap) * gainsPerBit / costsPerBit
	return p.lead() > most+safeLead && (t.candidate[p.Leader] || t.candidates == 0)
}

// settle reads the unread words of part i until it is settled.
func (b *ballot) settle(i int) {
	p := &b.parts[i]
	sameLeader := true
	for k := 0; p.Weights[simd.Unread] > 0 && !p.settled(); k++ {
		for b.votes[k].Kind != simd.Unread || int(b.votes[k].Part) != i {
			k++
		}
		b.read(p.table, k)
		v, leader, own, weights := &b.votes[k], p.Leader, p.Own, p.Weights
		simd.Count(&p.Tally, &p.Totals[0], b.votes[k:k+1], i)
		weights[simd.Unread] -= uint32(v.Weight)
		weights[v.Kind] += uint32(v.Weight)
		p.Own, p.Weights = p.Own+own, weights
		sameLeader = sameLeader && p.Leader == leader
	}
	if !sameLeader {
		simd.Count(&p.Tally, &p.priors[0], b.votes, i) // for the words that are its own
	}
}

func (p *part) lead() int { return int(p.Top) - int(p.Second) }

// gains returns the sum of a column's gains, in totals.
func (p *part) gains(column int) int { return int(p.Totals[column]) - int(p.priors[column]) }
