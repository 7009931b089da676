package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/edit"
)

// Only returns a model that answers with one of the named labels, or Und. It
// shares m's profiles, and takes the names that Resolve does. Confidence stays
// low for a text that is plainly in another of m's labels.
func (m *Model) Only(labels ...string) (*Model, error) {
	if len(labels) == 0 {
		return nil, errors.New("no labels to choose among")
	}
	kept, err := m.Resolve(labels...)
	if err != nil {
		return nil, err
	}
	view := *m
	view.scoring = m.scoring.only(func(label string) bool {
		_, found := slices.BinarySearch(kept, label)
		return found
	})
	if len(view.Candidates()) == 0 {
		return nil, errors.New("none of those labels is a candidate")
	}
	return &view, nil
}

// Candidates returns the labels that the model may answer with, sorted: all of
// them, unless it came from Only.
func (m *Model) Candidates() []string { return m.scorer().candidates() }

// WithPriors returns a model that takes each named label to be that many times
// as likely, before it sees the text, as m does. Priors choose among labels that
// share a script. It shares m's profiles, and takes the names that Resolve does.
func (m *Model) WithPriors(priors map[string]float64) (*Model, error) {
	byLabel := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(priors)) {
		labels, err := m.lookUp(name)
		if err != nil {
			return nil, err
		}
		if !positive(priors[name]) {
			return nil, fmt.Errorf("the prior of %q must be a number above 0", name)
		}
		for _, label := range labels {
			byLabel[label] = cmp.Or(byLabel[label], 1) * priors[name]
		}
	}
	view := *m
	view.scoring = m.scorer().withPriors(func(label string) float64 { return cmp.Or(byLabel[label], 1) })
	return &view, nil
}

func positive(x float64) bool { return x > 0 && !math.IsInf(x, 0) }

// WithFlatPriors returns a model that takes all of m's candidates to be equally
// likely, whatever training and WithPriors made of them.
func (m *Model) WithFlatPriors() *Model {
	saved, err := openScorer(m.file())
	if err != nil { // only the zero Model has no file that opens
		return m
	}
	trained, candidates := saved.info().Priors, m.Candidates()
	view := *m
	view.scoring = saved.withPriors(func(label string) float64 { return 1 / cmp.Or(trained[label], 1) })
	if len(candidates) < len(m.labels) {
		view.scoring = view.scoring.only(func(label string) bool { return slices.Contains(candidates, label) })
	}
	return &view
}

// Resolve returns the labels that the names stand for, sorted. A name is a label,
// exactly, or else an alias that the model's file defines: in the built-in
// models, zh is Chinese in both scripts. A model of word votes also takes BCP 47
// in any case and with a region (EN, pt-BR, zh_TW), and ISO 639-3 with or without
// a script (eng, deu_Latn). The error for any other name suggests the nearest label.
func (m *Model) Resolve(names ...string) ([]string, error) {
	var all []string
	for _, name := range names {
		labels, err := m.lookUp(name)
		if err != nil {
			return nil, err
		}
		all = append(all, labels...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// lookUp is find, with an error for a name that stands for nothing.
func (m *Model) lookUp(name string) ([]string, error) {
	if labels := m.find(name); len(labels) > 0 {
		return labels, nil
	}
	if label, found := m.labelNamed(name); found {
		return nil, errUnknownLabel(name, []string{label})
	}
	return nil, errUnknownLabel(name, m.labels)
}

// labelNamed is the inverse of Name, in any case.
func (m *Model) labelNamed(name string) (label string, found bool) {
	for _, label := range m.labels {
		if name != "" && strings.EqualFold(name, m.Name(label)) {
			return label, true
		}
	}
	return "", false
}

// find returns the labels that a name stands for, if any. They are not to be changed.
func (m *Model) find(name string) []string {
	if i, found := slices.BinarySearch(m.labels, name); found {
		return m.labels[i : i+1]
	}
	if labels := m.aliases[name]; len(labels) > 0 || m.directory == nil {
		return labels
	}
	return m.directory.find(name, m.aliases)
}

func errUnknownLabel(name string, labels []string) error {
	if len(labels) == 0 {
		return errEmptyModel
	}
	const longest = 255 // of a label
	wanted := strings.ToLower(name[:min(len(name), longest)])
	nearest := slices.MinFunc(labels, func(a, b string) int {
		return unlikeness(wanted, strings.ToLower(a)) - unlikeness(wanted, strings.ToLower(b))
	})
	return fmt.Errorf("the model has no label %q: did you mean %q?", name, nearest)
}

// unlikeness is the edit distance, less credit for a shared start, so that
// "en-US" and "english" both suggest "en".
func unlikeness(a, b string) int {
	const prefixCredit = 1 << 10 // more than any distance
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if shared > 1 && shared == min(len(a), len(b)) {
		shared += prefixCredit
	}
	return 2*edit.Distance([]byte(a), []byte(b)) - shared
}
