package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

const (
	// mostInGrid is how many labels fit a table with a count in each cell. More
	// get a map without counts, and a table for each group that is mixed up.
	mostInGrid  = 24
	mostInGroup = 7
	mostGroups  = 12

	cellPixels = 6
	tickLength = 8 // characters of a label on the map's edge
	// lanePixels is the width of a column of those. Labels take two by turns,
	// since a letter is two cells high.
	lanePixels = 48
)

// A confusion is the confusion matrix as the page shows it.
type confusion struct {
	Map   *heatMap // nil if one grid holds all
	Grids []grid
}

// A cell counts the texts of one label that got one answer.
type cell struct {
	Gold, Answer string
	Texts        int
	Share        float64 // of the label's texts
	X, Y         int     // on the map
}

// Ink is the cell's opacity. The root lets a few mistakes show beside many right answers.
func (c cell) Ink() float64 {
	if c.Texts == 0 {
		return 0
	}
	return math.Round(100*(0.1+0.9*math.Sqrt(c.Share))) / 100
}

func (c cell) Right() bool { return c.Gold == c.Answer }
func (c cell) Dark() bool  { return c.Ink() > 0.6 }

type grid struct {
	Answers []string
	Upright bool // the headings are too long to lie flat
	Rows    []gridRow
}

type gridRow struct {
	Label, Name string
	Cells       []cell
	Elsewhere   int // texts that got an answer outside the grid
}

type heatMap struct {
	Width, Height int // of the cells
	Margin, Cell  int
	Rows, Columns []tick
	Cells         []cell
}

type tick struct {
	Label, Text, Name string
	At, Out           int // along the edge, and away from it
	Band              int // where its stripe, which guides the eye, starts; 0 for none
}

func (h *heatMap) WholeWidth() int  { return h.Width + h.Margin + h.Cell }
func (h *heatMap) WholeHeight() int { return h.Height + h.Margin + h.Cell }

// A matrix is a metrics.Report's Confusion, with its labels in the order to show.
type matrix struct {
	labels []string
	counts map[string]map[string]int
	totals map[string]int
	name   func(string) string
}

func newConfusion(labels []string, counts map[string]map[string]int, name func(string) string) confusion {
	m := matrix{labels, counts, map[string]int{}, name}
	for gold, answers := range counts {
		for _, n := range answers {
			m.totals[gold] += n
		}
	}
	if len(labels) <= mostInGrid {
		return confusion{Grids: []grid{m.grid(labels)}}
	}
	c := confusion{Map: m.heatMap()}
	for _, group := range m.mixedUp() {
		c.Grids = append(c.Grids, m.grid(group))
	}
	return c
}

func (m matrix) cell(gold, answer string) cell {
	n := m.counts[gold][answer]
	return cell{Gold: gold, Answer: answer, Texts: n, Share: float64(n) / float64(max(m.totals[gold], 1))}
}

func (m matrix) grid(labels []string) grid {
	g := grid{Answers: labels, Upright: len(labels) > mostInGroup && slices.ContainsFunc(labels, func(l string) bool { return len(l) > 5 })}
	for _, gold := range labels {
		row := gridRow{Label: gold, Name: m.name(gold), Elsewhere: m.totals[gold]}
		if row.Elsewhere == 0 {
			continue
		}
		for _, answer := range labels {
			row.Cells = append(row.Cells, m.cell(gold, answer))
			row.Elsewhere -= m.counts[gold][answer]
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}

func (m matrix) heatMap() *heatMap {
	h := &heatMap{Width: len(m.labels) * cellPixels, Margin: 2 * lanePixels, Cell: cellPixels}
	place := map[string]int{}
	for x, answer := range m.labels {
		place[answer] = x
		h.Columns = append(h.Columns, m.tick(answer, x))
	}
	for _, gold := range m.labels {
		if m.totals[gold] == 0 {
			continue
		}
		y := len(h.Rows)
		h.Rows, h.Height = append(h.Rows, m.tick(gold, y)), h.Height+cellPixels
		first := len(h.Cells)
		for answer := range m.counts[gold] {
			c := m.cell(gold, answer)
			c.X, c.Y = place[answer]*cellPixels, y*cellPixels
			h.Cells = append(h.Cells, c)
		}
		slices.SortFunc(h.Cells[first:], func(a, b cell) int { return a.X - b.X })
	}
	return h
}

func (m matrix) tick(label string, place int) tick {
	odd := place % 2
	return tick{label, terminal.Shorten(label, tickLength), m.name(label), place*cellPixels + cellPixels/2, -3 - odd*(lanePixels-3), odd * place * cellPixels}
}

// mixedUp returns small groups of labels that are taken for each other, the worst first.
func (m matrix) mixedUp() (groups [][]string) {
	var mistakes []cell
	for _, gold := range m.labels {
		for _, answer := range slices.Sorted(maps.Keys(m.counts[gold])) {
			if answer != gold && answer != profile.Und && answer != metrics.None && gold != metrics.None {
				mistakes = append(mistakes, m.cell(gold, answer))
			}
		}
	}
	slices.SortStableFunc(mistakes, func(a, b cell) int { return cmp.Compare(b.Texts, a.Texts) })

	groupOf := map[string]int{} // from 1
	for _, c := range mistakes {
		const slight = 0.02 // a share that does not bring a label into a group
		a, b := groupOf[c.Gold], groupOf[c.Answer]
		switch joined := max(a, b); {
		case joined == 0 && len(groups) < mostGroups:
			groups = append(groups, nil)
			groupOf[c.Gold], groupOf[c.Answer] = len(groups), len(groups)
			groups[len(groups)-1] = []string{c.Gold, c.Answer}
		case joined > 0 && min(a, b) == 0 && c.Share >= slight && len(groups[joined-1]) < mostInGroup:
			newcomer := c.Gold
			if a > 0 {
				newcomer = c.Answer
			}
			groupOf[newcomer], groups[joined-1] = joined, append(groups[joined-1], newcomer)
		}
	}
	for _, group := range groups {
		slices.SortFunc(group, func(a, b string) int { return slices.Index(m.labels, a) - slices.Index(m.labels, b) })
	}
	return groups
}
