// Package evaluate measures models on labelled data.
package evaluate

import (
	"bufio"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/cli/corpus"
	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// An Evaluation scores one model, or one for each fold, on a corpus.
type Evaluation struct {
	Data corpus.Corpus
	// Label, if set, makes the threshold table that of this label's probability.
	Label string
	// MinConfidence is the confidence below which the answer is und.
	MinConfidence float64
	// Observe, if set, is told of each text that is scored, by many goroutines at once.
	Observe func(Case)
}

// A Case is a text with its outcome. Text is valid only while it is observed.
type Case struct {
	metrics.Outcome
	Text       string
	Confidence float64 // of the answer
	Model      *profile.Model
}

// Model scores a trained model on all of the data.
func (e Evaluation) Model(m *profile.Model) (metrics.Report, error) {
	tally := metrics.Tally{Target: e.Label}
	if err := e.score(&tally, m, nil); err != nil {
		return metrics.Report{}, err
	}
	report := tally.Report()
	if report.Texts == 0 {
		return report, errors.New("the data holds no labelled text")
	}
	var labels []string
	for _, s := range report.Labels {
		labels = append(labels, s.Label)
	}
	e.noteUnknown(m, labels)
	return report, nil
}

func (e Evaluation) noteUnknown(m *profile.Model, labels []string) {
	unknown := slices.DeleteFunc(labels, func(label string) bool {
		_, err := m.Resolve(label)
		return err == nil || label == profile.Und
	})
	if note := e.Data.Options.Note; len(unknown) > 0 && note != nil {
		note(fmt.Sprintf("the model lacks %d of the data's labels: %.200s", len(unknown), strings.Join(unknown, ", ")))
	}
}

// Train makes a model from those texts of the data that are wanted.
type Train func(wanted func(text string) bool) (*profile.Model, error)

// CrossValidate splits the data into folds and scores each with a model that
// train makes from the texts that it is told are wanted: those of the others.
// A text's fold follows from its hash, so no copy of it is trained on, and the
// data is read again for each fold and never held.
func (e Evaluation) CrossValidate(folds int, train Train) (metrics.Report, error) {
	tally := metrics.Tally{Target: e.Label}
	err := eachFold(folds, train, func(m *profile.Model, wanted func(string) bool) error { return e.score(&tally, m, wanted) })
	return tally.Report(), err
}

func eachFold(folds int, train Train, score func(m *profile.Model, wanted func(string) bool) error) error {
	for fold := range folds {
		m, err := train(func(text string) bool { return foldOf(text, folds) != fold })
		if err == nil {
			err = score(m, func(text string) bool { return foldOf(text, folds) == fold })
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func foldOf(text string, folds int) int {
	h := fnv.New64a()
	h.Write([]byte(strings.TrimSpace(text)))
	// FNV mixes upward only, and a text's last bytes hardly reach the top.
	return int(h.Sum64() * 0x9e3779b97f4a7c15 >> 32 % uint64(folds))
}

func (e Evaluation) score(total *metrics.Tally, m *profile.Model, wanted func(string) bool) error {
	o := e.Data.Options
	o.Labels = record.NewLabels(profile.MaxLabels, o.Note)
	o.Labels.Know(m.Labels()...)
	o.Claim = func(in *bufio.Reader) (bool, error) {
		if record.HasPrefix(in, profile.CountsMagic) {
			return true, errors.New("a shard holds counts, and no texts to score")
		}
		return false, nil
	}
	in, err := record.Open(e.Data.Paths, o)
	if err != nil {
		return err
	}
	var scorers []*scorer
	err = e.Data.Run(in, nil, func() pipeline.Work {
		s := &scorer{Evaluation: e, model: m, tally: metrics.Tally{Target: e.Label}, meanings: map[string][]string{}}
		scorers = append(scorers, s)
		return func(_ []byte, b *record.Block) ([]byte, error) {
			return nil, b.Each(func(r *record.Record) error {
				if b.Source.Format.HasTokens() {
					return b.Source.ErrorAt(0, errors.New("CoNLL has a tag for each token, and cannot be mixed with labelled texts"))
				}
				if wanted == nil || wanted(r.Text) {
					s.add(r)
				}
				return nil
			})
		}
	})
	for _, s := range scorers {
		total.Merge(&s.tally)
	}
	return err
}

// A scorer is one worker's state.
type scorer struct {
	Evaluation
	model    *profile.Model
	tally    metrics.Tally
	meanings map[string][]string // the model's labels that each right label stands for
}

func (s *scorer) add(r *record.Record) {
	result := s.model.Classify(r.Text)
	o := metrics.Outcome{Gold: r.Label, Answer: result.Label, Length: utf8.RuneCountInString(r.Text), Score: result.Confidence}
	if result.Confidence < s.MinConfidence {
		o.Answer = profile.Und
	}
	if o.Answer != o.Gold && slices.Contains(s.meaning(o.Gold), o.Answer) {
		o.Answer = o.Gold
	}
	if s.Label != "" {
		o.Score, _ = s.model.Probability(r.Text, s.Label) // 0 if a fold has no example of it
	}
	s.tally.Add(o)
	if s.Observe != nil {
		s.Observe(Case{o, r.Text, result.Confidence, s.model})
	}
}

// meaning lets zh-Hans be a right answer for zh.
func (s *scorer) meaning(gold string) []string {
	labels, ok := s.meanings[gold]
	if !ok {
		labels, _ = s.model.Resolve(gold) // none if the model lacks it
		s.meanings[gold] = labels
	}
	return labels
}
