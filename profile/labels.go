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

// Resolve returns the labels that the names stand for, sorted. A name is a label,
// exactly, or else an alias that the model's file defines: in the built-in
// models, zh is Chinese in both scripts. The error for any other name suggests
// the nearest label.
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

// lookUp returns the labels that a name stands for. They are not to be changed.
func (m *Model) lookUp(name string) ([]string, error) {
	if i, found := slices.BinarySearch(m.labels, name); found {
		return m.labels[i : i+1], nil
	}
	if labels := m.aliases[name]; len(labels) > 0 {
		return labels, nil
	}
	return nil, errUnknownLabel(name, m.labels)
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
