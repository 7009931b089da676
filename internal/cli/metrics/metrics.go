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
	Confidence   float64 // of the answer
	Probability  float64 // of Tally.Target, if there is one
}

// Score returns the answer's confidence and whether it is right or, given a
// target, that label's probability and whether the text has it.
func (o Outcome) Score(target string) (score float64, hit bool) {
	if target != "" {
		return o.Probability, o.Gold == target
	}
	return o.Confidence, o.Gold == o.Answer
}

type count struct{ all, hits int }

func (c *count) add(hit bool) {
	c.all++
	if hit {
		c.hits++
	}
}

// A Tally counts outcomes, in memory that does not grow with their number. The zero value is ready.
type Tally struct {
	// Target, if set, makes the threshold table that of finding this one label.
	Target string

	confusion map[string]map[string]int
	sentences count
	byLength  [len(lengthStarts)]count
	byScore   [len(thresholds)]count
}

// Add counts an outcome, and keeps its labels.
func (t *Tally) Add(o Outcome) {
	if t.confusion == nil {
		t.confusion = map[string]map[string]int{}
	}
	if t.confusion[o.Gold] == nil {
		t.confusion[o.Gold] = map[string]int{}
	}
	t.confusion[o.Gold][o.Answer]++
	t.byLength[band(lengthStarts[:], o.Length)].add(o.Gold == o.Answer)
	score, hit := o.Score(t.Target)
	t.byScore[band(thresholds[:], score)].add(hit)
}

func band[T int | float64](starts []T, value T) int {
	i := len(starts) - 1
	for i > 0 && value < starts[i] {
		i--
	}
	return i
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
	r := Report{Target: t.Target, Confusion: t.confusion}
	answered, totals := map[string]int{}, map[string]int{}
	for gold, answers := range t.confusion {
		answered[gold] += 0
		for answer, n := range answers {
			answered[answer] += n
			totals[gold] += n
			r.Texts += n
		}
	}
	right := 0
	for _, label := range slices.Sorted(maps.Keys(answered)) {
		texts, hits := totals[label], r.Confusion[label][label]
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
		above[i].all += above[i+1].all
		above[i].hits += above[i+1].hits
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

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
