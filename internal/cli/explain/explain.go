// Package explain writes a model's explanation of a text for a person to read.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

// The most characters that are shown of a text, of one of its words, and in a table's cell.
const (
	textLength = 600
	wordLength = 40
	cellWidth  = 8
)

// A Printer lays explanations out. All of the text that it is given comes out escaped.
type Printer struct {
	Colour bool
	Limit  int                       // of the words, and of each label's features
	Name   func(label string) string // in full, or ""
}

// Text returns the answer, and then each comparison's labels, words and features.
func (p Printer) Text(e profile.Explanation) string {
	sections := []string{p.verdict(e)}
	for _, c := range e.Comparisons {
		if len(e.Comparisons) > 1 || c.Share < 1 {
			sections = append(sections, fmt.Sprintf("%s: %.0f%% of the evidence of scripts\n", strings.Join(c.Scripts, ", "), 100*c.Share))
		}
		sections = append(sections, p.folded(c), p.contenders(c))
		if len(c.Nearest) > 1 {
			sections = append(sections, p.words(c), p.features(c))
		} else if !c.Nearest[0].Excluded {
			sections = append(sections, "No other label is written in this script.\n")
		}
	}
	return strings.Join(sections, "\n")
}

func (p Printer) verdict(e profile.Explanation) string {
	switch {
	case e.Label != profile.Und || e.Confidence > 0:
		return fmt.Sprintf("%s, with confidence %.3f\n", terminal.Escape(p.named(e.Label), ""), e.Confidence)
	case len(e.Comparisons) == 0:
		return "und: the text has nothing to encode in the model's scripts\n"
	case e.Comparisons[0].Nearest[0].Excluded:
		return "und: no candidate is written in the text's scripts\n"
	}
	return "und: the text is far from every profile, or mostly in a script that none has\n"
}

func (p Printer) named(label string) string {
	if name := p.Name(label); name != "" {
		return label + " (" + name + ")"
	}
	return label
}

// paint escapes text, and gives it the colour of a contender, if that is not -1.
func (p Printer) paint(text string, contender int) string {
	hues := [...]int{32, 35, 36, 33, 34, 31}
	text = terminal.Escape(text, "")
	if !p.Colour || contender < 0 || contender >= len(hues) {
		return text
	}
	return terminal.Paint(text, hues[contender])
}

// favoured returns the contenders that f pulls toward most, if it pulls at all.
func favoured(f profile.Feature) (contenders []int) {
	const faintest = 0.05 // less is printed as zero
	most := slices.Max(f.Pulls)
	for i, pull := range f.Pulls {
		if pull >= faintest && most-pull < faintest && f.Kind != profile.Remainder {
			contenders = append(contenders, i)
		}
	}
	return contenders
}

// toward returns the one contender that f favours, or -1.
func toward(f profile.Feature) int {
	if contenders := favoured(f); len(contenders) == 1 {
		return contenders[0]
	}
	return -1
}

// folded returns the text, each word in the colour of the label that it favours.
func (p Printer) folded(c profile.Comparison) string {
	favours := map[string]int{}
	for _, f := range c.Words {
		favours[f.Text] = toward(f) + 1
	}
	words := strings.Fields(terminal.Shorten(c.Text, textLength))
	for i, word := range words {
		words[i] = p.paint(word, favours[word]-1)
	}
	return "  " + strings.Join(words, " ") + "\n"
}

func (p Printer) contenders(c profile.Comparison) string {
	text := "  distance    offset  confidence  label\n"
	for i, n := range c.Nearest {
		label := p.named(n.Label)
		if numbered(c) {
			label = number(i) + " " + label
		}
		if n.Excluded {
			label += ", not a candidate"
		}
		text += fmt.Sprintf("%10d%10s%12.3f  %s\n", n.Distance, signed(n.Offset), n.Confidence, p.paint(label, i))
	}
	return text
}

// numbered reports whether a label is too long to head a column.
func numbered(c profile.Comparison) bool {
	return len(c.Nearest) > 1 && slices.ContainsFunc(c.Nearest, func(n profile.Contender) bool { return len(n.Label) > cellWidth })
}

func number(contender int) string { return fmt.Sprintf("(%d)", contender+1) }

func signed(x float64) string {
	if text := fmt.Sprintf("%+.1f", x); text[1:] != "0.0" {
		return text
	}
	return "0"
}

// words returns a table of pulls. The word comes last, where neither its width
// nor its direction can move the numbers.
func (p Printer) words(c profile.Comparison) string {
	var out strings.Builder
	cell := func(text string, colour int) {
		out.WriteString(strings.Repeat(" ", 2+max(cellWidth-utf8.RuneCountInString(text), 0)) + p.paint(text, colour))
	}
	row := func(pulls []float64, name string, colour int) {
		for _, pull := range pulls {
			cell(signed(pull), -1)
		}
		out.WriteString("  " + p.paint(name, colour) + "\n")
	}
	for i, n := range c.Nearest {
		if numbered(c) {
			n.Label = number(i)
		}
		cell(n.Label, i)
	}
	out.WriteString("  pull of\n")

	rest, total, anyRest := make([]float64, len(c.Nearest)), make([]float64, len(c.Nearest)), false
	for rank, f := range c.Words {
		add(total, f.Pulls)
		if rank >= p.Limit || f.Kind == profile.Remainder {
			add(rest, f.Pulls)
			anyRest = true
		} else if word := terminal.Shorten(f.Text, wordLength); f.Count > 1 {
			row(f.Pulls, fmt.Sprintf("%s ×%d", word, f.Count), toward(f))
		} else {
			row(f.Pulls, word, toward(f))
		}
	}
	if anyRest {
		row(rest, "(the rest)", -1)
	}
	row(total, "(in all)", -1)
	return out.String()
}

func add(sums, pulls []float64) {
	for i, pull := range pulls {
		sums[i] += pull
	}
}

// features lists, for each label, the n-grams, words and pairs that favour it most.
func (p Printer) features(c profile.Comparison) string {
	lists := make([][]string, len(c.Nearest))
	for _, f := range c.Features {
		text := terminal.Shorten(f.Text, wordLength)
		if f.Kind == profile.NGram {
			text = strings.ReplaceAll(text, " ", "_")
		} else {
			text = "[" + text + "]"
		}
		for _, i := range favoured(f) {
			if len(lists[i]) < p.Limit {
				lists[i] = append(lists[i], p.paint(text, toward(f))+" "+signed(f.Pulls[i]))
			}
		}
	}
	var text string
	for i, n := range c.Nearest {
		text += fmt.Sprintf("  toward %s: %s\n", p.paint(n.Label, i), cmp.Or(strings.Join(lists[i], "  "), "nothing"))
	}
	return text
}
