package main

import (
	"errors"
	"runtime/debug"
	"sync/atomic"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/corpus"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

// A training is the flags that train, count and eval --folds share.
type training struct {
	*console
	options profile.Options
	words   string
	input   *record.Options

	done, total atomic.Int64 // the trainer's progress
}

// trainingFlags declares the settings of a model. The caller sets input.
func trainingFlags(flags *pflag.FlagSet, c *console) *training {
	t := &training{console: c}
	o := &t.options
	flags.BoolVar(&o.Dense, "dense", false, "use dense profiles, the classic method")
	flags.Var(atLeast(&o.Dim, 1), "dim", "`N` bits in a hypervector")
	flags.Var(orders(&o.NGrams), "ngrams", "the `ORDERS` of character n-grams, as in 2,3 or 1-5")
	flags.Var(value(func(text string) error {
		err := atLeast(&o.Epochs, 0)(text)
		if o.Epochs == 0 {
			o.Epochs = profile.NoRefinement
		}
		return err
	}), "epochs", "`N` passes of refinement; 0 learns from counts alone")
	flags.Uint64Var(&o.Seed, "seed", 0, "the seed `N` of the hypervectors")
	flags.Var(textValue(&o.Fold), "fold", "what `KIND` of character counts: letters, symbols (and emoji too) or ascii")
	flags.Var(textValue(&o.Words), "word-grams", "what `KIND` of whole words to encode: none, single or pairs")
	flags.StringVar(&t.words, "words", "", "mix in the word lists in `DIR`: LABEL.tsv, of word<TAB>count")
	flags.Var(atLeast(&o.Planes, 1), "planes", "`N` binary planes in a sparse profile: 1, 2, 4 or 8")
	flags.Var(byteSize(&o.Size), "size", "cap the model's file at `SIZE`, as in 900kB or 12MB")
	flags.Var(atLeast(&o.Select, 1), "select", "keep the `K` most telling rows, by chi-squared")
	flags.BoolVar(&o.NoIDF, "no-idf", false, "do not weigh rows by inverse document frequency")
	flags.Var(weights(&o.ClassWeights), "class-weights", "give labels more or less say by `WEIGHTS`, as in spam=3")
	return t
}

func (t *training) corpus(paths []string) corpus.Corpus {
	return corpus.Corpus{Paths: paths, Words: t.words, Options: *t.input, Run: t.process}
}

// check refuses a call that cannot end in a file at output.
func (t *training) check(output string, paths []string) error {
	if err := t.checkOutput(output, nil); err != nil {
		return err
	}
	if len(paths) == 0 && t.stdinIsTerminal() {
		return wrongCall(errors.New("name the data to learn from"))
	}
	files, err := t.corpus(paths).Files()
	if err != nil {
		return err
	}
	return t.checkOutput(output, files)
}

func (t *training) trainerOptions() profile.Options {
	o := t.options
	o.Threads = t.threads
	o.Progress = func(done, total int) {
		t.done.Store(int64(done))
		t.total.Store(int64(total))
	}
	return o
}

// showLearning shows the trainer's progress until stop is called.
func (t *training) showLearning() (stop func()) {
	t.total.Store(0)
	return terminal.Progress(t.stderr, "learning", func() (int64, int64) { return t.done.Load(), t.total.Load() })
}

// feed returns a trainer that has read the data; wanted is as for corpus.Corpus.Feed.
func (t *training) feed(paths []string, wanted func(string) bool) (*profile.Trainer, error) {
	// A trainer's heap is large and has few pointers, so collecting often is cheap.
	debug.SetGCPercent(30)
	trainer, err := profile.NewTrainer(t.trainerOptions())
	if err != nil {
		return nil, wrongCall(err)
	}
	return trainer, t.corpus(paths).Feed(trainer, wanted)
}

func (t *training) train(paths []string, wanted func(string) bool) (*profile.Model, profile.Summary, error) {
	trainer, err := t.feed(paths, wanted)
	if err != nil {
		return nil, profile.Summary{}, err
	}
	defer t.showLearning()()
	model, summary, err := trainer.Train()
	if err == nil {
		err = corpus.CheckLabels(model.Labels())
	}
	return model, summary, err
}
