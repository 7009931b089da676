package record

// This file learns a table's layout from its first rows: the separator, the
// header, and what lies above it. columns.go then chooses among the columns.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxTitleRows  = 20
	maxSampleRows = 1000
)

// A layout is all that must be known to read a table.
type layout struct {
	dialect
	width       int      // cells in a row
	names       []string // of the columns, if there is a header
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
	oneColumn := !o.labelled() && s.header < 0 && s.fit(o) == 0 && o.TextField == ""
	if oneColumn && (source.Format == TSV || len(s.rows[0].cells) > 1) {
		l.spills = true
		return l, nil
	}
	if s.header < 0 {
		s.guessHeader(source, o)
	}
	rows := s.rows[s.header+1:]
	l.firstLine = s.rows[0].line
	if s.header >= 0 {
		header := s.rows[s.header]
		l.names, l.width = header.cells, len(header.cells)
		l.header, l.headerLine, l.firstLine = header.raw, header.line, header.nextLine()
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
		cells, _ := splitter.split(row.raw, d.separator, row.quoting) // a fault is reported when the row is read
		for _, cell := range cells {
			cell = strings.TrimFunc(cell, invisible)
			row.cells = append(row.cells, cell)
			if cell != "" {
				row.filled++
			}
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
		return newSample(rest, 2, dialect{first[4], true}, o)
	}
	best := tabSample(head, format, o)
	bestFit := best.fit(o)
	if format == TSV && (bestFit >= 1 || o.Format == TSV) {
		return best
	}
	for _, separator := range []byte(",;|") {
		s := newSample(head, 1, dialect{separator, true}, o)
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
	s := newSample(head, 1, dialect{'\t', true}, o)
	broken := s.share(func(r sampleRow) bool { return r.quoting >= runaway })
	some := s.share(func(r sampleRow) bool { return r.quoting == asCSV })
	wholly := s.share(func(r sampleRow) bool {
		return r.quoting == asCSV && r.raw[0] == '"' && strings.Contains(r.raw, "\"\t\"")
	})
	if o.Format == CSV || broken == 0 && (format == CSV && some > 0 || wholly > 0.5) {
		return s
	}
	return newSample(head, 1, dialect{'\t', false}, o)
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

// narrowRows returns how many rows at the top have fewer cells than the table, as a title has.
func (s sample) narrowRows() int {
	usual := commonest(s.rows, filledCells)
	return min(slices.IndexFunc(s.rows, func(r sampleRow) bool { return r.filled >= usual }), maxTitleRows)
}

// gapBefore reports whether an empty row comes between row i and the one above.
func (s sample) gapBefore(i int) bool {
	return i > 0 && i < len(s.rows) && s.rows[i].line > s.rows[i-1].nextLine()
}

// namedHeader returns the row that has the user's names for columns, or usual ones, or -1.
func (s sample) namedHeader(o *Options) int {
	if o.Header != nil && !*o.Header {
		return -1
	}
	found, narrow := -1, s.narrowRows()
	for i, row := range s.rows[:min(len(s.rows), maxTitleRows)] {
		given := row.has(o.TextField)
		text := given || findName(row.cells, "", textNames) >= 0
		label := row.has(o.LabelField) || findName(row.cells, "", labelNames) >= 0
		// One usual name may be a text that is just that word, so it counts only where a header can stand.
		onTop := i <= narrow || narrow > 0 && s.gapBefore(i)
		title := i < narrow && row.filled == 1 && row.cells[0] != "" && (s.separator == '\t' || s.gapBefore(i+1))
		switch {
		case !text && !label, s.recurs(i):
		case text && label, given:
			return i
		case onTop && !title && !s.looksLikeData(i) && (found < 0 || row.filled > s.rows[found].filled):
			found = i
		}
	}
	return found
}

// has reports whether a cell is field, which the user gave as a name and not a number.
func (r sampleRow) has(field string) bool {
	return !numeric(field) && findName(r.cells, field, nil) >= 0
}

// recurs reports whether a cell of row i comes again further down its column, as a label does.
func (s sample) recurs(i int) bool {
	row := s.rows[i]
	for c, value := range row.cells {
		again := value != "" && slices.ContainsFunc(s.rows[i+1:], func(r sampleRow) bool { return r.cell(c) == value && r.raw != row.raw })
		// Under the name "comment", one of many texts may well be that word.
		if again && (!isName(value, textNames) || measure(s.rows, c).repeats()) {
			return true
		}
	}
	return false
}

// looksLikeData reports whether row i is like "en<TAB>message" above "fr<TAB>bonjour".
func (s sample) looksLikeData(i int) bool {
	if i+1 == len(s.rows) || s.rows[i].filled != 2 {
		return false
	}
	first, next := s.rows[i].cells[0], s.rows[i+1].cells[0]
	return first != "" && len(first) == len(next) && !numeric(next) && !isName(first, slices.Concat(textNames, labelNames, []string{"id"}))
}

// guessHeader is for a table with no known names. It drops the narrow rows that
// an empty row sets off as a title, and judges whether the next is a header.
func (s *sample) guessHeader(source *Source, o *Options) {
	for i := s.narrowRows(); i > 0; i-- {
		if s.gapBefore(i) {
			s.rows = s.rows[i:]
			o.note(fmt.Sprintf("%s: the rows above line %d are read as a title", source.Name, s.rows[0].line))
			break
		}
	}
	switch possibly, probably := s.startsWithNames(); {
	case o.Header != nil:
		if *o.Header {
			s.header = 0
		}
	case probably:
		s.header = 0
		o.note(source.Name + ": the first row is read as column names; --header=false reads it as data")
	case possibly:
		o.note(source.Name + ": the first row is read as data; --header reads it as column names")
	}
}

// startsWithNames judges whether the first row is a header of unfamiliar names:
// words above numbers, single words above sentences, or a word alone among labels
// that repeat. The last may also be a rare label with a short text.
func (s sample) startsWithNames() (possibly, probably bool) {
	first, rest := s.rows[0], s.rows[1:]
	// A header may come again where files were joined, but not often.
	copies := sample{rows: rest}.share(func(r sampleRow) bool { return r.raw == first.raw })
	if copies > 0.1 || s.recurs(0) || slices.ContainsFunc(first.cells, numeric) {
		return false, false
	}
	words := 0
	for _, name := range first.cells {
		// Counting bytes too serves scripts without spaces.
		words = max(words, len(strings.Fields(name)), len(name)/12)
	}
	for i, name := range first.cells {
		switch c := measure(rest, i); {
		case name == "" || c.filled == 0:
		case c.numbers == c.filled && first.filled > 1, words == 1 && c.words >= 4*c.filled && s.separator != '\t':
			return true, true
		case words <= 3 && first.filled > 1 && 4*c.singles <= c.filled && c.distinct*c.distinct <= 40*c.filled:
			possibly = true
		}
	}
	return possibly, possibly && words == 1
}
