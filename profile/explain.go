package profile

import (
	"cmp"
	"slices"
)

// An Explanation says why a text gets its label.
type Explanation struct {
	Result // what Classify gives
	// Comparisons has one for each table of profiles that the text's scripts
	// reach, since distances in two tables cannot be compared. A model of word
	// votes has one for each language that it finds. The first decides.
	Comparisons []Comparison `json:"comparisons"`
}

// A Comparison sets the labels that share scripts against each other.
//
// Each label's pulls add up, over Words and again over Features, to how much
// nearer it is than the mean of Nearest. So the pulls toward one label, less
// those toward another, are the difference of their distances.
type Comparison struct {
	Scripts []string `json:"scripts"` // of the letters that were compared
	// Share is the probability, by the count of letters, that these scripts decide.
	Share float64 `json:"share"`
	// Text is what was compared, folded. Of a long text it is the first few kilobytes.
	Text    string      `json:"text"`
	Nearest []Contender `json:"nearest"`
	// Words credits each word with the features that touch it. Both lists have the
	// strongest pull first, and are empty unless there are two contenders.
	Words    []Feature `json:"words"`
	Features []Feature `json:"features"`
}

// A Contender is one of the nearest labels. They rank by Distance plus Offset.
type Contender struct {
	Result
	// Offset is the handicap that training, Only and WithPriors gave the label.
	Offset float64 `json:"offset"`
	// Excluded marks a label that Only left out, and that would have won. It comes last.
	Excluded bool `json:"excluded,omitempty"`
}

// A Feature is a stretch of folded text, with all of its occurrences.
type Feature struct {
	Text  string      `json:"text"`
	Kind  FeatureKind `json:"kind"`
	Count int         `json:"count"`
	// Pulls[i] is how much nearer it brings the text to Nearest[i] than to the
	// contenders on average, in units of distance.
	Pulls []float64 `json:"pulls"`
	// In a model of word votes, Gains[i] is the word's vote for Nearest[i], in bits.
	Gains  []float64  `json:"gains,omitempty"`
	Source VoteSource `json:"source,omitempty"`
}

// A VoteSource says where a word's vote came from.
type VoteSource string

// The sources of a vote.
const (
	Remembered VoteSource = "remembered" // the model knows the word
	Spelled    VoteSource = "spelled"    // its n-grams were compared with the profiles
	// Skipped is for an unknown word whose vote could not have changed the answer. It has no pull.
	Skipped VoteSource = "skipped"
)

// A FeatureKind says how a Feature was encoded.
type FeatureKind string

// The kinds of feature.
const (
	NGram    FeatureKind = "ngram"
	Word     FeatureKind = "word"
	WordPair FeatureKind = "pair"
	// Remainder has no text, and ends a list that would not add up without it. It
	// is the rounding in a dense vector's majority vote, and the features of a
	// long text beyond the 65,536 that a list holds.
	Remainder FeatureKind = "remainder"
)

func (b *bundles) explain(text string, k int) Explanation {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	e := Explanation{Result: s.answer(), Comparisons: []Comparison{}}

	var parts []*part
	for i := range s.parts {
		parts = append(parts, &s.parts[i])
	}
	// As in leader, a table without candidates cannot decide.
	slices.SortStableFunc(parts, func(a, b *part) int {
		return cmp.Or(min(len(b.table.candidates), 1)-min(len(a.table.candidates), 1), cmp.Compare(b.evidence, a.evidence))
	})
	for _, p := range parts {
		e.Comparisons = append(e.Comparisons, b.comparison(s, p, text, k))
	}
	return e
}

func (b *bundles) comparison(s *scratch, p *part, text string, k int) Comparison {
	columns := slices.Clone(p.Nearest(k))
	excluded := !slices.Contains(p.table.candidates, p.Winner())
	if excluded {
		columns = append(columns, p.Winner())
	}

	c := Comparison{Share: float64(s.tableShare(p))}
	totals := make([]float64, len(columns))
	for i, column := range columns {
		c.Nearest = append(c.Nearest, Contender{s.result(p, column), p.Offset(column), excluded && column == p.Winner()})
		totals[i] = float64(p.Distance(column))
	}
	toPulls(totals)

	a := newAttribution(b, p.table, columns)
	a.read(text)
	if b.dense != nil {
		a.scaleToVote(p.Vector())
	}
	c.Text = a.opening
	c.Scripts = scriptNames(cmp.Or(a.scripts&^commonScript, commonScript)) // Common only if there is no other
	c.Words, c.Features = a.words.close(totals), a.features.close(totals)
	return c
}
