package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/profile"
)

var trainVerb = verb{
	name:    "train",
	usage:   "-o MODEL [FLAGS] DATA...",
	summary: "learn a model from labelled texts",
	about: `Learns a profile for each label. DATA is files of labelled texts, such as
label<TAB>text, CSV or JSON Lines; folders that hold a folder for each label; or,
with --epochs 0, shards from hdlang count. Settings that are left out are
picked from the data. From CoNLL, of token<TAB>tag, it learns a tagger for hdlang tag.
With --translit, from roman<TAB>native pairs, it learns a model for hdlang translit.`,
	example: `hdlang train -o comments.hdl testdata/comments/train.tsv
hdlang train -o classic.hdl --dense --ngrams 3 --epochs 0 corpus/
hdlang train -o hi.hdl --translit --words testdata/translit/words.tsv testdata/translit/train.tsv`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		output := flags.StringP("output", "o", "", "write the model to `FILE`")
		pairs := flags.Bool("translit", false, "learn a transliterator; --words names one list of native words")
		t := trainingFlags(flags, c)
		t.input = c.labelledFlags(flags)

		return func(paths []string) error {
			if err := t.check(*output, paths); err != nil {
				return err
			}
			if *pairs {
				return t.saveTransliterator(flags, *output, paths)
			}
			if t.corpus(paths).Tagged() {
				return t.saveTagger(*output, paths)
			}
			model, summary, err := t.train(paths, nil)
			if err != nil {
				return err
			}
			if err := model.Save(*output); err != nil {
				return err
			}
			c.say(describe(summary, *output, int64(model.Info().Size)))
			return nil
		}
	},
}

func describe(s profile.Summary, path string, size int64) string {
	text := fmt.Sprintf("learned %s from %s (%s)", plural(s.Labels, "label"), plural(s.Lines, "text"), formatSize(s.Bytes))
	if s.Words > 0 {
		text += " and " + plural(s.Words, "listed word")
	}
	text += fmt.Sprintf("\nwrote %s: %s, %s\n", path, formatSize(size), s.Method)
	return text + describeAccuracy(s.Accuracy, s.HeldOut, "text")
}

func describeAccuracy(accuracy float64, heldOut int, noun string) string {
	if heldOut == 0 {
		return "too few " + noun + "s to hold any out for an estimate of accuracy"
	}
	return fmt.Sprintf("accuracy is about %.1f%%, on %s", 100*accuracy, plural(heldOut, "held-out "+noun))
}
