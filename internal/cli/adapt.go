package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

// Adapt teaches the model the examples, if there are any, and saves it. If only
// is not nil, it keeps just those labels and the examples'.
func (c *Call) Adapt(only []string) error {
	if err := c.checkOutput(c.Output, modelFile); err != nil {
		return err
	}
	model, err := c.Model.classifier()
	if err != nil {
		return err
	}
	if model.Info().Remembered == 0 {
		return WrongCall(c.Model.Path + " is not a model of word votes, so it cannot be adapted: train it again on its data and the changes, or with --method votes")
	}
	var report []string
	if len(c.Args) > 0 || only == nil {
		examples, err := c.examples(model)
		if err != nil {
			return err
		}
		var additions []profile.Addition
		if model, additions, err = model.Adapt(examples); err != nil {
			return err
		}
		report = describeAdapting(len(examples), additions)
		c.noteMissed(model, examples)
		for _, e := range examples {
			if only != nil && e.Label != profile.Und && !slices.Contains(only, e.Label) {
				only = append(only, e.Label)
			}
		}
	}
	if only != nil {
		if model, err = model.Subset(only...); err != nil {
			return blameCall(err)
		}
		report = append(report, "labels: "+listLabels(model.Labels()))
	}
	// The new model shares the old one's memory, so that must stay as it was until all is written.
	write := func(w io.Writer) error {
		return c.Model.file.Guard(func() error {
			_, err := model.WriteTo(w)
			return err
		})
	}
	if err := c.write(c.Output, modelFile, func() error { return atomicfile.Write(c.Output, write) }); err != nil {
		return err
	}
	size := terminal.Size(int64(model.Info().Size))
	c.Say(strings.Join(append(report, fmt.Sprintf("wrote %s: %s, %s", c.Output, size, terminal.Plural(len(model.Labels()), "label"))), "\n"))
	return nil
}

// examples reads the labelled texts.
func (c *Call) examples(model *profile.Model) (examples []profile.Example, _ error) {
	if err := c.needArgs("name the examples to learn from, or the labels to keep with --only"); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	bytes, labels := 0, c.labelsOf(model)
	err := c.texts(labels, refuseShard, func(source *record.Source, records []record.Record) error {
		mu.Lock()
		defer mu.Unlock()
		for _, r := range records {
			bytes += len(r.Text)
			switch {
			case len(r.Labels()) != 1:
				return source.ErrorAt(r.Line, errors.New("an example needs exactly one label"))
			case bytes > profile.MaxExampleBytes:
				return fmt.Errorf("the examples are over the limit of %d MB: use hdlang train for so much text", profile.MaxExampleBytes>>20)
			case strings.TrimSpace(r.Text) != "":
				examples = append(examples, profile.Example{Label: strings.Clone(r.Labels()[0]), Text: strings.Clone(r.Text)})
			}
		}
		return nil
	})
	return examples, cmp.Or(err, labels.Check(len(examples)))
}

// noteMissed names an example that the adapted model still gets wrong.
func (c *Call) noteMissed(model *profile.Model, examples []profile.Example) {
	var missed []string
	for _, e := range examples {
		if model.Classify(e.Text).Label != e.Label {
			missed = append(missed, e.Text)
		}
	}
	if missed != nil {
		c.Note(fmt.Sprintf("examples that do not get their label: %d, such as %.60q; a text needs words, and only one label", len(missed), slices.Min(missed)))
	}
}

func describeAdapting(examples int, additions []profile.Addition) (lines []string) {
	for _, a := range additions {
		examples -= a.Examples
		line := fmt.Sprintf("added %s from %s: %s", a.Label, terminal.Plural(a.Examples, "text"), estimate("accuracy", a.Accuracy, a.HeldOut, "text"))
		if len(a.Confused) > 0 {
			line += "; most confused with " + strings.Join(a.Confused, ", ")
		}
		lines = append(lines, line)
	}
	if examples > 0 {
		lines = append(lines, "learned "+terminal.Plural(examples, "correction"))
	}
	return lines
}
