package profile

import (
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/vote"
)

var voteSources = map[vote.Source]VoteSource{vote.Remembered: Remembered, vote.Spelled: Spelled, vote.Unread: Skipped}

func (v *votes) explain(text string, k int) Explanation {
	result, parts := v.Explain(text, k)
	e := Explanation{Result: v.result(result), Comparisons: []Comparison{}}
	for _, part := range parts {
		e.Comparisons = append(e.Comparisons, v.comparison(part))
	}
	return e
}

func (v *votes) comparison(part vote.Part) Comparison {
	c := Comparison{Scripts: []string{part.Script}, Share: float64(part.Share)}
	totals := make([]float64, len(part.Contenders))
	for i, contender := range part.Contenders {
		c.Nearest = append(c.Nearest, Contender{v.result(contender.Result), float64(contender.Handicap), contender.Excluded})
		totals[i] = float64(contender.Distance)
	}
	toPulls(totals)

	var words ledger
	var texts []string
	for _, w := range part.Words {
		texts = append(texts, w.Text)
		i := words.count(w.Text, Word, len(totals))
		if i < 0 {
			continue
		}
		words.list[i].Gains, words.list[i].Source = w.Gains, voteSources[w.Source]
		pulls := slices.Clone(w.Gains)
		toPulls(pulls)
		words.credit(i, pulls, -w.Weight) // a gain lessens the distance
	}
	c.Text = strings.Join(texts, " ")
	c.Words = words.close(totals)
	c.Features = c.Words
	return c
}
