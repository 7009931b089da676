package vote

import (
	"cmp"
	"slices"

	"github.com/hdlang/hdlang/internal/best"
)

// A Part explains the words of a text that are in one language. Of a long text
// it has one stretch of them, which stood for the rest.
type Part struct {
	Script string
	// Share is the probability that it is the main part.
	Share      float32
	Contenders []Contender
	Words      []Word
}

// A Contender is one of a Part's likeliest labels.
type Contender struct {
	Result
	// Handicap is how far its prior is below the highest, in units of Distance.
	Handicap int
	// Excluded marks a label that is no candidate, and would have won. It comes last.
	Excluded bool
}

// A Word is a folded word with its vote.
type Word struct {
	Text   string
	Source Source
	// Gains has one for each contender, in bits. An Unread word has those that it
	// would have given.
	Gains []float64
	// Weight is what each bit of a gain took from the contender's Distance.
	Weight float64
}

type wordVote struct {
	text string
	vote
	source Source
}

// keepWords copies the window's words and votes into their parts.
func (b *ballot) keepWords() {
	for k, v := range b.votes {
		p := &b.parts[v.Part]
		if p.table == nil {
			continue
		}
		source := sourceOf(&v)
		if source == Unread {
			b.read(p.table, k)
			v = b.votes[k]
		}
		v.Set(v.Kind, slices.Clone(v.Gains(p.table.width())))
		p.words = append(p.words, wordVote{string(b.Text(b.Words[k])), v, source})
	}
}

// Explain returns what Classify gives, and the parts of text with k contenders
// each. The part that the answer comes from is first.
func (m *Model) Explain(text string, k int) (Result, []Part) {
	b := newBallot()
	b.explaining = true
	m.count(b, text)
	main := m.mainPart(b)
	var parts []*part
	for i := range b.parts {
		if p := &b.parts[i]; p.table != nil && p != main {
			parts = append(parts, p)
		}
	}
	slices.SortStableFunc(parts, func(p, q *part) int { return cmp.Compare(q.amount(), p.amount()) })
	if main != nil {
		parts = slices.Insert(parts, 0, main)
	}
	var explained []Part
	for _, p := range parts {
		explained = append(explained, m.explain(b, p, k))
	}
	return m.answer(b), explained
}

func (m *Model) explain(b *ballot, p *part, k int) Part {
	t := p.table
	var columns []int
	winner := 0
	for column := range t.visible {
		if t.isCandidate(column) {
			columns = best.Insert(columns, k, column, func(x, y int) int { return cmp.Compare(p.Totals[y], p.Totals[x]) })
		}
		if p.Totals[column] > p.Totals[winner] {
			winner = column
		}
	}
	if !t.isCandidate(winner) {
		columns = append(columns, winner)
	}

	explained := Part{Script: t.script.String(), Share: b.isMain(p)}
	sureness := m.sureness(b, p)
	for _, column := range columns {
		result := m.result(p, column, sureness)
		explained.Contenders = append(explained.Contenders, Contender{result, -int(p.priors[column]), !t.isCandidate(column)})
	}
	for _, w := range p.words {
		word := Word{Text: w.text, Source: w.source}
		if w.source != Unread {
			word.Weight = float64(w.Weight) * gainsPerBit
		}
		for _, column := range columns {
			word.Gains = append(word.Gains, float64(w.Gain(column))/gainsPerBit)
		}
		explained.Words = append(explained.Words, word)
	}
	return explained
}
