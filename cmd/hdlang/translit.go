package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/internal/cli/native"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/translit"
	"github.com/hdlang/hdlang/translit/hi"
	"github.com/hdlang/hdlang/translit/kn"
)

// transliterators are the built-in ones, by language.
var transliterators = map[string]func() *translit.Transliterator{"hi": hi.Transliterator, "kn": kn.Transliterator}

const (
	romanised = "-Latn"
	maxTop    = 100
)

var translitVerb = verb{
	name:    "translit",
	usage:   "(--to CODE | -m MODEL) [FLAGS] [FILE...]",
	summary: "write romanised text in its native script",
	about: `Prints one line for each line, with every word of Latin letters converted. Numbers,
URLs, mentions, hashtags and other scripts stay as they are. A JSON object gets a
field, native. To leave English words alone too, use hdlang tag --translit.`,
	example: `echo 'aaj 10 baje kahin chalte hain' | hdlang translit --to hi
echo 'mane' | hdlang translit --to kn --top 3`,
	setUp: func(flags *pflag.FlagSet, c *console) func([]string) error {
		p, choice := new(native.Printer), new(transliteratorChoice)
		choice.languageFlag(flags)
		flags.StringVarP(&choice.path, "model", "m", "", "the `FILE` of a model from hdlang train --translit")
		flags.Var(between(&p.Top, 1, maxTop), "top", "give up to `K` spellings, each with its confidence")
		input := c.inputFlags(flags)

		return func(paths []string) (err error) {
			if p.Transliterator, err = choice.load(); err != nil {
				return err
			}
			input.Adds = native.Fields
			in, err := c.open(paths, *input)
			if err != nil {
				return err
			}
			return c.process(in, c.stdout, p.Work)
		}
	},
}

func transliteratorCodes() string {
	return strings.Join(slices.Sorted(maps.Keys(transliterators)), " or ")
}

// A transliteratorChoice is the flags that pick a transliterator.
type transliteratorChoice struct {
	path string
	to   func() *translit.Transliterator
}

// languageFlag declares --to.
func (m *transliteratorChoice) languageFlag(flags *pflag.FlagSet) {
	flags.Var(value(func(code string) error {
		if m.to = transliterators[strings.ToLower(code)]; m.to == nil {
			return errors.New("want " + transliteratorCodes() + ", or for another language -m and a model from hdlang train --translit")
		}
		return nil
	}), "to", "use the built-in transliterator for this language's `CODE`: "+transliteratorCodes())
}

// chosen reports whether the flags pick a transliterator. If the model cannot be
// read, loading it as anything else will say why. A pipe is left for that too.
func (m *transliteratorChoice) chosen() bool {
	if info, err := os.Stat(m.path); m.to != nil || err != nil || !info.Mode().IsRegular() {
		return m.to != nil
	}
	model, err := profile.Load(m.path)
	return err == nil && isTransliterator(model)
}

func isTransliterator(model *profile.Model) bool {
	kind, _ := model.Attachment()
	return kind == translit.Kind
}

func (m *transliteratorChoice) load() (*translit.Transliterator, error) {
	if (m.to == nil) == (m.path == "") {
		return nil, wrongCall(errors.New("give either --to, with " + transliteratorCodes() + ", or -m"))
	}
	if m.to != nil {
		return m.to(), nil
	}
	model, err := profile.Load(m.path)
	if err != nil {
		return nil, err
	}
	if !isTransliterator(model) {
		return nil, wrongCall(fmt.Errorf("%s is not a transliterator: make one with hdlang train --translit", m.path))
	}
	t, err := translit.New(model)
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", m.path, err)
	}
	return t, nil
}

// transliteratorsByTag is for tag --translit.
func transliteratorsByTag(model *profile.Model) (map[string]func() *translit.Transliterator, error) {
	byTag := map[string]func() *translit.Transliterator{}
	for code, open := range transliterators {
		if slices.Contains(model.Labels(), code+romanised) {
			byTag[code+romanised] = open
		}
	}
	if len(byTag) == 0 {
		return nil, wrongCall(errors.New("--translit needs a model that has the tag " + strings.ReplaceAll(transliteratorCodes(), " or", romanised+" or") + romanised))
	}
	return byTag, nil
}

// onlyFlags refuses any flag that was given but is not among those for pairs, or the others named.
func onlyFlags(flags *pflag.FlagSet, others ...string) (err error) {
	allowed := slices.Concat(others, []string{"format", "encoding", "lenient", "threads"})
	flags.Visit(func(f *pflag.Flag) {
		if !slices.Contains(allowed, f.Name) {
			err = fmt.Errorf("--%s does not apply to a transliterator", f.Name)
		}
	})
	return wrongCall(err)
}

// saveTransliterator is the verb train, with --translit.
func (t *training) saveTransliterator(flags *pflag.FlagSet, output string, paths []string) error {
	if err := onlyFlags(flags, "output", "translit", "words", "size", "planes", "epochs", "seed"); err != nil {
		return err
	}
	o := t.trainerOptions()
	trainer, err := translit.NewTrainer(translit.Options{
		Size: o.Size, Planes: o.Planes, Epochs: o.Epochs, Seed: o.Seed, Threads: o.Threads, Progress: o.Progress,
	})
	if err != nil {
		return wrongCall(err)
	}
	if err := t.corpus(paths).Pairs(trainer.Add); err != nil {
		return err
	}
	if err := t.corpus(paths).OneWordList(trainer.AddWord); err != nil {
		return err
	}
	stop := t.showLearning()
	result, s, err := trainer.Train()
	if stop(); err == nil {
		err = result.Model().Save(output)
	}
	if err != nil {
		return err
	}
	t.say(fmt.Sprintf("learned from %s and %s\nwrote %s: %s, a transliterator", plural(s.Pairs, "pair"),
		plural(s.Listed, "listed word"), output, formatSize(int64(result.Model().Info().Size))))
	if s.Skipped > 0 {
		t.say(fmt.Sprintf("left out %s with no likely match of letters", plural(s.Skipped, "pair")))
	}
	return nil
}

// scoreSpellings is the verb eval, for a transliterator.
func (e *evaluation) scoreSpellings() (fmt.Stringer, error) {
	if err := onlyFlags(e.flags, "model", "to", "json"); err != nil {
		return nil, err
	}
	t, err := e.spelling.load()
	if err != nil {
		return nil, err
	}
	return e.Transliterator(t)
}
