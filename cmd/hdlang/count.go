package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/profile"
)

var countVerb = verb{
	name:    "count",
	usage:   "-o SHARD [FLAGS] DATA...",
	summary: "save counts that train can merge, from this machine or many",
	about: `Counts labelled texts, and merges any shards among DATA, into a shard.
hdlang train --epochs 0 takes shards beside raw data and, given the same settings,
makes the same model as one run over all of the texts.`,
	example: `hdlang count -o old.shard corpus/
hdlang train -o model.hdl --epochs 0 old.shard new.tsv`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		output := flags.StringP("output", "o", "", "write the shard to `FILE`")
		t := trainingFlags(flags, c)
		t.input = c.labelledFlags(flags)
		// These have no part in counting, but are taken so that one list of settings serves both verbs.
		later := []string{"dense", "words", "planes", "size", "select", "no-idf", "class-weights"}
		for _, name := range later {
			flags.Lookup(name).Hidden = true
		}

		return func(paths []string) error {
			if t.options.Epochs > 0 {
				return wrongCall(errors.New("counts cannot be refined: leave out --epochs"))
			}
			if t.options.Dense {
				return wrongCall(errors.New("shards are of sparse profiles: leave out --dense"))
			}
			if i := slices.IndexFunc(later, flags.Changed); i >= 0 {
				c.note("--" + later[i] + " is not kept in a shard: give it to hdlang train")
			}
			t.words, t.options.Epochs = "", profile.NoRefinement
			if err := t.check(*output, paths); err != nil {
				return err
			}
			trainer, err := t.feed(paths, nil)
			if err != nil {
				return err
			}
			if err := atomicfile.Write(*output, trainer.WriteCounts); err != nil {
				return err
			}
			c.say("wrote " + *output)
			return nil
		}
	},
}
