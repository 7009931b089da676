package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/mapped"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
	"github.com/hdlang/hdlang/translit/hi"
	"github.com/hdlang/hdlang/translit/kn"
)

// transliterators are the built-in ones.
var transliterators = []struct {
	language, romanised string
	open                func() *translit.Transliterator
}{
	{hi.Language, hi.Romanised, hi.Transliterator},
	{kn.Language, kn.Romanised, kn.Transliterator},
}

// Transliterators lists the built-in ones for a message: their languages, and the labels of what they convert.
func Transliterators() (languages, labels string) {
	for _, t := range transliterators {
		languages, labels = languages+" or "+t.language, labels+" or "+t.romanised
	}
	return languages[len(" or "):], labels[len(" or "):]
}

// A ModelChoice picks a model and its candidates.
type ModelChoice struct {
	Path   string // empty for a built-in model
	To     string // the language of a built-in transliterator
	Only   []string
	Flat   bool // drop the model's own priors
	Priors map[string]float64

	opened  *profile.Model // from Path
	openErr error
	file    *mapped.File // that the model lies in, if it is not a copy
}

// open returns the model at Path. It reads that only once, since it may be a pipe.
func (m *ModelChoice) open() (*profile.Model, error) {
	if m.opened == nil && m.openErr == nil {
		m.opened, m.openErr = m.read()
	}
	return m.opened, m.openErr
}

func (m *ModelChoice) read() (model *profile.Model, _ error) {
	f, err := os.Open(m.Path)
	if err != nil {
		return nil, err
	}
	m.file, err = mapped.Map(f)
	if err != nil {
		defer f.Close()
		model, err = profile.Read(f)
	} else {
		err = m.file.Guard(func() (err error) {
			model, err = profile.FromBytes(m.file.Bytes)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("model %s: %w", m.Path, err)
	}
	return model, nil
}

// guard makes work fail, with no output, once the model's file has been overwritten.
func (m *ModelChoice) guard(work pipeline.Work) pipeline.Work {
	return func(out *pipeline.Output, b *record.Block) error {
		err := m.file.Guard(func() error { return work(out, b) })
		if errors.Is(err, mapped.ErrChanged) {
			out.Bytes = nil
		}
		return err
	}
}

// load returns the model, of any kind.
func (m *ModelChoice) load() (*profile.Model, error) {
	if m.Path == "" {
		return m.narrow(langid.Model())
	}
	model, err := m.open()
	if err != nil {
		return nil, err
	}
	return m.narrow(model)
}

// classifier is load for the verbs that give a whole text one label.
func (m *ModelChoice) classifier() (*profile.Model, error) {
	model, err := m.load()
	switch {
	case err != nil || kindOf(model) == "":
		return model, err
	case kindOf(model) == tag.Kind:
		return nil, WrongCall(m.Path + " is a tagger, which labels tokens and not whole texts: use hdlang tag, or eval on CoNLL")
	}
	return nil, WrongCall(fmt.Sprintf("%s is a model of the kind %q, and does not classify texts", m.Path, kindOf(model)))
}

// tagger is load for the verbs that give each token a tag.
func (m *ModelChoice) tagger() (*profile.Model, error) {
	model, err := m.load()
	if err != nil || kindOf(model) == "" || kindOf(model) == tag.Kind {
		return model, err
	}
	return nil, WrongCall(fmt.Sprintf("%s is a model of the kind %q, and does not tag words", m.Path, kindOf(model)))
}

// kindOf returns the kind of a tagger or a transliterator, and "" for a classifier.
func kindOf(model *profile.Model) string {
	kind, _ := model.Attachment()
	return kind
}

// IsTransliterator reports whether one is chosen. If the model cannot be read,
// loading it as anything else will say why.
func (m *ModelChoice) IsTransliterator() bool {
	if m.To != "" || m.Path == "" {
		return m.To != ""
	}
	model, err := m.open()
	return err == nil && kindOf(model) == translit.Kind
}

func (m *ModelChoice) transliterator() (*translit.Transliterator, error) {
	for _, t := range transliterators {
		if strings.EqualFold(t.language, m.To) && m.Path == "" {
			return t.open(), nil
		}
	}
	if m.To != "" || m.Path == "" {
		languages, _ := Transliterators()
		return nil, WrongCall("give either --to, with " + languages + ", or -m, with a model from hdlang train --translit")
	}
	model, err := m.load()
	if err != nil {
		return nil, err
	}
	if kindOf(model) != translit.Kind {
		return nil, WrongCall(m.Path + " is not a transliterator: make one with hdlang train --translit")
	}
	return translit.New(model)
}

// narrow applies Flat, Priors and Only.
func (m *ModelChoice) narrow(model *profile.Model) (_ *profile.Model, err error) {
	if m.Flat {
		model = model.WithFlatPriors()
	}
	if m.Priors != nil {
		model, err = model.WithPriors(m.Priors)
	}
	if m.Only != nil && err == nil {
		model, err = model.Only(m.Only...)
	}
	return model, blameCall(err)
}
