package record

// This file learns a table's layout from its first rows. It finds the dialect,
// header.go the header, and columns.go the columns to read.

import (
	"errors"
	"strings"
)

const (
	maxTitleRows  = 20
	maxSampleRows = 1000
)

// A layout is all that must be known to read a table.
type layout struct {
	dialect
	labelling
	width       int      // cells in a row
	names       []string // of the columns, if there is a header
	indexed     bool     // the first column numbers the rows
	text, label int      // columns, from 0; label is -1 if none is read
	// spills says that separators after the text's start are part of it, as in
	// "en,Well, no" under "label,text".
	spills bool

	header     string // its row as written, if any
	headerLine int
	firstLine  int // of data
}

// guessLayout returns the layout of the table that starts with head.
func guessLayout(head string, source *Source, o *Options) (layout, error) {
	s := bestSample(head, source.Format, o)
	l := layout{dialect: s.dialect, width: 1, label: -1}
	if len(s.rows) == 0 {
		return l, nil
	}
	if s.unsureOfQuotes {
		return l, errors.New("cannot tell whether quotes join lines into one text: add --format csv if they do, or --format lines")
	}
	oneColumn := !o.labelled() && s.header < 0 && s.fit(o) == 0 && o.TextField == ""
	if oneColumn && o.Header == nil && (source.Format == TSV || len(s.rows[0].cells) > 1) {
		l.spills = true
		return l, nil
	}
	if err := s.settleHeader(source, o); err != nil {
		return l, err
	}
	rows := s.rows[s.header+1:]
	l.firstLine = s.rows[0].line
	if s.header >= 0 {
		header := s.rows[s.header]
		l.width, l.indexed = len(header.cells), header.cells[0] == "" && measure(rows, 0).numeric()
		l.header, l.headerLine, l.firstLine = header.raw, header.line, header.nextLine()
		if !header.numbersColumns() {
			l.names = header.cells
		}
	} else if !oneColumn {
		l.width = commonest(rows, allCells)
	}
	if o.labelled() && source.label == "" && l.width < 2 {
		return l, source.ErrorAt(s.rows[0].line, errors.New("no labels here: write label<TAB>text on each line, or put each label's files in a folder of its name"))
	}
	if err := l.chooseColumns(rows, source, o); err != nil {
		return l, source.ErrorAt(l.headerLine, err)
	}
	l.spills = l.text == l.width-1 && (l.width <= 2 || l.header != "" && !l.quoted)
	return l, nil
}

// A sample is a table's first rows, as one dialect reads them.
type sample struct {
	dialect
	rows   []sampleRow // without the empty ones
	header int         // index in rows, or -1
	// unsureOfQuotes says that it is one unnamed column, in which a quote opens one line and another closes a later one.
	unsureOfQuotes bool
}

type sampleRow struct {
	raw     string
	quoting quoting
	line    int
	cells   []string // trimmed
	filled  int      // cells that are not empty
}

func (r sampleRow) nextLine() int { return r.line + 1 + strings.Count(r.raw, "\n") }

func allCells(r sampleRow) int    { return len(r.cells) }
func filledCells(r sampleRow) int { return r.filled }

func newSample(head string, line int, d dialect, o *Options) sample {
	s := sample{dialect: d}
	var splitter splitter
	for head != "" && len(s.rows) < maxSampleRows {
		row := sampleRow{line: line}
		row.raw, row.quoting = d.firstRow(head)
		cells, _ := splitter.split(row.raw, d, row.quoting) // a fault is reported when the row is read
		for _, cell := range cells {
			cell = strings.TrimFunc(cell, invisible)
			row.cells = append(row.cells, cell)
			if cell != "" {
				row.filled++
			}
		}
		if row.raw == `""` && d.quoted { // pandas's empty text, in one column
			row.filled = 1
		}
		if row.filled > 0 {
			s.rows = append(s.rows, row)
		}
		line = row.nextLine()
		_, _, head = cutLine(head[len(row.raw):])
	}
	s.header = s.namedHeader(o)
	return s
}

// share returns the fraction of the rows that pass a test.
func (s sample) share(test func(sampleRow) bool) float64 {
	n := 0
	for _, row := range s.rows {
		if test(row) {
			n++
		}
	}
	return float64(n) / float64(max(len(s.rows), 1))
}

// commonest returns the commonest value of a measure of the rows, the least in a tie.
func commonest(rows []sampleRow, measure func(sampleRow) int) (value int) {
	counts, times := map[int]int{}, 0
	for _, row := range rows {
		v := measure(row)
		counts[v]++
		if counts[v] > times || counts[v] == times && v < value {
			value, times = v, counts[v]
		}
	}
	return value
}

// bestSample tries each separator on head.
func bestSample(head string, format Format, o *Options) sample {
	// Excel writes and obeys a first line such as "sep=;".
	first, _, rest := cutLine(head)
	if len(first) == 5 && strings.EqualFold(first[:4], "sep=") && strings.ContainsAny(first[4:], "\t,;|:") {
		return newSample(rest, 2, dialect{separator: first[4], quoted: true}, o)
	}
	best := tabSample(head, format, o)
	bestFit := best.fit(o)
	if format == TSV && (bestFit >= 1 || o.Format == TSV) {
		return best
	}
	for _, separator := range []byte(",;|") {
		s := newSample(head, 1, dialect{separator: separator, quoted: true}, o)
		fit := s.fit(o)
		if format == TSV && fit < 0.85 && (fit == 0 || s.splitsProse()) {
			continue
		}
		if fit > bestFit || bestFit == 0 && format == CSV && separator == ',' {
			best, bestFit = s, fit
		}
	}
	return best
}

// tabSample splits head at tabs. There a quote is text, unless the writer plainly used CSV's rules.
func tabSample(head string, format Format, o *Options) sample {
	quoted := newSample(head, 1, dialect{separator: '\t', quoted: true}, o)
	raw := newSample(head, 1, dialect{separator: '\t', rawWidth: commonest(quoted.rows, allCells)}, o)
	inQuotes := func(s sample, part string) float64 {
		return s.share(func(r sampleRow) bool { return r.quoting == asCSV && strings.Contains(r.raw, part) })
	}
	broken := quoted.share(func(r sampleRow) bool { return r.quoting >= runaway }) > 0
	bare := quoted.share(func(r sampleRow) bool { return r.quoting != asCSV && strings.Contains(r.raw, `"`) }) > 0
	// R and some databases quote every text. Excel and pandas quote those with a tab, a line break or a quote.
	// With no header, the last is as likely to be raw text that was once a cell of a CSV.
	always := inQuotes(quoted, "\"\t\"") > 0.5
	signs := inQuotes(quoted, `""`) > 0 || inQuotes(quoted, "") > 0.5 || raw.rawWidth == 1 && inQuotes(quoted, "\n") > 0
	asNeeded := inQuotes(raw, "") > 0 || signs && quoted.header >= 0 && o.Format != TSV
	if o.Format == CSV || !broken && (always || !bare && asNeeded || format == CSV && inQuotes(quoted, "") > 0) {
		return quoted
	}
	raw.unsureOfQuotes = raw.rawWidth == 1 && !broken && !bare && inQuotes(quoted, "\n") > 0 && o.Format != TSV
	return raw
}

// fit scores the separator: 0 if it does not split the rows, 1 for tabs that do, and more for a header.
func (s sample) fit(o *Options) float64 {
	if s.header >= 0 && len(s.rows[s.header].cells) > 1 {
		return 2 + float64(s.rows[s.header].filled)/maxColumns
	}
	width := commonest(s.rows, allCells)
	even := s.share(func(r sampleRow) bool { return len(r.cells) == width })
	split := s.share(func(r sampleRow) bool { return len(r.cells) > 1 })
	switch {
	case s.header >= 0:
		return 0 // one named column
	case s.separator == '\t' && split > 0.5:
		return 1 // prose has no tabs
	case width > 1 && o.labelled():
		return 0.45 * (even + split)
	case width > 1 && even >= 0.8 && !s.splitsProse():
		return 0.9 * even
	}
	return 0
}

// splitsProse reports whether the separators are punctuation: a space follows
// each, and several words come before the first.
func (s sample) splitsProse() bool {
	separator := string(s.separator)
	return s.share(func(r sampleRow) bool {
		spaced := strings.Count(r.raw, separator) == strings.Count(r.raw, separator+" ")
		return r.quoting != asCSV && spaced && strings.Contains(r.cells[0], " ")
	}) > 0.5
}
