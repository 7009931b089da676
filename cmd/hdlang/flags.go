package main

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli"
	"github.com/hdlang/hdlang/internal/cli/cutoff"
	"github.com/hdlang/hdlang/profile"
)

const maxThreads = 1024

// modelFlags declares the flags that pick a model and its candidates.
func modelFlags(flags *pflag.FlagSet, c *cli.Call) {
	flags.VarP(fileName(&c.Model.Path), "model", "m", "the model's `FILE` (default: the built-in language detector)")
	flags.Var(labelList(&c.Model.Only), "only", "choose among these `LABELS`, as in en,de")
	flags.Var(priors(&c.Model.Flat, &c.Model.Priors), "prior", "make labels more or less likely by `WEIGHTS`, as in en=2,nl=0.5; flat makes all equally likely")
}

func languageFlag(flags *pflag.FlagSet, c *cli.Call) {
	languages, _ := cli.Transliterators()
	flags.StringVar(&c.Model.To, "to", "", "use the built-in transliterator for this language's `CODE`: "+languages)
}

func minConfidenceFlag(flags *pflag.FlagSet, t *cutoff.Thresholds) {
	flags.Var(list(t.Parse), "min-confidence", "give a label only from a confidence of `P`, or from its own, as in 0.5,spam=0.9")
}

// inputFlags declares the flags of every verb that reads records, but for --label-field.
func inputFlags(flags *pflag.FlagSet, c *cli.Call) {
	o := &c.Input
	flags.Var(textValue(&o.Format), "format", "read input as `FORMAT`: lines, tsv, csv, jsonl, fasttext, conll, conllu or xml (default: by extension)")
	flags.Var(textValue(&o.Encoding), "encoding", "the encoding's `NAME`, such as windows-1252, if not UTF-8 or marked UTF-16")
	flags.StringVar(&o.TextField, "text-field", "", "the text's `FIELD`: a column's name or number, a dotted JSON path or an XML element")
	flags.VarPF(optionalBool(&o.Header), "header", "", "a table's first row names its columns, or with =false does not (default: found out)").NoOptDefVal = "true"
	flags.Var(textValue(&o.Unit), "unit", "one text is a `UNIT` of plain text or XML: record or file (default: by layout)")
	flags.BoolVar(&o.Stream, "stream", false, "learn a table's or JSON's layout from its first line, and answer a slow pipe as it comes")
	flags.BoolVar(&o.Lenient, "lenient", false, "go on past invalid bytes and broken records, and count them")
	flags.Var(between(&c.Threads, 1, maxThreads), "threads", "work on `N` threads (default: one for each core)")
}

// labelledFlags is inputFlags for the verbs that read labels.
func labelledFlags(flags *pflag.FlagSet, c *cli.Call) {
	inputFlags(flags, c)
	flags.StringVar(&c.Input.LabelField, "label-field", "", "the label's `FIELD`, named in the same ways as the text's; or columns of 0 and 1, as in a,b or a..d")
	flags.StringVar(&c.Input.LabelSeparator, "label-separator", "", "the `TEXT` between several labels in one cell, or none (default: found out)")
	flags.BoolVar(&c.Input.FolderLabels, "folder-labels", false, "take each label from the file's folder, whatever fields it has")
}

// trainingFlags declares the settings of a model.
func trainingFlags(flags *pflag.FlagSet, c *cli.Call) {
	o := &c.Training
	flags.Var(textValue(&o.Method), "method", "learn by this `METHOD`: "+methodNames()+" (default: by the data)")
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
	flags.StringVar(&c.Words, "words", "", "learn from the word lists in `DIR` too: LABEL.tsv or LABEL/SOURCE.tsv, of word<TAB>count")
	flags.Var(fileName(&c.Languages), "languages", "for word votes, a `FILE` of label<TAB>name<TAB>aliases<TAB>prior")
	flags.Var(atLeast(&o.Planes, 1), "planes", "`N` binary planes in a sparse profile: 1, 2, 4 or 8")
	flags.Var(byteSize(&o.Size), "size", "cap the model's file at `SIZE`, as in 900kB or 12MB")
	flags.Var(atLeast(&o.Select, 1), "select", "keep the `K` most telling rows, by chi-squared")
	flags.BoolVar(&o.NoIDF, "no-idf", false, "do not weigh rows by inverse document frequency")
	flags.Var(weights(&o.ClassWeights), "class-weights", "give labels more or less say by `WEIGHTS`, as in spam=3")
}

func methodNames() string {
	var names []string
	for m := profile.AutoMethod + 1; m.String() != "invalid"; m++ {
		names = append(names, m.String())
	}
	return strings.Join(names, ", ")
}

// transliteratorFlags refuses any flag that was given but is not among those for pairs, or the others named.
func transliteratorFlags(flags *pflag.FlagSet, others ...string) (err error) {
	allowed := slices.Concat(others, []string{"format", "encoding", "lenient", "threads"})
	flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains(allowed, f.Name) {
			err = cli.WrongCall("--" + f.Name + " does not apply to a transliterator")
		}
	})
	return err
}
