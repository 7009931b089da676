package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/explain"
	"github.com/hdlang/hdlang/internal/cli/inspect"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
)

// Explain prints why the arguments, or each record of standard input, got their label.
// It compares top labels, and shows limit words.
func (c *Call) Explain(top, limit int) error {
	model, err := c.Model.classifier()
	if err != nil {
		return err
	}
	p := explain.Printer{Colour: terminal.Is(c.Stdout) && os.Getenv("NO_COLOR") == "", Limit: limit, Name: model.Name}
	show := func(text string) error {
		e := model.Explain(text, top)
		if c.JSON {
			return json.NewEncoder(terminal.Guard(c.Stdout)).Encode(e)
		}
		_, err := fmt.Fprintln(c.Stdout, p.Text(e)) // the printer does its own escaping
		return err
	}
	if text := strings.Join(c.Args, " "); len(c.Args) > 0 && text != "-" {
		if info, err := os.Stat(text); err == nil && info.Mode().IsRegular() {
			c.Note("explaining the name " + text + ": for what the file holds, use < " + text)
		}
		return show(text)
	}
	if err := c.needArgs("give the text to explain"); err != nil {
		return err
	}
	// An explanation is a thousand times its text, so one worker writes each as it comes.
	c.Threads = 1
	return c.read(nil, c.Input, c.Stdout, func() pipeline.Work {
		return func(_ *pipeline.Output, b *record.Block) error {
			return b.Each(func(r *record.Record) error {
				if r.Kind != record.Data {
					return nil
				}
				return show(r.Text)
			})
		}
	})
}

// Inspect describes the model, with limit close pairs and, given data, that many telling words a label.
func (c *Call) Inspect(limit int) error {
	load := c.Model.load
	if len(c.Args) > 0 {
		load = c.Model.classifier // only that encodes a word as a text
	}
	model, err := load()
	if err != nil {
		return err
	}
	d := inspect.Describe(model, limit, model.Name)
	if len(c.Args) > 0 {
		c.expectLabelsOf(model)
		sample := inspect.NewSample()
		err = c.texts(c.labelsOf(model), refuseShard, func(_ *record.Source, records []record.Record) error {
			for _, r := range records {
				for _, label := range r.Labels() {
					sample.Add(label, r.Text)
				}
			}
			return nil
		})
		d.Telling = sample.Telling(model, limit)
	}
	if err != nil {
		return err
	}
	return c.printReport(d)
}

// Like lists the limit words of the input that are nearest to word.
func (c *Call) Like(word string, limit int) error {
	model, err := c.Model.classifier()
	if err != nil {
		return err
	}
	if model.Similarity(word, word) == 0 {
		return WrongCall(fmt.Sprintf("%q has nothing that the model encodes", word))
	}
	if err := c.needArgs("a model keeps no words: name the texts to search"); err != nil {
		return err
	}
	search := inspect.Search{Model: model, Word: word, N: limit}
	if err := c.read(c.Args, c.Input, nil, search.Work); err != nil {
		return err
	}
	return c.printReport(search.Neighbours())
}
