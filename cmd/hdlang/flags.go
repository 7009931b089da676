package main

import (
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/cli"
	"github.com/hdlang/hdlang/internal/cli/cutoff"
	"github.com/hdlang/hdlang/profile"
)

const maxThreads = 1024

// modelFlags declares the flags that pick a model and its candidates.
func modelFlags(flags *flagSet, c *cli.Call) {
	flags.add("m,model", fileName(&c.Model.Path), "the model's `FILE` (default: the built-in language detector)")
	flags.add("only", labelList(&c.Model.Only), "choose among these `LABELS`, as in en,de")
	flags.add("prior", priors(&c.Model.Flat, &c.Model.Priors), "make labels more or less likely by `WEIGHTS`, as in en=2,nl=0.5; flat makes all equally likely")
}

func languageFlag(flags *flagSet, c *cli.Call) {
	languages, _ := cli.Transliterators()
	flags.add("to", anyText(&c.Model.To), "use the built-in transliterator for this language's `CODE`: "+languages)
}

func minConfidenceFlag(flags *flagSet, t *cutoff.Thresholds) {
	flags.add("min-confidence", list(t.Parse), "give a label only from a confidence of `P`, or from its own, as in 0.5,spam=0.9")
}

// inputFlags declares the flags of every verb that reads records, but for --label-field.
func inputFlags(flags *flagSet, c *cli.Call) {
	o := &c.Input
	flags.add("format", textValue(&o.Format), "read input as `FORMAT`: lines, tsv, csv, jsonl, fasttext, conll, conllu or xml (default: by extension)")
	flags.add("encoding", textValue(&o.Encoding), "the encoding's `NAME`, such as windows-1252, if not UTF-8 or marked UTF-16")
	flags.add("text-field", anyText(&o.TextField), "the text's `FIELD`: a column's name or number, a dotted JSON path or an XML element")
	flags.add("header", optionalBool(&o.Header), "a table's first row names its columns, or with =false does not (default: found out)")
	flags.add("unit", textValue(&o.Unit), "one text is a `UNIT` of plain text or XML: record or file (default: by layout)")
	flags.add("stream", boolean(&o.Stream), "learn a table's or JSON's layout from its first line, and answer a slow pipe as it comes")
	flags.add("lenient", boolean(&o.Lenient), "go on past invalid bytes and broken records, and count them")
	flags.add("threads", between(&c.Threads, 1, maxThreads), "work on `N` threads (default: one for each core)")
}

// labelledFlags is inputFlags for the verbs that read labels.
func labelledFlags(flags *flagSet, c *cli.Call) {
	inputFlags(flags, c)
	flags.add("label-field", anyText(&c.Input.LabelField), "the label's `FIELD`, named in the same ways as the text's; or columns of 0 and 1, as in a,b or a..d")
	flags.add("label-separator", anyText(&c.Input.LabelSeparator), "the `TEXT` between several labels in one cell, or none (default: found out)")
	flags.add("folder-labels", boolean(&c.Input.FolderLabels), "take each label from the file's folder, whatever fields it has")
}

// trainingFlags declares the settings of a model.
func trainingFlags(flags *flagSet, c *cli.Call) {
	o := &c.Training
	flags.add("method", textValue(&o.Method), "learn by this `METHOD`: "+methodNames()+" (default: by the data)")
	flags.add("dense", boolean(&o.Dense), "use dense profiles, the classic method")
	flags.add("dim", atLeast(&o.Dim, 1), "`N` bits in a hypervector")
	flags.add("ngrams", orders(&o.NGrams), "the `ORDERS` of character n-grams, as in 2,3 or 1-5")
	flags.add("epochs", epochs(&o.Epochs), "`N` passes of refinement; 0 learns from counts alone")
	flags.add("seed", seed(&o.Seed), "the seed `N` of the hypervectors")
	flags.add("fold", textValue(&o.Fold), "what `KIND` of character counts: letters, symbols (and emoji too) or ascii")
	flags.add("word-grams", textValue(&o.Words), "what `KIND` of whole words to encode: none, single or pairs")
	flags.add("words", anyText(&c.Words), "learn from the word lists in `DIR` too: LABEL.tsv or LABEL/SOURCE.tsv, of word<TAB>count")
	flags.add("languages", fileName(&c.Languages), "for word votes, a `FILE` of label<TAB>name<TAB>aliases<TAB>prior")
	flags.add("planes", atLeast(&o.Planes, 1), "`N` binary planes in a sparse profile: 1, 2, 4 or 8")
	flags.add("size", byteSize(&o.Size), "cap the model's file at `SIZE`, as in 900kB or 12MB")
	flags.add("select", atLeast(&o.Select, 1), "keep the `K` most telling rows, by chi-squared")
	flags.add("no-idf", boolean(&o.NoIDF), "do not weigh rows by inverse document frequency")
	flags.add("class-weights", weights(&o.ClassWeights), "give labels more or less say by `WEIGHTS`, as in spam=3")
}

func methodNames() string {
	var names []string
	for m := profile.AutoMethod + 1; m.String() != "invalid"; m++ {
		names = append(names, m.String())
	}
	return strings.Join(names, ", ")
}

// transliteratorFlags refuses any flag that was given but is not among those for pairs, or the others named.
func transliteratorFlags(flags *flagSet, others ...string) error {
	allowed := slices.Concat(others, []string{"format", "encoding", "lenient", "threads"})
	for _, o := range flags.options {
		if o.given && !slices.Contains(allowed, o.name) {
			return cli.WrongCall("--" + o.name + " does not apply to a transliterator")
		}
	}
	return nil
}
