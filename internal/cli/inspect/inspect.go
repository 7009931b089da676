// Package inspect shows what a model learned: its shape, which of its profiles
// are alike and, given texts, the words that matter to it.
package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/translit"
)

// A Description is what is known of a model.
type Description struct {
	// Kind is that of Model.Attachment, or Classifier.
	Kind string `json:"kind"`
	profile.Info
	Attached int       `json:"attached,omitempty"` // the bytes of Size that are not profiles but a kind's own tables
	Labels   []string  `json:"labels"`
	Closest  []Pair    `json:"closest"`
	Telling  []Telling `json:"telling,omitempty"`
	name     func(label string) string
}

// Classifier is the kind of a model that gives a whole text one label.
const Classifier = "classify"

// A Pair is two labels, and the cosine of their profiles.
type Pair struct {
	Labels     [2]string `json:"labels"`
	Similarity float32   `json:"similarity"`
}

// Describe returns all but the telling words, with the n closest pairs of candidates.
// name gives a label's name in full, or "".
func Describe(m *profile.Model, n int, name func(label string) string) Description {
	kind, attached := m.Attachment()
	d := Description{Kind: cmp.Or(kind, Classifier), Info: m.Info(), Attached: len(attached), Labels: m.Labels(), Closest: []Pair{}, name: name}
	closest := best.List[Pair]{N: n, Items: []Pair{}, Compare: func(a, b Pair) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), slices.Compare(a.Labels[:], b.Labels[:]))
	}}
	if kind == translit.Kind { // its labels are places in its own tables, and mean nothing to a reader
		return d
	}
	var candidates []int
	for _, label := range m.Candidates() {
		i, _ := slices.BinarySearch(d.Labels, label)
		candidates = append(candidates, i)
	}
	similarities := m.ProfileSimilarities()
	for i, second := range candidates {
		for _, first := range candidates[:i] {
			if s := similarities[first][second]; !math.IsNaN(float64(s)) {
				closest.Add(Pair{[2]string{d.Labels[first], d.Labels[second]}, s})
			}
		}
	}
	d.Closest = closest.Items
	return d
}

// String returns the description as tables.
func (d Description) String() string {
	var out strings.Builder
	d.writeSettings(&out)
	out.WriteString("\n      bits  script      labels\n")
	for _, t := range d.Tables {
		script := "mixed"
		switch {
		case d.Kind == translit.Kind:
			script, t.Labels = "", []string{"(unnamed)"}
		case d.Kind != Classifier:
			script = ""
		case len(t.Scripts) == 1 || len(t.Scripts) == 2 && t.Scripts[0] == "Common":
			script = t.Scripts[len(t.Scripts)-1]
		}
		fmt.Fprintf(&out, "%10d  %-10s%s", t.Dim, script, wrap(t.Labels, 22))
	}
	if len(d.Closest) > 0 {
		out.WriteString("\nsimilarity  closest profiles\n")
	}
	for _, p := range d.Closest {
		a, b := p.Labels[0], p.Labels[1]
		fmt.Fprintf(&out, "%10.2f  %s, %s", p.Similarity, a, b)
		if d.name(a) != "" {
			fmt.Fprintf(&out, "  (%s, %s)", d.name(a), d.name(b))
		}
		out.WriteString("\n")
	}
	d.writeTelling(&out)
	return out.String()
}

func (d Description) writeSettings(out *strings.Builder) {
	line := func(name, value string) { fmt.Fprintf(out, "%-12s%s\n", name, value) }
	line("for", "hdlang "+d.Kind)
	line("labels", fmt.Sprint(len(d.Labels)))
	if d.Thresholds != nil {
		line("answers", "several labels a text, or none")
	}
	line("size", terminal.Size(int64(d.Size)))
	if d.Attached > 0 {
		line("attached", terminal.Size(int64(d.Attached))+" of that, in tables beside the profiles")
	}
	if d.Remembered > 0 {
		line("votes", "about "+terminal.Plural(d.Remembered, "word")+" remembered; the profiles judge the rest")
	}
	if d.Dense {
		line("profiles", "dense")
	} else {
		line("profiles", "sparse")
		line("planes", fmt.Sprint(d.Planes))
	}
	// Other kinds bind features of their own.
	if d.Kind == Classifier {
		line("ngrams", strings.ReplaceAll(strings.Trim(fmt.Sprint(d.NGrams), "[]"), " ", ","))
		if !d.Dense {
			line("word-grams", d.Words.String())
		}
		line("fold", d.Fold.String())
	}
	line("seed", fmt.Sprint(d.Seed))
}

func (d Description) writeTelling(out *strings.Builder) {
	if len(d.Telling) > 0 {
		out.WriteString("\ntelling words\n")
	}
	width := 0
	for _, t := range d.Telling {
		width = max(width, len([]rune(t.Label)))
	}
	for _, t := range d.Telling {
		var words []string
		for _, w := range t.Words {
			words = append(words, w.Word)
		}
		fmt.Fprintf(out, "  %-*s  %s\n", width, t.Label, cmp.Or(strings.Join(words, "  "), "(no word points to it on its own)"))
	}
}

// wrap returns the labels in lines, for a caller that has written the first indent.
func wrap(labels []string, indent int) string {
	const width = 100
	var out strings.Builder
	column := indent
	for _, label := range labels {
		length := 2 + len([]rune(label))
		if column > indent && column+length > width {
			out.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		}
		out.WriteString("  " + label)
		column += length
	}
	return out.String() + "\n"
}
