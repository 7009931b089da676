package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

// A modelChoice is the flags that pick a model and its candidates.
type modelChoice struct {
	path   string
	only   []string
	priors map[string]float64
}

func modelFlags(flags *pflag.FlagSet) *modelChoice {
	m := new(modelChoice)
	// An unset shell variable must not stand for the built-in model.
	flags.VarP(value(func(path string) error {
		if m.path = path; path == "" {
			return errors.New("want a file's name")
		}
		return nil
	}), "model", "m", "the model's `FILE` (default: the built-in language detector)")
	flags.Var(labelList(&m.only), "only", "choose among these `LABELS`, as in en,de")
	flags.Var(weights(&m.priors), "prior", "make labels more or less likely by `WEIGHTS`, as in en=2,nl=0.5")
	return m
}

func (m *modelChoice) load() (*profile.Model, error) {
	if m.path == "" {
		return m.narrow(langid.Model())
	}
	model, err := profile.Load(m.path)
	if err != nil {
		return nil, err
	}
	return m.narrow(model)
}

// loadClassifier is load for the verbs that give a whole text one label.
func (m *modelChoice) loadClassifier() (*profile.Model, error) {
	model, err := m.load()
	if err != nil {
		return nil, err
	}
	if kind, _ := model.Attachment(); kind == tag.Kind {
		return nil, wrongCall(fmt.Errorf("%s is a tagger, which labels tokens and not whole texts: use hdlang tag, or eval on CoNLL", m.path))
	} else if kind != "" {
		return nil, wrongCall(fmt.Errorf("%s is a model of the kind %q, and does not classify texts", m.path, kind))
	}
	return model, nil
}

// narrow applies --prior and --only.
func (m *modelChoice) narrow(model *profile.Model) (_ *profile.Model, err error) {
	if m.priors != nil {
		model, err = model.WithPriors(m.priors)
	}
	if m.only != nil && err == nil {
		if model, err = model.Only(m.only...); err != nil && m.path == "" {
			err = cmp.Or(namedLanguage(m.only), err)
		}
	}
	return model, wrongCall(err)
}

// namedLanguage returns an error if a language is given by its name and not its label.
func namedLanguage(names []string) error {
	for _, name := range names {
		for _, label := range langid.Model().Labels() {
			if strings.EqualFold(name, langid.Name(label)) {
				return fmt.Errorf("the model has no label %q: did you mean %q?", name, label)
			}
		}
	}
	return nil
}
