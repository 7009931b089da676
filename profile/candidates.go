package profile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// outsiderCost is the bias, in bits, of a label that Only leaves out. It still
// competes in the softmax, or a text in its language would look certain to be in
// a candidate's.
const outsiderCost = 6

// Only returns a model that answers with one of the named labels, or Und. It
// shares m's profiles, and takes the names that Resolve does. Confidence stays
// low for a text that is plainly in another of m's labels.
func (m *Model) Only(labels ...string) (*Model, error) {
	if len(labels) == 0 {
		return nil, errors.New("no labels to choose among")
	}
	kept, err := m.resolve(labels)
	if err != nil {
		return nil, err
	}
	if m.candidates != nil {
		if kept.InPlaceIntersection(m.candidates); kept.None() {
			return nil, errors.New("none of those labels is a candidate")
		}
	}
	view := m.biased(func(label int32) float32 {
		if m.isCandidate(label) && !kept.Test(uint(label)) {
			return outsiderCost
		}
		return 0
	})
	view.candidates = kept
	for i := range view.tables {
		t := &view.tables[i]
		t.columns = slices.DeleteFunc(slices.Clone(t.columns), func(column int32) bool { return !view.isCandidate(t.labels[column]) })
	}
	return view, nil
}

// Candidates returns the labels that the model may answer with, sorted: all of
// them, unless it came from Only.
func (m *Model) Candidates() []string {
	var labels []string
	for i, label := range m.labels {
		if m.isCandidate(int32(i)) {
			labels = append(labels, label)
		}
	}
	return labels
}

// WithPriors returns a model that takes each named label to be that many times
// as likely, before it sees the text, as m does. Priors choose among labels that
// share a script. It shares m's profiles, and takes the names that Resolve does.
func (m *Model) WithPriors(priors map[string]float64) (*Model, error) {
	costs := make([]float64, len(m.labels))
	for name, prior := range priors {
		labels, n := m.lookUp(name)
		if n == 0 {
			return nil, m.errUnknown(name)
		}
		if !positive(prior) {
			return nil, fmt.Errorf("the prior of %q must be a number above 0", name)
		}
		for _, label := range labels[:n] {
			costs[label] -= math.Log2(prior)
		}
	}
	return m.biased(func(label int32) float32 { return float32(costs[label]) }), nil
}

func (m *Model) biased(cost func(label int32) float32) *Model {
	view := *m
	view.tables = slices.Clone(m.tables)
	for i := range view.tables {
		t := &view.tables[i]
		t.biases = slices.Clone(t.biases)
		for column, label := range t.labels {
			t.biases[column] += cost(label)
		}
	}
	return &view
}

// Resolve returns the labels that the names stand for, sorted. A name is a label,
// exactly, or else one of the language codes zh (both scripts), no (nb and nn),
// iw and fil. The error for any other suggests the nearest label.
func (m *Model) Resolve(names ...string) ([]string, error) {
	set, err := m.resolve(names)
	if err != nil {
		return nil, err
	}
	var labels []string
	for label := range set.EachSet() {
		labels = append(labels, m.labels[label])
	}
	return labels, nil
}

func (m *Model) resolve(names []string) (*bitset.BitSet, error) {
	set := bitset.New(uint(len(m.labels)))
	for _, name := range names {
		labels, n := m.lookUp(name)
		if n == 0 {
			return nil, m.errUnknown(name)
		}
		for _, label := range labels[:n] {
			set.Set(uint(label))
		}
	}
	return set, nil
}

var aliases = [...][3]string{{"zh", "zh-Hans", "zh-Hant"}, {"no", "nb", "nn"}, {"iw", "he"}, {"fil", "tl"}}

// lookUp returns the n labels that a name stands for.
func (m *Model) lookUp(name string) (labels [2]int32, n int) {
	if i, ok := slices.BinarySearch(m.labels, name); ok {
		return [2]int32{int32(i)}, 1
	}
	for _, alias := range aliases {
		for _, label := range alias[1:] {
			if i, ok := slices.BinarySearch(m.labels, label); ok && alias[0] == name {
				labels[n] = int32(i)
				n++
			}
		}
	}
	return labels, n
}

func (m *Model) errUnknown(name string) error {
	wanted := strings.ToLower(name[:min(len(name), maxLabelBytes)])
	nearest := slices.MinFunc(m.labels, func(a, b string) int {
		return unlikeness(wanted, strings.ToLower(a)) - unlikeness(wanted, strings.ToLower(b))
	})
	return fmt.Errorf("the model has no label %q: did you mean %q?", name, nearest)
}

// unlikeness is the edit distance, less credit for a shared start, so that
// "en-US" and "english" both suggest "en".
func unlikeness(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if shared > 1 && shared == min(len(a), len(b)) {
		shared += 4 * maxLabelBytes
	}
	return 2*row[len(b)] - shared
}
