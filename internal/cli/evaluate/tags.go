package evaluate

import (
	"slices"

	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

// Tagger is Model for tagged sentences.
func (e Evaluation) Tagger(m *profile.Model) (metrics.TagReport, error) {
	var tally metrics.TagTally
	if err := e.scoreTags(&tally, m, nil); err != nil {
		return metrics.TagReport{}, err
	}
	report := tally.Report()
	var tags []string
	for _, s := range report.Tags {
		if !slices.Contains(extraTags(m), s.Label) {
			tags = append(tags, s.Label)
		}
	}
	e.noteUnknown(m, tags)
	return report, nil
}

// CrossValidateTagger is CrossValidate for tagged sentences.
func (e Evaluation) CrossValidateTagger(folds int, train Train) (metrics.TagReport, error) {
	var tally metrics.TagTally
	err := eachFold(folds, train, func(m *profile.Model, wanted func(string) bool) error { return e.scoreTags(&tally, m, wanted) })
	return tally.Report(), err
}

// extraTags returns the tags that a tagger gives beside its model's labels.
func extraTags(m *profile.Model) []string {
	if kind, _ := m.Attachment(); kind == tag.Kind {
		return nil
	}
	return []string{tag.Other, profile.Und}
}

func (e Evaluation) scoreTags(total *metrics.TagTally, m *profile.Model, wanted func(string) bool) error {
	tagger, err := tag.New(m)
	if err != nil {
		return err
	}
	labels := record.NewLabels(profile.MaxLabels, e.Data.Options.Note)
	labels.Know(append(extraTags(m), m.Labels()...)...)
	var tallies []*metrics.TagTally
	err = e.Data.Sentences(labels, func() func(*record.Record) error {
		tally, s := new(metrics.TagTally), scorer{model: m, meanings: map[string][]string{}}
		tallies = append(tallies, tally)
		var answers []string
		return func(r *record.Record) error {
			if wanted != nil && !wanted(r.Text) {
				return nil
			}
			answers = answers[:0]
			for i, token := range tagger.TagTokens(r.Tokens).Tokens {
				if token.Tag != r.Tags[i] && slices.Contains(s.meaning(r.Tags[i]), token.Tag) {
					token.Tag = r.Tags[i]
				}
				answers = append(answers, token.Tag)
			}
			tally.Add(r.Tags, answers)
			return nil
		}
	})
	for _, tally := range tallies {
		total.Merge(tally)
	}
	return err
}
