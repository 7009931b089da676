// Package metrics scores answers against the right labels. Every score is a
// fraction from 0 to 1, and is 0 where it would divide by zero.
package metrics

import (
	"maps"
	"slices"
)

var (
	// lengthStarts are the shortest texts, in characters, of each band of lengths.
	lengthStarts = [...]int{0, 10, 20, 40, 80, 160, 320, 640}
	thresholds   = [...]float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99}
)

// An Outcome is one answer.
type Outcome struct {
	Gold, Answer string
	Length       int     // of the text, in characters
	Score        float64 // the answer's confidence, or the probability of Tally.Target
}

type count struct{ all, hits int }

func (c *count) add(other count) { c.all, c.hits = c.all+other.all, c.hits+other.hits }

func one(hit bool) count {
	if hit {
		return count{1, 1}
	}
	return count{1, 0}
}

// A Tally counts outcomes, in memory that does not grow with their number. The zero value is ready.
type Tally struct {
	// Target, if set, makes the threshold table that of finding this one label.
	Target string

	pairs    map[[2]string]int
	byLength [len(lengthStarts)]count
	byScore  [len(thresholds)]count
}

// Add counts an outcome, and keeps its labels.
func (t *Tally) Add(o Outcome) {
	if t.pairs == nil {
		t.pairs = map[[2]string]int{}
	}
	t.pairs[[2]string{o.Gold, o.Answer}]++
	hit := o.Gold == o.Answer
	t.byLength[band(lengthStarts[:], o.Length)].add(one(hit))
	if t.Target != "" {
		hit = o.Gold == t.Target
	}
	t.byScore[band(thresholds[:], o.Score)].add(one(hit))
}

func band[T int | float64](starts []T, value T) int {
	i := len(starts) - 1
	for i > 0 && value < starts[i] {
		i--
	}
	return i
}

// Merge adds the outcomes of other.
func (t *Tally) Merge(other *Tally) {
	if t.pairs == nil {
		t.pairs = map[[2]string]int{}
	}
	for pair, n := range other.pairs {
		t.pairs[pair] += n
	}
	for i, c := range other.byLength {
		t.byLength[i].add(c)
	}
	for i, c := range other.byScore {
		t.byScore[i].add(c)
	}
}

// A Report holds the scores of a Tally.
type Report struct {
	Texts    int     `json:"texts"`
	Accuracy float64 `json:"accuracy"`
	// MacroF1 and WeightedF1 are means over the labels that some text has.
	MacroF1    float64      `json:"macro_f1"`
	WeightedF1 float64      `json:"weighted_f1"`
	Labels     []LabelScore `json:"labels"`
	// Confusion[gold][answer] counts texts, and leaves out zeros.
	Confusion   map[string]map[string]int `json:"confusion"`
	ByLength    []LengthScore             `json:"by_length"`
	Target      string                    `json:"threshold_label,omitempty"`
	ByThreshold []ThresholdScore          `json:"by_threshold"`
}

// A LabelScore is for a label that some text has or was given.
type LabelScore struct {
	Label     string  `json:"label"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Texts     int     `json:"texts"`
}

// A LengthScore is for texts of From to To characters; a To of 0 has no end.
type LengthScore struct {
	From     int     `json:"from"`
	To       int     `json:"to,omitempty"`
	Accuracy float64 `json:"accuracy"`
	Texts    int     `json:"texts"`
}

// A ThresholdScore is for the texts that score at least Threshold. Recall is
// their right answers over all texts or, with a target, over all of that label.
type ThresholdScore struct {
	Threshold float64 `json:"threshold"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	Texts     int     `json:"texts"`
}

// Report works out the scores. Labels are in sorted order.
func (t *Tally) Report() Report {
	r := Report{Target: t.Target, Confusion: map[string]map[string]int{}}
	answered := map[string]int{}
	for pair, n := range t.pairs {
		gold, answer := pair[0], pair[1]
		if r.Confusion[gold] == nil {
			r.Confusion[gold] = map[string]int{}
		}
		r.Confusion[gold][answer] = n
		answered[gold] += 0
		answered[answer] += n
		r.Texts += n
	}
	right := 0
	for _, label := range slices.Sorted(maps.Keys(answered)) {
		texts, hits := 0, r.Confusion[label][label]
		for _, n := range r.Confusion[label] {
			texts += n
		}
		f1 := ratio(2*hits, texts+answered[label])
		r.Labels = append(r.Labels, LabelScore{label, ratio(hits, answered[label]), ratio(hits, texts), f1, texts})
		r.MacroF1 += f1 / float64(len(r.Confusion))
		r.WeightedF1 += f1 * ratio(texts, r.Texts)
		right += hits
	}
	r.Accuracy = ratio(right, r.Texts)
	r.ByLength, r.ByThreshold = t.lengthScores(), t.thresholdScores()
	return r
}

func (t *Tally) lengthScores() (scores []LengthScore) {
	for i, c := range t.byLength {
		s := LengthScore{From: lengthStarts[i], Accuracy: ratio(c.hits, c.all), Texts: c.all}
		if i+1 < len(lengthStarts) {
			s.To = lengthStarts[i+1] - 1
		}
		if c.all > 0 {
			scores = append(scores, s)
		}
	}
	return scores
}

func (t *Tally) thresholdScores() []ThresholdScore {
	above := t.byScore
	for i := len(above) - 2; i >= 0; i-- {
		above[i].add(above[i+1])
	}
	wanted := above[0].all
	if t.Target != "" {
		wanted = above[0].hits
	}
	scores := make([]ThresholdScore, len(above))
	for i, c := range above {
		scores[i] = ThresholdScore{thresholds[i], ratio(c.hits, c.all), ratio(c.hits, wanted), c.all}
	}
	return scores
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
