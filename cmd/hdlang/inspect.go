package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/corpus"
	"github.com/hdlang/hdlang/internal/cli/evaluate"
	"github.com/hdlang/hdlang/internal/cli/inspect"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

var inspectVerb = verb{
	name:    "inspect",
	usage:   "[-m MODEL] [FLAGS] [DATA...]",
	summary: "show a model's settings, closest profiles and most telling words",
	about: `Prints a model's settings, size and labels, and its closest pairs of profiles.
Given labelled DATA, it adds each label's most telling words.
With --like it lists instead the words of DATA whose hypervectors lie nearest.`,
	example: `hdlang inspect
hdlang inspect -m comments.hdl testdata/comments/train.tsv
hdlang inspect --like noite tweets.txt`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		i := &inspection{console: c, choice: modelFlags(flags), limit: 10}
		flags.StringVar(&i.like, "like", "", "list the words that are nearest to this `WORD`")
		flags.Var(between(&i.limit, 1, 10000), "limit", "list `N` pairs or words (default: 10)")
		flags.BoolVar(&i.asJSON, "json", false, "print JSON")
		i.input = c.labelledFlags(flags)

		return func(paths []string) error {
			for _, path := range paths {
				if strings.HasSuffix(path, ".hdl") {
					return wrongCall(fmt.Errorf("arguments are data: to inspect a model, use -m %s", path))
				}
			}
			// Only a classifier encodes a word as a text.
			load, show := i.choice.load, i.describe
			if flags.Changed("like") {
				load, show = i.choice.loadClassifier, i.search
			} else if len(paths) > 0 {
				load = i.choice.loadClassifier
			}
			model, err := load()
			if err != nil {
				return err
			}
			return show(model, paths)
		}
	},
}

// An inspection is inspect's flags.
type inspection struct {
	*console
	choice *modelChoice
	input  *record.Options
	like   string
	limit  int
	asJSON bool
}

func (i *inspection) describe(model *profile.Model, paths []string) error {
	d := inspect.Describe(model, i.limit)
	if len(paths) > 0 {
		var sample inspect.Sample
		e := evaluate.Evaluation{
			Data:    corpus.Corpus{Paths: paths, Options: *i.input, Run: i.process},
			Observe: func(c evaluate.Case) { sample.Add(c.Gold, c.Text) },
		}
		if _, err := e.Model(model); err != nil {
			return err
		}
		d.Telling = sample.Telling(model, i.limit)
	}
	if i.asJSON {
		return i.printJSON(json.MarshalIndent(d, "", "  "))
	}
	return i.print(d.Text(i.choice.name, formatSize))
}

func (i *inspection) search(model *profile.Model, paths []string) error {
	if model.Similarity(i.like, i.like) == 0 {
		return wrongCall(fmt.Errorf("%q has nothing that the model encodes", i.like))
	}
	if len(paths) == 0 && i.stdinIsTerminal() {
		return wrongCall(errors.New("a model keeps no words: name the texts to search"))
	}
	in, err := record.Open(paths, *i.input)
	if err != nil {
		return err
	}
	search := inspect.Search{Model: model, Word: i.like, N: i.limit}
	if err := i.process(in, nil, search.Work); err != nil {
		return err
	}
	if i.asJSON {
		return i.printJSON(json.MarshalIndent(search.Neighbours(), "", "  "))
	}
	return i.print(search.Neighbours().String())
}

// printJSON takes the results of json.MarshalIndent.
func (c *console) printJSON(text []byte, err error) error {
	if err != nil {
		return err
	}
	return c.print(string(text) + "\n")
}
