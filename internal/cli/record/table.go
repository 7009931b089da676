package record

import (
	"errors"
	"fmt"
	"strings"
)

// A dialect is how a table's cells are written.
type dialect struct {
	separator byte
	quoted    bool
}

// A cell is a span of a row, without its quotes.
type cell struct {
	start, end int
	quoted     bool
	escaped    bool // it holds doubled quotes
}

var errOpenQuote = errors.New(`a cell opens a quote and does not close it: write a " inside quotes as "", or use --format tsv if quotes are text`)

// maxColumns is what a spreadsheet holds. A wider row's later cells are not recorded.
const maxColumns = 16384

// closeQuote finds the end of the cell whose opening quote is at open. It returns
// the closing quote's index and that of the separator or line feed after it, which
// is len(data) if there is none yet. If other text follows the quote, as in
// `"Hello" she said`, the quotes are text and next is -1.
func (d dialect) closeQuote(data string, open int) (closing, next int, escaped bool) {
	for closing = open + 1; ; closing += 2 {
		i := strings.IndexByte(data[closing:], '"')
		if i < 0 {
			return len(data), len(data), escaped
		}
		if closing += i; closing+1 == len(data) || data[closing+1] != '"' {
			break
		}
		escaped = true
	}
	for next = closing + 1; next < len(data) && data[next] != d.separator && data[next] != '\n'; next++ {
		if data[next] != ' ' && data[next] != '\r' {
			return closing, -1, escaped
		}
	}
	return closing, next, escaped
}

// cut hops from quote to quote, since only they can hide a line's end.
func (d dialect) cut(data string) (whole int) {
	if !d.quoted {
		return wholeLines(data)
	}
	for at := 0; ; {
		open := strings.IndexByte(data[at:], '"')
		if open < 0 {
			open = len(data) - at
		}
		if n := wholeLines(data[at : at+open]); n > 0 {
			whole = at + n
		}
		if open += at; open == len(data) {
			return whole
		}
		before := open - 1
		for before >= 0 && data[before] == ' ' {
			before--
		}
		at = open + 1
		if before < 0 || data[before] == d.separator || data[before] == '\n' {
			if _, next, _ := d.closeQuote(data, open); next >= 0 {
				at = next
			}
		}
	}
}

// row appends the cells of data's first row to cells, and returns the row's length
// without its line end. A row with a fault is still split, as if its quote were text.
func (d dialect) row(cells []cell, data string) (_ []cell, length int, err error) {
	line, _, _ := cutLine(data)
	length = len(line)
	for at := 0; ; {
		open := at
		for d.quoted && open < length && data[open] == ' ' {
			open++
		}
		if d.quoted && open < length && data[open] == '"' {
			closing, next, escaped := d.closeQuote(data, open)
			if next >= 0 && closing < len(data) {
				if closing > length {
					line, _, _ = cutLine(data[closing:])
					length = closing + len(line)
				}
				if len(cells) < maxColumns {
					cells = append(cells, cell{open + 1, closing, true, escaped})
				}
				if next >= length {
					return cells, length, err
				}
				at = next + 1
				continue
			}
			if closing >= length {
				err = errOpenQuote
			}
		}
		n := strings.IndexByte(data[at:length], d.separator)
		if n < 0 {
			return append(cells, cell{start: at, end: length}), length, err
		}
		if len(cells) < maxColumns {
			cells = append(cells, cell{start: at, end: at + n})
		}
		at += n + 1
	}
}

// appendValue appends what a cell with doubled quotes stands for.
func appendValue(dst []byte, escaped string) []byte {
	for {
		i := strings.IndexByte(escaped, '"')
		if i < 0 {
			return append(dst, escaped...)
		}
		dst, escaped = append(dst, escaped[:i+1]...), escaped[i+2:]
	}
}

// A table is TSV or CSV.
type table struct {
	dialect
	width       int // cells in a row
	text, label int // columns, from 0; label may be -1
	// spills says that separators after the text's start are part of it, as in
	// "en,Well, no" under "label,text".
	spills bool

	header     string // its row as written, if any
	headerLine int
	firstLine  int  // of data
	continues  bool // the file before had the same header
}

func (t *table) parse(b *Block, visit func(*Record) error) error {
	r := &b.record
	for data, line := b.data, b.line; data != ""; line++ {
		cells, length, err := t.row(b.cells[:0], data)
		b.cells = cells
		r.Raw, r.Line, r.Kind, r.Missing = data[:length], line, Data, 0
		_, r.End, data = cutLine(data[length:])
		if t.quoted && hasQuoted(cells) {
			line += strings.Count(r.Raw, "\n")
		}
		if r.Line < t.firstLine || r.Raw == t.header || emptyCells(r.Raw, cells) {
			if r.Text, r.Label, r.Kind = "", "", Filler; r.Line == t.headerLine {
				r.Kind = Header
			}
			if r.Line < t.firstLine && t.continues {
				continue
			}
		} else if err = t.read(b, r, err); err != nil {
			if err = b.reject(r, err); err != nil {
				return err
			}
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// read completes r from b.cells, unless splitting them gave an error.
func (t *table) read(b *Block, r *Record, splitting error) error {
	cells := b.cells
	r.Missing = max(0, t.width-len(cells))
	switch {
	case splitting != nil:
		return splitting
	case len(cells) <= t.label || len(cells) <= t.text && b.reader.options.labelled():
		return fmt.Errorf("the row has %d of the table's %d cells: put %s between them, and each record on one line or in CSV's quotes",
			len(cells), t.width, separatorName(t.separator))
	case len(cells) <= t.text && !emptyCells(r.Raw, cells[len(cells)-1:]) && !t.quoted:
		return fmt.Errorf("the row ends before column %d, its text: put %s between its cells", t.text+1, separatorName(t.separator))
	case len(cells) <= t.text:
		r.Text = ""
		return nil
	}
	r.Text = b.value(r.Raw, cells[t.text])
	if t.label >= 0 {
		if r.Label = b.value(r.Raw, cells[t.label]); r.Label == "" {
			return errors.New("the label is empty")
		}
	}
	if len(cells) <= t.width {
		return nil
	}
	if extra := cells[t.width:]; emptyCells(r.Raw, extra) && !hasQuoted(extra) {
		r.Raw = r.Raw[:extra[0].start-1]
		return nil
	}
	if !t.spills || hasQuoted(cells[t.text:]) {
		return fmt.Errorf("the row has %d cells and the table has %d: %s inside a text needs CSV's quotes around it",
			len(cells), t.width, separatorName(t.separator))
	}
	before := r.Raw[:cells[t.text].start]
	if r.Text = r.Raw[len(before):]; t.quoted {
		r.Raw = before + `"` + strings.ReplaceAll(r.Text, `"`, `""`) + `"`
	}
	return nil
}

func (b *Block) value(row string, c cell) string {
	if !c.escaped {
		return row[c.start:c.end]
	}
	start := len(b.scratch)
	b.scratch = appendValue(b.scratch, row[c.start:c.end])
	return b.since(start)
}

func hasQuoted(cells []cell) bool {
	for _, c := range cells {
		if c.quoted {
			return true
		}
	}
	return false
}

func emptyCells(row string, cells []cell) bool {
	for _, c := range cells {
		for i := c.start; i < c.end; i++ {
			if row[i] != ' ' {
				return false
			}
		}
	}
	return true
}

func separatorName(separator byte) string {
	if separator == '\t' {
		return "a tab"
	}
	return fmt.Sprintf("a %q", string(separator))
}
