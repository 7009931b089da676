package main

import (
	"strings"

	"github.com/hdlang/hdlang/internal/cli"
	"github.com/hdlang/hdlang/internal/cli/printer"
)

var classifyVerb = verb{
	name:    "classify",
	usage:   "[-m MODEL] [FLAGS] [FILE...]",
	summary: "give each text its language, or its label under a trained model",
	about: `Prints one answer for each record of the files or of standard input, in order.
A line of text gets label<TAB>confidence, a table gets two more columns, a JSON
object two more fields, and each document in a folder file<TAB>label.
A model of several labels a text gives each text its set, as labels and confidences.`,
	example: `echo 'Où est la gare ?' | hdlang classify --top 3
hdlang classify --keep en,de --min-confidence 0.8 crawl.jsonl.gz
hdlang classify -m moderation.hdl --label offensive comments.csv`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		var p printer.Labels
		modelFlags(flags, c)
		flags.add("top", atLeast(&p.Top, 1), "give the `K` nearest labels")
		flags.add("shares", boolean(&p.Shares), "give each language's share of a text, in place of the confidence")
		minConfidenceFlag(flags, &p.MinConfidence)
		flags.add("label", anyText(&p.Label), "give the probability of this `LABEL`, not the nearest label")
		flags.add("keep", labelList(&p.Keep), "pass on only the records that get one of these `LABELS`")
		inputFlags(flags, c)
		flags.add("label-field", anyText(&p.Field), "the `NAME` of the added column or field, which in JSON may be a dotted path (default: label)")
		flags.add("confidence-field", anyText(&p.ConfidenceField), "likewise, the `NAME` of the confidence's (default: confidence)")
		return func() error {
			if p.Label != "" && p.Top > 1 {
				return cli.WrongCall("--label gives one label, and cannot go with --top")
			}
			if p.Shares && (flags.given("top") || flags.given("label") || flags.given("min-confidence")) {
				return cli.WrongCall("--shares gives no confidence, and cannot go with --top, --label or --min-confidence")
			}
			if fields := p.Fields(); strings.HasPrefix(fields[0]+".", fields[1]+".") || strings.HasPrefix(fields[1]+".", fields[0]+".") {
				return cli.WrongCall("the label and its confidence need a field each: check --label-field and --confidence-field")
			}
			return c.Classify(&p)
		}
	},
}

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
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		var form printer.Form
		_, romanised := cli.Transliterators()
		modelFlags(flags, c)
		flags.add("as", textValue(&form), "print in this `FORM`: conll, jsonl or colour (default: by input and output)")
		var spell bool
		flags.add("translit", boolean(&spell), "add the native spelling of each word that is tagged "+romanised)
		inputFlags(flags, c)
		return func() error { return c.Tag(form, spell) }
	},
}

var translitVerb = verb{
	name:    "translit",
	usage:   "(--to CODE | -m MODEL) [FLAGS] [FILE...]",
	summary: "write romanised text in its native script",
	about: `Prints one line for each line, with every word of Latin letters converted. Numbers,
URLs, mentions, hashtags and other scripts stay as they are. A JSON object gets a
field, native. To leave English words alone too, use hdlang tag --translit.`,
	example: `echo 'aaj 10 baje kahin chalte hain' | hdlang translit --to hi
echo 'mane' | hdlang translit --to kn --top 3`,
	setUp: func(flags *flagSet, c *cli.Call) func() error {
		var top int
		languageFlag(flags, c)
		flags.add("m,model", fileName(&c.Model.Path), "the `FILE` of a model from hdlang train --translit")
		flags.add("top", between(&top, 1, 100), "give up to `K` spellings, each with its confidence")
		inputFlags(flags, c)
		return func() error { return c.Translit(top) }
	},
}
