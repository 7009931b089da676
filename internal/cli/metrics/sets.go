package metrics

import (
	"slices"

	"github.com/hdlang/hdlang/profile"
)

// None stands in a confusion matrix for the label of an answer that displaced
// none, and for the answer to a label that was missed with nothing in its place.
const None = "(none)"

// A SetOutcome is the answer for a text that may have several labels, or none.
type SetOutcome struct {
	Gold    []string
	Answers []profile.Result
	// Likeliest are the labels that a threshold might admit, answers or not.
	Likeliest []profile.Result
	Length    int // of the text, in characters
}

// AddSet counts an outcome, and keeps its labels.
func (t *Tally) AddSet(o SetOutcome) {
	t.sets = true
	missed := slices.Clone(o.Gold)
	var wrong []string
	for _, label := range o.Gold {
		t.label(label).gold++
	}
	for _, r := range o.Answers {
		right := slices.Contains(o.Gold, r.Label)
		t.label(r.Label).answers.add(right)
		if right {
			missed = slices.DeleteFunc(missed, func(label string) bool { return label == r.Label })
			t.confuse(r.Label, r.Label)
		} else {
			wrong = append(wrong, r.Label)
		}
	}
	exact := len(missed)+len(wrong) == 0
	t.byLength[band(lengthStarts[:], o.Length)].add(exact)
	// Each mistake is counted once: missed labels are paired with wrong answers, in order.
	for i := range max(len(missed), len(wrong)) {
		t.confuse(itemOrNone(missed, i), itemOrNone(wrong, i))
	}
	for _, r := range o.Likeliest {
		if t.Target == "" || r.Label == t.Target {
			t.score(r.Label, r.Confidence, slices.Contains(o.Gold, r.Label))
		}
	}
}

func itemOrNone(labels []string, i int) string {
	if i < len(labels) {
		return labels[i]
	}
	return None
}
