package cli

import (
	"cmp"
	"os"
	"slices"

	"github.com/hdlang/hdlang/internal/cli/printer"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
)

// Classify prints a label for each record, as p asks.
func (c *Call) Classify(p *printer.Labels) (err error) {
	p.Model, err = c.Model.classifier()
	if err != nil {
		return err
	}
	if err := resolveLabel(p.Model, &p.Label); err != nil {
		return err
	}
	if err := p.MinConfidence.Resolve(p.Model); err != nil {
		return blameCall(err)
	}
	p.Sets = !p.Shares && p.Model.GivesSets() && p.Top == 0 && p.Label == ""
	for _, name := range p.Keep {
		meanings, err := p.Model.Resolve(name)
		if err != nil && name != profile.Und {
			return blameCall(err)
		}
		p.Keep = append(p.Keep, meanings...)
	}
	p.Top = min(p.Top, len(p.Model.Labels()))
	c.Input.Adds = p.Fields()
	return c.read(c.Args, c.Input, terminal.Guard(c.Stdout), p.Work)
}

// resolveLabel spells a --label as the model does, and refuses one that the model lacks.
func resolveLabel(model *profile.Model, label *string) error {
	if *label == "" {
		return nil
	}
	_, err := model.Resolve(*label)
	*label = cmp.Or(soleLabel(model, *label), *label)
	return blameCall(err)
}

// Tag prints a tag for each token and, if spell is set, its native spelling.
func (c *Call) Tag(form printer.Form, spell bool) error {
	model, err := c.Model.tagger()
	if err != nil {
		return err
	}
	p := &printer.Tags{Form: form, Terminal: terminal.Is(c.Stdout), NoColour: os.Getenv("NO_COLOR") != ""}
	p.Tagger, err = tag.New(model)
	if err != nil {
		return err
	}
	p.Transliterators = map[string]func() *translit.Transliterator{}
	for _, t := range transliterators {
		if spell && slices.Contains(model.Labels(), t.romanised) {
			p.Transliterators[t.romanised] = t.open
		}
	}
	if _, labels := Transliterators(); spell && len(p.Transliterators) == 0 {
		return WrongCall("--translit needs a model that has the tag " + labels)
	}
	c.Input.Adds = p.Fields()
	return c.read(c.Args, c.Input, c.Stdout, p.Work) // the printer does its own escaping
}

// Translit prints each record in its native script or, if top is not 0, that many spellings.
func (c *Call) Translit(top int) error {
	t, err := c.Model.transliterator()
	if err != nil {
		return err
	}
	p := &printer.Spellings{Transliterator: t, Top: top}
	c.Input.Adds = p.Fields()
	return c.read(c.Args, c.Input, terminal.Guard(c.Stdout), p.Work)
}
