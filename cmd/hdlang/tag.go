package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/tagged"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

var tagVerb = verb{
	name:    "tag",
	usage:   "[-m MODEL] [FLAGS] [FILE...]",
	summary: "give each word of a text its language, or its tag under a trained model",
	about: `Splits each record into tokens and prints token<TAB>tag, with a blank line after
the record. CoNLL keeps its own tokens. A JSON object gets its tokens, its spans and
each language's share added, and a terminal shows the spans in colour.`,
	example: `echo 'kal meeting hai, please time pe aana' | hdlang tag --only hi-Latn,en
hdlang tag --as jsonl chat.txt
hdlang tag -m tagger.hdl testdata/tagged/test.conll`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		p := &tagged.Printer{Terminal: terminal.Is(c.stdout), Plain: os.Getenv("NO_COLOR") != ""}
		choice := modelFlags(flags)
		flags.Var(textValue(&p.Form), "as", "print in this `FORM`: conll, jsonl or colour (default: by input and output)")
		spell := flags.Bool("translit", false, "add the native spelling of each word that is tagged hi-Latn or kn-Latn")
		input := c.inputFlags(flags)

		return func(paths []string) error {
			model, err := choice.loadTagger()
			if err != nil {
				return err
			}
			if p.Tagger, err = tag.New(model); err != nil {
				return fmt.Errorf("%s: %w", choice.path, err)
			}
			if *spell {
				if p.Transliterators, err = transliteratorsByTag(model); err != nil {
					return err
				}
			}
			input.Adds = tagged.Fields
			in, err := c.open(paths, *input)
			if err != nil {
				return err
			}
			p.SeveralFiles = len(in.Files()) > 1
			return c.process(in, terminal.Unguarded(c.stdout), p.Work)
		}
	},
}

// loadTagger is load for the verbs that give each token a tag.
func (m *modelChoice) loadTagger() (*profile.Model, error) {
	model, err := m.load()
	if err != nil {
		return nil, err
	}
	if kind, _ := model.Attachment(); kind != "" && kind != tag.Kind {
		return nil, wrongCall(fmt.Errorf("%s is a model of the kind %q, and does not tag words", m.path, kind))
	}
	return model, nil
}

// trainTagger is train for CoNLL.
func (t *training) trainTagger(paths []string, wanted func(string) bool) (*profile.Model, tag.Summary, error) {
	trainer, err := tag.NewTrainer(t.trainerOptions())
	if t.words != "" {
		err = errors.New("--words is for labelled texts, and cannot go with CoNLL")
	}
	if err != nil {
		return nil, tag.Summary{}, wrongCall(err)
	}
	add := func(r *record.Record) error {
		if wanted != nil && !wanted(r.Text) {
			return nil
		}
		return trainer.Add(r.Tokens, r.Tags)
	}
	labels := record.NewLabels(tag.MaxTags, t.note)
	if err := t.corpus(paths).Sentences(labels, func() func(*record.Record) error { return add }); err != nil {
		return nil, tag.Summary{}, err
	}
	defer t.showLearning()()
	model, summary, err := trainer.Train()
	if err == nil && summary.Tags == 1 {
		err = fmt.Errorf("every token has the tag %q, and a tagger needs two: check that --label-field names the right column", model.Labels()[0])
	}
	return model, summary, err
}

// saveTagger is the verb train, for CoNLL.
func (t *training) saveTagger(output string, paths []string) error {
	model, s, err := t.trainTagger(paths, nil)
	if err == nil {
		err = model.Save(output)
	}
	if err != nil {
		return err
	}
	t.say(fmt.Sprintf("learned %s from %s in %s\nwrote %s: %s, a tagger\n%s", plural(s.Tags, "tag"), plural(s.Tokens, "token"),
		plural(s.Sentences, "sentence"), output, formatSize(int64(model.Info().Size)), describeAccuracy(s.Accuracy, s.HeldOut, "token")))
	return nil
}

// scoreTags is the verb eval, for CoNLL.
func (e *evaluation) scoreTags() (fmt.Stringer, error) {
	if e.Label != "" || e.MinConfidence > 0 {
		return nil, wrongCall(errors.New("--label and --min-confidence are for labelled texts, and cannot go with CoNLL"))
	}
	if e.folds > 0 {
		return e.CrossValidateTagger(e.folds, func(wanted func(string) bool) (*profile.Model, error) {
			model, _, err := e.training.trainTagger(e.Data.Paths, wanted)
			if err != nil {
				return nil, err
			}
			return e.choice.narrow(model)
		})
	}
	model, err := e.choice.loadTagger()
	if err != nil {
		return nil, err
	}
	return e.Tagger(model)
}
