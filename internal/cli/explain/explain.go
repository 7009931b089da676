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
			sections = append(sections, fmt.Sprintf("%s: %.0f%% likely to be the main part of the text\n", strings.Join(c.Scripts, ", "), 100*c.Share))
		}
		sections = append(sections, p.folded(c), p.contenders(c))
		switch {
		case len(c.Words) > 0 && c.Words[0].Source != "":
			sections = append(sections, p.votes(c))
		case len(c.Nearest) > 1:
			sections = append(sections, p.words(c), p.features(c))
		case !c.Nearest[0].Excluded:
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
	return "und: the text is like no label's, or mostly in a script that none has\n"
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

// A grid is a table with a column for each contender. A row's name comes last,
// where neither its width nor its direction can move the numbers.
type grid struct {
	Printer
	strings.Builder
}

func (p Printer) grid(c profile.Comparison, heading string) *grid {
	g := &grid{Printer: p}
	for i, n := range c.Nearest {
		if numbered(c) {
			n.Label = number(i)
		}
		g.cell(n.Label, i)
	}
	g.WriteString("  " + heading + "\n")
	return g
}

func (g *grid) cell(text string, colour int) {
	g.WriteString(strings.Repeat(" ", 2+max(cellWidth-utf8.RuneCountInString(text), 0)) + g.paint(text, colour))
}

func (g *grid) row(numbers []float64, name string, colour int) {
	for _, x := range numbers {
		g.cell(signed(x), -1)
	}
	g.WriteString("  " + g.paint(name, colour) + "\n")
}

func rowName(f profile.Feature) string {
	word := terminal.Shorten(f.Text, wordLength)
	if f.Count > 1 {
		return fmt.Sprintf("%s ×%d", word, f.Count)
	}
	return word
}

// votes returns a table of each word's gains, and where they came from.
func (p Printer) votes(c profile.Comparison) string {
	g := p.grid(c, "vote of, in bits")
	for rank, f := range c.Words {
		if rank == p.Limit {
			fmt.Fprintf(g, "  and %s\n", terminal.Plural(len(c.Words)-rank, "more word"))
			break
		}
		if f.Kind == profile.Word {
			g.row(f.Gains, fmt.Sprintf("%-10s  %s", f.Source, rowName(f)), toward(f))
		}
	}
	return g.String()
}

// words returns a table of pulls.
func (p Printer) words(c profile.Comparison) string {
	g := p.grid(c, "pull of")
	rest, total, anyRest := make([]float64, len(c.Nearest)), make([]float64, len(c.Nearest)), false
	for rank, f := range c.Words {
		add(total, f.Pulls)
		if rank >= p.Limit || f.Kind == profile.Remainder {
			add(rest, f.Pulls)
			anyRest = true
		} else {
			g.row(f.Pulls, rowName(f), toward(f))
		}
	}
	if anyRest {
		g.row(rest, "(the rest)", -1)
	}
	g.row(total, "(in all)", -1)
	return g.String()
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
