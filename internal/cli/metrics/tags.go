package metrics

import (
	"fmt"
	"strings"
)

// AddSentence counts a sentence's tokens, given each one's right tag and its answer.
func (t *Tally) AddSentence(gold []string, answer func(token int) string) {
	whole := true
	for i, tag := range gold {
		o := Outcome{Gold: tag, Answer: answer(i)}
		t.Add(o)
		whole = whole && o.Answer == tag
	}
	t.sentences.add(whole)
}

// A TagReport holds the scores of sentences. They are those of a Report, by token.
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
	byToken          Report
}

// A TagScore is a LabelScore, by token.
type TagScore struct {
	Label     string  `json:"tag"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Texts     int     `json:"tokens"`
}

// TagReport works out the scores of the sentences.
func (t *Tally) TagReport() TagReport {
	r := t.Report()
	report := TagReport{
		Tokens: r.Texts, Accuracy: r.Accuracy, MacroF1: r.MacroF1, WeightedF1: r.WeightedF1, Confusion: r.Confusion,
		Sentences: t.sentences.all, SentenceAccuracy: ratio(t.sentences.hits, t.sentences.all), byToken: r,
	}
	for _, s := range r.Labels {
		report.Tags = append(report.Tags, TagScore(s))
	}
	return report
}

// String returns the report as tables, with scores in per cent.
func (r TagReport) String() string {
	return strings.Join([]string{
		fmt.Sprintf("tokens        %d\naccuracy      %.2f%%\nmacro F1      %.2f%%\nweighted F1   %.2f%%\nsentences     %d\nwholly right  %.2f%%\n",
			r.Tokens, 100*r.Accuracy, 100*r.MacroF1, 100*r.WeightedF1, r.Sentences, 100*r.SentenceAccuracy),
		r.byToken.labelTable("tag", "tokens"), r.byToken.confusionTable("tag", "tokens"),
	}, "\n")
}
