package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/sample"
	"github.com/hdlang/hdlang/internal/vote"
)

// MaxExampleBytes is the most text that Adapt takes. More than that is a corpus to train on.
const MaxExampleBytes = 64 << 20

var errNotVotes = errors.New("only a model of word votes, such as the built-in one, can be adapted: train this model again on its data and the changes, or with the method votes")

// An Example is a text with its right label.
type Example struct{ Label, Text string }

// An Addition says how well Adapt learned a label that is new to the model.
type Addition struct {
	Label    string
	Examples int
	// Accuracy, from 0 to 1, is on HeldOut examples, by a model that had not seen them.
	// It means nothing if there were too few to hold any out.
	HeldOut  int
	Accuracy float64
	// Confused has the labels that most often beat it or came next, the commonest first.
	Confused []string
}

// Subset returns a model that has only the named labels, and so is smaller and
// faster. It answers as Only does, and stays unsure of languages that it dropped.
// It takes the names that Resolve does, and needs a model of word votes.
func (m *Model) Subset(labels ...string) (*Model, error) {
	v, ok := m.scoring.(*votes)
	if !ok {
		return nil, errNotVotes
	}
	if len(labels) == 0 {
		return nil, errors.New("no labels to keep")
	}
	kept, err := m.Resolve(labels...)
	if err != nil {
		return nil, err
	}
	return m.derive(kept, v.Subset(indices(kept, m.labels)))
}

// indices returns where each of some labels is among all of them, which are sorted.
func indices(some, all []string) []int {
	found := make([]int, len(some))
	for i, label := range some {
		found[i], _ = slices.BinarySearch(all, label)
	}
	return found
}

// derive returns a model with other labels and votes, and all else that m's file says of them.
func (m *Model) derive(labels []string, model *vote.Model) (*Model, error) {
	languages := map[string]Language{}
	for _, label := range labels {
		languages[label] = Language{}
		if slices.Contains(m.labels, label) {
			languages[label] = Language{Name: m.Name(label)}
		}
	}
	for alias, meanings := range m.aliases {
		for _, label := range meanings {
			l := languages[label]
			l.Aliases = append(l.Aliases, alias)
			languages[label] = l
		}
	}
	f := votesFile(labels, languages)
	if kind, data := m.Attachment(); kind != "" {
		f.Kind, f.Sections[container.Attachment] = kind, data
	}
	model.Write(f)
	return open(f)
}

// Adapt returns a model that has learned from the examples, in seconds and with
// no need of the corpus that m learned from. It needs a model of word votes, and
// starts from what Save would write.
//
// An example of a label that m has is a correction: that text gets the label,
// texts like it mostly do, and a common word keeps its language. An example of
// Und is a text to give no label. Any other label is added, and wants a hundred
// sentences or more. The result holds no readable text.
func (m *Model) Adapt(examples []Example) (*Model, []Addition, error) {
	v, ok := m.scoring.(*votes)
	if !ok {
		return nil, nil, errNotVotes
	}
	examples, added, err := m.checkExamples(examples)
	if err != nil {
		return nil, nil, err
	}
	labels := slices.Sorted(slices.Values(slices.Concat(m.labels, added)))
	adapted, err := v.adapt(labels, examples)
	if err != nil {
		return nil, nil, err
	}
	result, err := m.derive(labels, adapted.Model)
	if err != nil {
		return nil, nil, err
	}
	return result, v.scoreAdditions(labels, added, examples), nil
}

// checkExamples returns the examples with m's spelling of each label, in an
// order that does not depend on the caller's, and the labels that m lacks.
func (m *Model) checkExamples(examples []Example) (checked []Example, added []string, _ error) {
	bytes := 0
	for _, e := range examples {
		bytes += len(e.Text)
		if bytes > MaxExampleBytes {
			return nil, nil, fmt.Errorf("the examples are over the limit of %d MB: train a model on so much text", MaxExampleBytes>>20)
		}
		switch meanings := m.find(e.Label); {
		case len(meanings) == 1:
			e.Label = meanings[0]
		case len(meanings) > 1:
			return nil, nil, fmt.Errorf("the label %q stands for %v: give each example one of those", e.Label, meanings)
		case e.Label != Und && !slices.Contains(added, e.Label):
			if err := m.checkNewLabel(e.Label, added); err != nil {
				return nil, nil, err
			}
			added = append(added, e.Label)
		}
		checked = append(checked, e)
	}
	slices.SortFunc(checked, func(a, b Example) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Text, b.Text)) })
	slices.Sort(added)
	return checked, added, nil
}

// checkNewLabel says why a label cannot join m's and those already added, if it
// cannot. Two labels for one language would each take half of its confidence.
func (m *Model) checkNewLabel(label string, added []string) error {
	if twin, found := m.labelNamed(label); found {
		return fmt.Errorf("the model has %q already, as %q: give its examples that label", label, twin)
	}
	full := fullTag(label)
	for _, other := range added {
		if full != "" && fullTag(other) == full {
			return fmt.Errorf("the new labels %q and %q name one language: spell them alike", min(label, other), max(label, other))
		}
	}
	return cmp.Or(learn.CheckLabel(label), learn.CheckShape(len(m.labels)+len(added)+1, 0))
}

func (v *votes) adapt(labels []string, examples []Example) (*votes, error) {
	numbered := make([]vote.Example, len(examples))
	for i, e := range examples {
		label, found := slices.BinarySearch(labels, e.Label)
		if !found {
			label = vote.None
		}
		numbered[i] = vote.Example{Label: label, Text: e.Text}
	}
	model, err := v.Adapt(len(labels), indices(v.labels, labels), numbered)
	return &votes{model, labels}, nameWordless(err, labels)
}

// scoreAdditions adapts again without a fifth of the new labels' examples, and classifies those.
func (v *votes) scoreAdditions(labels, added []string, examples []Example) []Addition {
	const folds, leastExamples, mostConfused = 5, 10, 3
	counts := map[string]int{}
	for _, e := range examples {
		counts[e.Label]++
	}
	var kept []Example
	held := map[string][]string{}
	for _, e := range examples {
		if counts[e.Label] >= leastExamples && slices.Contains(added, e.Label) && sample.Fold(sample.HashText(e.Text), folds) == 0 {
			held[e.Label] = append(held[e.Label], e.Text)
		} else {
			kept = append(kept, e)
		}
	}
	var trial *votes
	if len(held) > 0 {
		var err error
		if trial, err = v.adapt(labels, kept); err != nil {
			clear(held) // all of a label's words were among them
		}
	}

	var additions []Addition
	for _, label := range added {
		a := Addition{Label: label, Examples: counts[label], HeldOut: len(held[label])}
		rivals := map[string]int{}
		for _, text := range held[label] {
			nearest := trial.rank(nil, text, 2)
			if nearest[0].Label == label {
				a.Accuracy++
				nearest = nearest[1:]
			}
			if len(nearest) > 0 {
				rivals[nearest[0].Label]++
			}
		}
		a.Accuracy /= float64(max(a.HeldOut, 1))
		a.Confused = slices.SortedFunc(maps.Keys(rivals), func(x, y string) int { return cmp.Or(rivals[y]-rivals[x], cmp.Compare(x, y)) })
		a.Confused = a.Confused[:min(len(a.Confused), mostConfused)]
		additions = append(additions, a)
	}
	return additions
}
