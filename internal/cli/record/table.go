package record

import (
	"fmt"
	"slices"
	"strings"
)

// A table is TSV or CSV.
type table struct {
	layout
	continues bool // the file before had the same header
}

func (t *table) next(b *Block, r *Record) error {
	row, q := t.firstRow(b.data)
	r.Raw, b.data = row, b.data[len(row):]
	_, r.End = b.takeLine()
	if q == asCSV {
		b.line += strings.Count(row, "\n")
	}
	cells, err := b.splitter.split(row, t.dialect, q)
	switch {
	case r.Line < t.firstLine && t.continues:
		r.Kind = dropped
	case r.Line == t.headerLine:
		r.Kind = Header
	case r.Line < t.firstLine || row == t.header && t.width > 1:
		r.Kind = Filler
	case err == nil && allBlank(cells) && (t.width > 1 || q != asCSV): // in one column, "" is an empty text
		r.Kind = Filler
	case err != nil:
		return err
	default:
		return t.read(r, cells, b.labelled())
	}
	return nil
}

// read completes r from the cells of its row.
func (t *table) read(r *Record, cells []string, labelled bool) error {
	r.Missing = max(0, t.width-len(cells))
	switch {
	case len(cells) <= t.label || len(cells) <= t.text && labelled:
		return fmt.Errorf("the row has %d of the table's %d cells: put %s between them, and each record on one line or in CSV's quotes",
			len(cells), t.width, t.separatorName())
	case len(cells) <= t.text && !t.quoted && !blank(cells[len(cells)-1]):
		return fmt.Errorf("the row ends before column %d, its text: put %s between its cells", t.text+1, t.separatorName())
	case len(cells) <= t.text:
		return nil
	}
	if err := t.readLabels(r, cells); err != nil {
		return err
	}
	r.Text = cells[t.text]
	if len(cells) > t.width {
		return t.narrow(r, cells)
	}
	return nil
}

func (t *table) readLabels(r *Record, cells []string) error {
	switch {
	case t.flags != nil && len(cells) <= slices.Max(t.flags):
		return fmt.Errorf("the row has %d of the table's %d cells, and lacks a label's", len(cells), t.width)
	case t.flags != nil:
		return fromFlags(r, t.flagNames, func(i int) string { return cells[t.flags[i]] })
	case t.label >= 0:
		return t.fromCell(r, cells[t.label])
	}
	return nil
}

// narrow mends a row that has too many cells, if they are empty or can only be more of the text.
func (t *table) narrow(r *Record, cells []string) error {
	separator := string(t.separator)
	kept, bare := strings.CutSuffix(r.Raw, separator+strings.Join(cells[t.width:], separator))
	if bare && allBlank(cells[t.width:]) {
		r.Raw = kept
		return nil
	}
	r.Text = strings.Join(cells[t.text:], separator)
	kept, bare = strings.CutSuffix(r.Raw, r.Text)
	if !bare || !t.spills {
		return fmt.Errorf("the row has %d cells and the table has %d: %s inside a text needs CSV's quotes around it",
			len(cells), t.width, t.separatorName())
	}
	if t.quoted {
		r.Raw = kept + Quote(r.Text)
	}
	return nil
}

// Quote returns text as a CSV cell in quotes.
func Quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func allBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimLeft(cell, " ") != "" })
}

func (d dialect) separatorName() string {
	if d.separator == '\t' {
		return "a tab"
	}
	return fmt.Sprintf("a %q", string(d.separator))
}
