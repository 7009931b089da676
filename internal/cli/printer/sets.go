package printer

import (
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// setSeparator returns the first of the usual ones that no label holds, so that a cell can be read back.
func setSeparator(labels []string) string {
	all := strings.Join(labels, "")
	for separator := range strings.SplitSeq(record.LabelSeparators, "") {
		if !strings.Contains(all, separator) {
			return separator
		}
	}
	return " | "
}

// joined returns a set's labels as one string, and their confidences as another.
func (w *labeller) joined() (labels, confidences string) {
	var names, numbers []string
	for _, r := range w.results {
		names, numbers = append(names, r.Label), append(numbers, string(appendFraction(nil, r.Confidence)))
	}
	return strings.Join(names, w.separator), strings.Join(numbers, w.separator)
}

// answer writes w.results as cells, which spell gives their form: a pair for each
// or, for a set, one cell of labels and one of confidences.
func (w *labeller) answer(separator byte, spell func(string) string) {
	if !w.Sets {
		w.pairs(w.results, separator, spell)
		return
	}
	labels, confidences := w.joined()
	w.write(spell(labels) + string(separator) + spell(confidences))
}

// values writes a JSON value for the one answer or, for a set, an array of them.
func (w *labeller) values(write func(profile.Result)) {
	if !w.Sets {
		write(w.results[0])
		return
	}
	w.write("[")
	for i, r := range w.results {
		w.repeat(',', min(i, 1))
		write(r)
	}
	w.write("]")
}

// isKept reports whether an answer is one of Keep. An empty set is und.
func (w *labeller) isKept() bool {
	if len(w.results) == 0 {
		return slices.Contains(w.Keep, profile.Und)
	}
	answers := w.results[:1]
	if w.Sets {
		answers = w.results
	}
	return slices.ContainsFunc(answers, func(r profile.Result) bool { return slices.Contains(w.Keep, r.Label) })
}
