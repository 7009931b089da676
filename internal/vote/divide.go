package vote

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A sum of gains cannot name the main language of a mixed text, since a rare
// language's words gain more than a common one's. So a window is divided into
// parts: by script, and then by language where many words are foreign to the
// leader. The parts are compared by size.

// divide appends the parts of the window to b.parts. It sets their sizes only
// if there are several, or if sized is true.
func (m *Model) divide(b *ballot, sized bool) {
	if m.corrections != nil {
		b.extendTextCode()
	}
	first := len(b.parts)
	m.divideByScript(b)
	scripts := len(b.parts)
	if scripts == first {
		return
	}
	for i := first; i < scripts; i++ {
		if b.parts[i].table != nil {
			m.tally(b, i)
			if b.parts[i].looksMixed(b.sharing) {
				m.divideByLanguage(b, i)
			}
		}
	}

	b.parts[first].size = 1
	if sized || len(b.parts) > first+1 {
		b.setSizes(first)
	}
	isLanguage := simd.IsLanguage(m.languageOdds(b, &b.parts[b.largest(first)]))
	for i := first; i < len(b.parts); i++ {
		b.parts[i].isLanguage = isLanguage
	}
	if b.explaining {
		b.keepWords()
	}
}

func (m *Model) divideByScript(b *ballot) {
	first := len(b.parts)
	script, index := fold.Common, 0
	for k := range b.Words {
		if b.Words[k].Script != script {
			script = b.Words[k].Script
			index = b.partFor(m.table(script), first)
		}
		b.votes[k].Part = uint16(index)
	}
}

// partFor returns the index of the window's part for a table, which may be new.
func (b *ballot) partFor(t *table, first int) int {
	for i := first; i < len(b.parts); i++ {
		if b.parts[i].table == t {
			return i
		}
	}
	return b.newPart(t)
}

const (
	// phraseWeight is the least that can be another language's own: three ordinary words.
	phraseWeight = 3 * fullWeight
	// maxLanguages is the most that a window's words of one script are divided among.
	maxLanguages = 4
)

// looksMixed reports whether enough words are foreign to the leader to be worth
// dividing. A few cannot change the label of a sentence, only its shares.
func (p *part) looksMixed(sharing bool) bool {
	const sentenceWeight = 32 * fullWeight
	if p.Foreign() < phraseWeight || p.Weight < 2*phraseWeight {
		return false
	}
	return 4*p.Foreign() >= p.Weight || (sharing || p.Weight >= sentenceWeight) && 16*p.Foreign() >= p.Weight
}

// divideByLanguage moves the runs of part i's words that are in other languages to new parts.
func (m *Model) divideByLanguage(b *ballot, i int) {
	t := b.parts[i].table
	members := b.path.members[:0]
	for k := range b.votes {
		if int(b.votes[k].Part) == i {
			members = append(members, k)
		}
	}
	b.path.members = members

	columns := m.rivals(b, i)
	if len(columns) == 1 {
		return
	}
	for _, k := range members {
		if b.votes[k].Kind == simd.Unread {
			b.read(t, k)
		}
	}
	states := b.path.best(b.votes, b.parts[i].priors, columns)
	indices := [maxLanguages]int{-1, -1, -1, -1}
	indices[states[0]] = i
	first := len(b.parts)
	for n, k := range members {
		if indices[states[n]] < 0 {
			indices[states[n]] = b.newPart(t)
		}
		b.votes[k].Part = uint16(indices[states[n]])
	}
	m.tally(b, i)
	for added := first; added < len(b.parts); added++ {
		m.tally(b, added)
	}
}

// rivals returns the leader of part i, then the leader of the words that are
// foreign to it, and so on.
func (m *Model) rivals(b *ballot, i int) []int {
	columns := b.path.columns[:0]
	columns = append(columns, b.parts[i].Leader)
	trial := b.newPart(b.parts[i].table)
	for len(columns) < maxLanguages {
		var weight uint16
		for _, k := range b.path.members {
			v := &b.votes[k]
			v.Part = uint16(i)
			if v.Kind != simd.Unread && !slices.ContainsFunc(columns, func(column int) bool { return v.Gain(column) >= ownGain }) {
				v.Part = uint16(trial)
				weight += v.Weight
			}
		}
		if weight < phraseWeight {
			break
		}
		m.tally(b, trial)
		if b.parts[trial].Own < phraseWeight || slices.Contains(columns, b.parts[trial].Leader) {
			break
		}
		columns = append(columns, b.parts[trial].Leader)
	}
	for _, k := range b.path.members {
		b.votes[k].Part = uint16(i)
	}
	b.parts, b.path.columns = b.parts[:trial], columns
	return columns
}

// A path is the working space for giving each of a part's words a language.
type path struct {
	members []int // indices of the words
	columns []int
	from    [maxWords][maxLanguages]uint8
	states  [maxWords]uint8
}

// best returns, for each member, the index in columns of its language on the
// path with the highest total, by Viterbi's algorithm. Entering a language costs
// its prior, and changing language costs switchCost besides.
func (p *path) best(votes []vote, priors []int16, columns []int) []uint8 {
	const switchCost = 14 * totalsPerBit
	var totals, entries [maxLanguages]int32
	highest := int32(math.MinInt32)
	for _, column := range columns {
		highest = max(highest, int32(priors[column]))
	}
	for state, column := range columns {
		entries[state] = int32(priors[column]) - highest
		totals[state] = entries[state]
	}
	leader, top := 0, int32(0)
	for n, k := range p.members {
		v := &votes[k]
		previous, switched := leader, top-switchCost
		top = math.MinInt32
		for state, column := range columns {
			p.from[n][state] = uint8(state)
			if switched+entries[state] > totals[state] {
				totals[state], p.from[n][state] = switched+entries[state], uint8(previous)
			}
			totals[state] += int32(v.Gain(column)) * int32(v.Weight)
			if totals[state] > top {
				leader, top = state, totals[state]
			}
		}
	}
	states := p.states[:len(p.members)]
	for n := len(states) - 1; n >= 0; n-- {
		states[n] = uint8(leader)
		leader = int(p.from[n][leader])
	}
	return states
}

// merge joins each part from first on with any earlier one that has its leader.
// The sizes add, and the count of the part with more evidence stands for both.
func (b *ballot) merge(first int) {
	for i := len(b.parts) - 1; i >= first; i-- {
		p := &b.parts[i]
		k := slices.IndexFunc(b.parts[:i], func(q part) bool { return q.table == p.table && (p.table == nil || q.Leader == p.Leader) })
		if k < 0 {
			continue
		}
		q := &b.parts[k]
		size := p.size*p.isLanguage + q.size*q.isLanguage
		if float32(p.Weight)*p.isLanguage > float32(q.Weight)*q.isLanguage {
			*p, *q = *q, *p
		}
		q.size, q.ordinary = size/q.isLanguage, max(p.ordinary, q.ordinary)
		last := len(b.parts) - 1
		b.parts[i], b.parts[last] = b.parts[last], b.parts[i]
		b.parts = b.parts[:last]
	}
}
