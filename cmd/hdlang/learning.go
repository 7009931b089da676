package main

import (
	"slices"

	"github.com/hdlang/hdlang/internal/cli"
)

var trainVerb = verb{
	name:    "train",
	usage:   "-o MODEL [FLAGS] DATA...",
	summary: "learn a model from labelled texts",
	about: `Learns a profile for each label. DATA is files of labelled texts, such as
label<TAB>text, CSV or JSON Lines; folders that hold a folder for each label; or,
with --epochs 0, shards from hdlang count. Settings that are left out are
picked from the data. A text may have several labels, or none. From CoNLL, of token<TAB>tag,
it learns a tagger for hdlang tag. With --translit, from roman<TAB>native pairs,
it learns a model for hdlang translit.`,
	example: `hdlang train -o comments.hdl testdata/comments/train.tsv
hdlang train -o classic.hdl --dense --ngrams 3 --epochs 0 corpus/
hdlang train -o hi.hdl --translit --words testdata/translit/words.tsv testdata/translit/train.tsv`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		flags.add("o,output", anyText(&c.Output), "write the model to `FILE`")
		var pairs bool
		flags.add("translit", boolean(&pairs), "learn a transliterator; --words names one list of native words")
		trainingFlags(flags, c)
		labelledFlags(flags, c)
		return func() error {
			if !pairs {
				return c.Train()
			}
			if err := transliteratorFlags(flags, "output", "translit", "words", "size", "planes", "epochs", "seed"); err != nil {
				return err
			}
			return c.TrainTransliterator()
		}
	},
}

var adaptVerb = verb{
	name:    "adapt",
	usage:   "-o OUT [-m MODEL] [--only LABELS] [FLAGS] [DATA...]",
	summary: "subset a model of languages, correct it, or add a language to it",
	about: `Makes a new model from the built-in one, or from another model of word votes.
DATA is labelled texts, as for train. Those of a label that the model has are
corrections, and those of any other label add it. --only keeps the labels that it
names and those of DATA, and drops the rest.`,
	example: `hdlang adapt -o nordic.hdl --only da,fi,is,no,sv,en
hdlang adapt -o ours.hdl -m nordic.hdl corrections.tsv`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		var only []string
		flags.add("o,output", anyText(&c.Output), "write the model to `FILE`")
		flags.add("m,model", fileName(&c.Model.Path), "start from the model in `FILE` (default: the built-in language detector)")
		flags.add("only", labelList(&only), "keep these `LABELS`, as in en,de, and drop the rest")
		labelledFlags(flags, c)
		return func() error { return c.Adapt(only) }
	},
}

var countVerb = verb{
	name:    "count",
	usage:   "-o SHARD [FLAGS] DATA...",
	summary: "save counts that train can merge, from this machine or many",
	about: `Counts labelled texts, and merges any shards among DATA, into a shard.
hdlang train --epochs 0 takes shards beside raw data and, given the same settings,
makes the same model as one run over all of the texts.`,
	example: `hdlang count -o old.shard corpus/
hdlang train -o model.hdl --epochs 0 old.shard new.tsv`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		flags.add("o,output", anyText(&c.Output), "write the shard to `FILE`")
		trainingFlags(flags, c)
		labelledFlags(flags, c)
		// These have no part in counting, but are taken so that one list of settings serves both verbs.
		later := []string{"method", "dense", "words", "languages", "planes", "size", "select", "no-idf", "class-weights"}
		for _, o := range flags.options {
			o.hidden = slices.Contains(later, o.name)
		}
		return func() error {
			if c.Training.Epochs > 0 {
				return cli.WrongCall("counts cannot be refined: leave out --epochs")
			}
			if c.Training.Dense {
				return cli.WrongCall("shards are of sparse profiles: leave out --dense")
			}
			if i := slices.IndexFunc(later, flags.given); i >= 0 {
				c.Note("--" + later[i] + " is not kept in a shard: give it to hdlang train")
			}
			return c.Count()
		}
	},
}

var evalVerb = verb{
	name:    "eval",
	usage:   "[-m MODEL | --to CODE | --folds K] [FLAGS] DATA...",
	summary: "score a model on labelled texts, or cross-validate",
	about: `Prints accuracy, each label's precision, recall and F1, a confusion matrix,
accuracy by the text's length, and precision and recall by threshold.
Where a text may have several labels, it gives micro F1 too.
On CoNLL it scores tokens, and counts the sentences that are wholly right.
With a transliterator it scores the spellings of roman<TAB>native pairs.
With --folds it trains its own models, and takes the settings of hdlang train.`,
	example: `hdlang eval -m comments.hdl --html report.html testdata/comments/test.tsv
hdlang eval --folds 5 --label offensive --json moderated.csv`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		e := &cli.Evaluation{Call: c}
		modelFlags(flags, c)
		languageFlag(flags, c)
		flags.add("folds", atLeast(&e.Folds, 2), "cross-validate on `K` folds of the data")
		flags.add("label", anyText(&e.Label), "make the threshold table that of this `LABEL`'s probability")
		minConfidenceFlag(flags, &e.MinConfidence)
		flags.add("precision", proportion(&e.Precision), "also find each label's threshold for a precision of `P`, as in 0.95")
		flags.add("json", boolean(&c.JSON), "print the scores as JSON, from 0 to 1")
		flags.add("html", fileName(&e.Page), "also write a web page of scores, charts and mistakes to `FILE`")
		labelledFlags(flags, c)
		first := len(flags.options)
		trainingFlags(flags, c)
		settings := flags.options[first:]
		return func() error {
			if c.Model.IsTransliterator() {
				if err := transliteratorFlags(flags, "model", "to", "json"); err != nil {
					return err
				}
			}
			for _, o := range settings {
				if o.given && e.Folds == 0 {
					return cli.WrongCall("--" + o.name + " is a setting for training, and needs --folds")
				}
			}
			return e.Run()
		}
	},
}
