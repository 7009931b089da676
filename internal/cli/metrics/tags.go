package metrics

import (
	"fmt"
	"strings"
)

// A TagTally counts tagged sentences. The zero value is ready.
type TagTally struct {
	tokens           Tally
	sentences, whole int
}

// Add counts a sentence, given each token's right tag and its answer.
func (t *TagTally) Add(gold, answers []string) {
	whole := 1
	for i, tag := range gold {
		if t.tokens.Add(Outcome{Gold: tag, Answer: answers[i]}); tag != answers[i] {
			whole = 0
		}
	}
	t.sentences, t.whole = t.sentences+1, t.whole+whole
}

// Merge adds the sentences of other.
func (t *TagTally) Merge(other *TagTally) {
	t.tokens.Merge(&other.tokens)
	t.sentences, t.whole = t.sentences+other.sentences, t.whole+other.whole
}

// A TagReport holds the scores of a TagTally. They are those of a Report, by token.
type TagReport struct {
	Tokens    int     `json:"tokens"`
	Accuracy  float64 `json:"accuracy"`
	Sentences int     `json:"sentences"`
	// SentenceAccuracy is the fraction of sentences that are wholly right.
	SentenceAccuracy float64                   `json:"sentence_accuracy"`
	MacroF1          float64                   `json:"macro_f1"`
	WeightedF1       float64                   `json:"weighted_f1"`
	Tags             []TagScore                `json:"tags"`
	Confusion        map[string]map[string]int `json:"confusion"`
}

// A TagScore is a LabelScore, by token.
type TagScore struct {
	Label     string  `json:"tag"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Texts     int     `json:"tokens"`
}

// Report works out the scores.
func (t *TagTally) Report() TagReport {
	r := t.tokens.Report()
	report := TagReport{
		Tokens: r.Texts, Accuracy: r.Accuracy, MacroF1: r.MacroF1, WeightedF1: r.WeightedF1, Confusion: r.Confusion,
		Sentences: t.sentences, SentenceAccuracy: float64(t.whole) / float64(max(t.sentences, 1)),
	}
	for _, s := range r.Labels {
		report.Tags = append(report.Tags, TagScore(s))
	}
	return report
}

// String returns the report as tables, with scores in per cent.
func (r TagReport) String() string {
	byToken := Report{Confusion: r.Confusion}
	for _, s := range r.Tags {
		byToken.Labels = append(byToken.Labels, LabelScore(s))
	}
	return strings.Join([]string{
		fmt.Sprintf("tokens        %d\naccuracy      %.2f%%\nmacro F1      %.2f%%\nweighted F1   %.2f%%\nsentences     %d\nwholly right  %.2f%%\n",
			r.Tokens, 100*r.Accuracy, 100*r.MacroF1, 100*r.WeightedF1, r.Sentences, 100*r.SentenceAccuracy),
		byToken.labelTable("tag", "tokens"), byToken.confusionTable("tag", "tokens"),
	}, "\n")
}
