package main

import (
	"errors"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/answer"
)

var classifyVerb = verb{
	name:    "classify",
	usage:   "[-m MODEL] [FLAGS] [FILE...]",
	summary: "give each text its language, or its label under a trained model",
	about: `Prints one answer for each record of the files or of standard input, in order.
A line of text gets label<TAB>confidence, a table gets two more columns, a JSON
object two more fields, and each document in a folder file<TAB>label.`,
	example: `echo 'Où est la gare ?' | hdlang classify --top 3
hdlang classify --keep en,de --min-confidence 0.8 crawl.jsonl.gz
hdlang classify -m moderation.hdl --label offensive comments.csv`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		var o answer.Options
		choice := modelFlags(flags)
		flags.Var(atLeast(&o.Top, 1), "top", "give the `K` nearest labels")
		flags.Var(probability(&o.MinConfidence), "min-confidence", "answer und where the confidence is below `P`")
		flags.StringVar(&o.Label, "label", "", "give the probability of this `LABEL`, not the nearest label")
		flags.Var(labelList(&o.Keep), "keep", "pass on only the records that get one of these `LABELS`")
		input := c.inputFlags(flags)
		flags.StringVar(&o.Field, "label-field", "", "the `NAME` of the added column or field (default: label)")

		return func(paths []string) error {
			if o.Label != "" && o.Top > 1 {
				return wrongCall(errors.New("--label gives one label, and cannot go with --top"))
			}
			model, err := choice.loadClassifier()
			if err != nil {
				return err
			}
			answerer, err := answer.New(model, o)
			if err != nil {
				return wrongCall(err)
			}
			input.Adds = answerer.Fields()
			in, err := c.open(paths, *input)
			if err != nil {
				return err
			}
			return c.process(in, c.stdout, answerer.Work)
		}
	},
}
