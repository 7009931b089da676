package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/evaluate"
	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

var evalVerb = verb{
	name:    "eval",
	usage:   "[-m MODEL | --to CODE | --folds K] [FLAGS] DATA...",
	summary: "score a model on labelled texts, or cross-validate",
	about: `Prints accuracy, each label's precision, recall and F1, a confusion matrix,
accuracy by the text's length, and precision and recall by threshold.
On CoNLL it scores tokens, and counts the sentences that are wholly right.
With a transliterator it scores the spellings of roman<TAB>native pairs.
With --folds it trains its own models, and takes the settings of hdlang train.`,
	example: `hdlang eval -m comments.hdl --html report.html testdata/comments/test.tsv
hdlang eval --folds 5 --label offensive --json moderated.csv`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		e := &evaluation{flags: flags, choice: modelFlags(flags), settings: pflag.NewFlagSet("", pflag.ContinueOnError)}
		e.spelling.languageFlag(flags)
		flags.Var(atLeast(&e.folds, 2), "folds", "cross-validate on `K` folds of the data")
		flags.StringVar(&e.Label, "label", "", "make the threshold table that of this `LABEL`'s probability")
		flags.Var(probability(&e.MinConfidence), "min-confidence", "answer und where the confidence is below `P`")
		asJSON := flags.Bool("json", false, "print the scores as JSON, from 0 to 1")
		page := flags.String("html", "", "also write a web page of scores, charts and mistakes to `FILE`")
		e.settings.SortFlags = false
		e.training = trainingFlags(e.settings, c)
		e.training.input = c.labelledFlags(flags)
		flags.AddFlagSet(e.settings)

		return func(paths []string) error {
			if len(paths) == 0 && c.stdinIsTerminal() {
				return wrongCall(errors.New("name the data to score"))
			}
			e.Data = e.training.corpus(paths)
			score := e.score
			if flags.Changed("html") {
				score = func() (fmt.Stringer, error) { return e.scoreToPage(*page) }
			}
			report, err := score()
			if err != nil {
				return err
			}
			if !*asJSON {
				return c.print(report.String())
			}
			return c.printJSON(json.MarshalIndent(report, "", "  "))
		}
	},
}

// An evaluation is eval's flags.
type evaluation struct {
	evaluate.Evaluation
	flags    *pflag.FlagSet
	choice   *modelChoice
	spelling transliteratorChoice
	folds    int
	training *training
	settings *pflag.FlagSet // those of training
}

func (e *evaluation) score() (fmt.Stringer, error) {
	if e.spelling.path = e.choice.path; e.spelling.chosen() {
		return e.scoreSpellings()
	}
	check, score := e.checkModel, e.scoreModel
	if e.folds > 0 {
		check, score = e.checkFolds, e.crossValidate
	}
	if err := check(); err != nil {
		return nil, err
	}
	if e.Data.Tagged() {
		return e.scoreTags()
	}
	return score()
}

func (e *evaluation) checkModel() (err error) {
	e.settings.VisitAll(func(f *pflag.Flag) {
		if f.Changed {
			err = fmt.Errorf("--%s is a setting for training, and needs --folds", f.Name)
		}
	})
	return wrongCall(err)
}

func (e *evaluation) scoreModel() (metrics.Report, error) {
	model, err := e.choice.loadClassifier()
	if err == nil && e.Label != "" {
		_, err = model.Probability("", e.Label)
		err = wrongCall(err)
	}
	if err != nil {
		return metrics.Report{}, err
	}
	return e.Model(model)
}

func (e *evaluation) checkFolds() error {
	files, err := e.Data.Files()
	switch {
	case e.choice.path != "":
		err = wrongCall(errors.New("--folds trains its own models, and cannot go with -m"))
	case slices.ContainsFunc(files, func(f record.File) bool { return !f.Regular() }):
		err = wrongCall(errors.New("--folds reads the data several times: give it files, not a pipe"))
	}
	return err
}

func (e *evaluation) crossValidate() (metrics.Report, error) {
	report, err := e.CrossValidate(e.folds, func(wanted func(string) bool) (*profile.Model, error) {
		model, _, err := e.training.train(e.Data.Paths, wanted)
		if err != nil {
			return nil, err
		}
		return e.choice.narrow(model)
	})
	if err == nil && e.Label != "" && report.Confusion[e.Label] == nil {
		err = wrongCall(fmt.Errorf("no text has the label %q", e.Label))
	}
	return report, err
}
