package metrics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// Past maxMatrix labels a matrix is wider than a screen, and its largest cells are listed instead.
const (
	maxMatrix     = 24
	maxConfusions = 20
)

// String returns the report as tables, with scores in per cent.
func (r Report) String() string {
	totals := fmt.Sprintf("texts        %d\naccuracy     %.2f%%\n", r.Texts, 100*r.Accuracy)
	if r.Sets {
		totals = fmt.Sprintf("texts        %d\nexact sets   %.2f%%\nmicro F1     %.2f%%\n", r.Texts, 100*r.Accuracy, 100**r.MicroF1)
	}
	totals += fmt.Sprintf("macro F1     %.2f%%\nweighted F1  %.2f%%\n", 100*r.MacroF1, 100*r.WeightedF1)
	tables := []string{totals, r.labelTable("label", "texts"), r.confusionTable("label", "texts"), r.lengthTable(), r.thresholdTable()}
	if r.WantedPrecision > 0 {
		tables = append(tables, r.precisionTable())
	}
	return strings.Join(tables, "\n")
}

// labelTable returns each label's scores, under headings that say what is labelled with what.
func (r Report) labelTable(label, texts string) string {
	rows := []string{label + "\tprecision\trecall\tF1\t" + texts}
	for _, s := range r.Labels {
		rows = append(rows, fmt.Sprintf("%s\t%.2f\t%.2f\t%.2f\t%d", s.Label, 100*s.Precision, 100*s.Recall, 100*s.F1, s.Texts))
	}
	return table(rows)
}

// confusionTable returns the confusion matrix or, for many labels, the commonest mistakes.
func (r Report) confusionTable(label, texts string) string {
	if len(r.Labels) > maxMatrix || r.Sets {
		return r.mistakeTable(texts)
	}
	// Long labels are numbered, so that they do not set the columns' width.
	numbered := slices.ContainsFunc(r.Labels, func(s LabelScore) bool { return len(s.Label) > 8 })
	rows := []string{label + ` \ answer`}
	for i, gold := range r.Labels {
		heading, row := gold.Label, gold.Label
		if numbered {
			heading, row = fmt.Sprintf("(%d)", i+1), fmt.Sprintf("(%d) %s", i+1, gold.Label)
		}
		if numbered && gold.Texts == 0 {
			heading = row // as it has no row to name it
		}
		rows[0] += "\t" + heading
		for _, answer := range r.Labels {
			row += fmt.Sprintf("\t%d", r.Confusion[gold.Label][answer.Label])
		}
		if gold.Texts > 0 {
			rows = append(rows, row)
		}
	}
	return table(rows)
}

func (r Report) mistakeTable(texts string) string {
	type mistake struct {
		gold, answer string
		texts        int
	}
	var mistakes []mistake
	for gold, answers := range r.Confusion {
		for answer, n := range answers {
			if answer != gold {
				mistakes = append(mistakes, mistake{gold, answer, n})
			}
		}
	}
	slices.SortFunc(mistakes, func(a, b mistake) int {
		return cmp.Or(b.texts-a.texts, cmp.Compare(a.gold, b.gold), cmp.Compare(a.answer, b.answer))
	})
	rows := []string{"commonest mistakes\tanswer\t" + texts}
	for _, m := range mistakes[:min(len(mistakes), maxConfusions)] {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%d", m.gold, m.answer, m.texts))
	}
	return table(rows)
}

// Span returns the band's lengths, as in 10-19 or 640+.
func (s LengthScore) Span(dash string) string {
	if s.To == 0 {
		return fmt.Sprintf("%d+", s.From)
	}
	return fmt.Sprintf("%d%s%d", s.From, dash, s.To)
}

func (r Report) lengthTable() string {
	rows := []string{"characters\taccuracy\ttexts"}
	if r.Sets {
		rows[0] = "characters\texact sets\ttexts"
	}
	for _, s := range r.ByLength {
		rows = append(rows, fmt.Sprintf("%s\t%.2f\t%d", s.Span("-"), 100*s.Accuracy, s.Texts))
	}
	return table(rows)
}

func (r Report) thresholdTable() string {
	rows := []string{"confidence\tprecision\trecall\ttexts"}
	if r.Target != "" {
		rows[0] = "P(" + r.Target + ")\tprecision\trecall\ttexts"
	}
	for _, s := range r.ByThreshold {
		rows = append(rows, fmt.Sprintf(">= %.2f\t%.2f\t%.2f\t%d", s.Threshold, 100*s.Precision, 100*s.Recall, s.Texts))
	}
	return table(rows)
}

// table aligns rows of tab-separated cells: the first to the left, the rest to the right.
func table(rows []string) string {
	width := 0
	for _, row := range rows {
		name, _, _ := strings.Cut(row, "\t")
		width = max(width, len([]rune(name)))
	}
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 0, ' ', tabwriter.AlignRight)
	for _, row := range rows {
		name, cells, _ := strings.Cut(row, "\t")
		fmt.Fprintf(w, "%-*s\t  %s\t\n", width, name, strings.ReplaceAll(cells, "\t", "\t  "))
	}
	_ = w.Flush() // a Builder does not fail
	return out.String()
}
