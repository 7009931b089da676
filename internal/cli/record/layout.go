package record

// This file learns a table's layout from its first rows: the separator, the
// header, and what lies above it. Names decide where there are any, and the
// shape of the cells decides otherwise (see columns.go).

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

// A sampleRow is a row with something in it.
type sampleRow struct {
	raw    string
	line   int
	cells  []string // trimmed
	used   int      // cells, without the empty ones at the end
	filled int      // cells that are not empty
	quoted int      // cells that are in quotes
	broken bool
}

func (r sampleRow) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// A sample is a table's first rows, as one dialect reads them.
type sample struct {
	dialect
	rows   []sampleRow
	header int // index in rows, or -1
}

func newSample(head string, line int, d dialect, o *Options) sample {
	s := sample{dialect: d}
	var cells []cell
	for ; head != "" && len(s.rows) < maxSampleRows; line++ {
		var length int
		var err error
		cells, length, err = d.row(cells[:0], head)
		row := sampleRow{raw: head[:length], line: line, broken: err != nil}
		for i, c := range cells {
			value := head[c.start:c.end]
			if c.escaped {
				value = string(appendValue(nil, value))
			}
			value = strings.TrimFunc(value, invisible)
			if row.cells = append(row.cells, value); value != "" {
				row.used, row.filled = i+1, row.filled+1
				if c.quoted {
					row.quoted++
				}
			}
		}
		if row.filled > 0 {
			s.rows = append(s.rows, row)
		}
		line += strings.Count(row.raw, "\n")
		_, _, head = cutLine(head[length:])
	}
	s.header = s.findHeader(o)
	return s
}

func (s sample) count(is func(sampleRow) bool) (n int) {
	for _, row := range s.rows {
		if is(row) {
			n++
		}
	}
	return n
}

// commonest returns the commonest value of a measure of the rows, the least in a tie.
func commonest(rows []sampleRow, measure func(sampleRow) int) (value, times int) {
	counts := map[int]int{}
	for _, row := range rows {
		v := measure(row)
		if counts[v]++; counts[v] > times || counts[v] == times && v < value {
			value, times = v, counts[v]
		}
	}
	return value, times
}

func allCells(r sampleRow) int    { return len(r.cells) }
func filledCells(r sampleRow) int { return r.filled }

// findHeader returns the row that names the columns, if names show one.
func (s sample) findHeader(o *Options) int {
	if o.Header != nil && !*o.Header {
		return -1
	}
	usual, _ := commonest(s.rows, filledCells)
	titlesOnly, found := true, -1
	for i, row := range s.rows[:min(len(s.rows), maxTitleRows)] {
		named := row.names(o.TextField)
		text := named || findName(row.cells, "", textNames) >= 0
		label := row.names(o.LabelField) || findName(row.cells, "", labelNames) >= 0
		id := findName(row.cells, "", []string{"id"}) >= 0
		switch {
		case !text && !label, s.recurs(i):
		case text && label, named:
			return i
		case found >= 0 && row.filled <= s.rows[found].filled:
		case row.filled == 1 && (usual > 1 && i+1 < len(s.rows) && s.separator == '\t' || i > 0 && !titlesOnly):
		case row.filled > 2 && row.filled >= usual, titlesOnly && (id || !s.looksLikeData(i)):
			found = i
		}
		// A title has fewer cells than the table, or an empty row under it.
		titlesOnly = titlesOnly && row.filled < usual || s.gapAfter(i) && found < 0
	}
	if found < 0 && o.Header != nil {
		return slices.IndexFunc(s.rows, func(r sampleRow) bool { return r.filled >= usual })
	}
	return found
}

func (r sampleRow) nextLine() int { return r.line + 1 + strings.Count(r.raw, "\n") }

func (s sample) gapAfter(i int) bool {
	return i+1 < len(s.rows) && s.rows[i+1].line > s.rows[i].nextLine()
}

// titles returns how many rows at the top are narrower than the table and set off by an empty row.
func (s sample) titles() (n int) {
	usual, _ := commonest(s.rows, filledCells)
	for i := 0; i < min(len(s.rows), maxTitleRows) && s.rows[i].filled < usual; i++ {
		if s.gapAfter(i) {
			n = i + 1
		}
	}
	return n
}

// recurs reports whether a cell of row i comes again further down its column, as a label does.
func (s sample) recurs(i int) bool {
	row := s.rows[i]
	for c, value := range row.cells {
		again := value != "" && slices.ContainsFunc(s.rows[i+1:], func(r sampleRow) bool { return r.cell(c) == value && r.raw != row.raw })
		// Under the name "comment", one of many texts may well be that word.
		if again && (findName([]string{value}, "", textNames) < 0 || measure(s.rows, c).repeats()) {
			return true
		}
	}
	return false
}

// looksLikeData reports whether row i is like "en<TAB>message" above "fr<TAB>bonjour".
func (s sample) looksLikeData(i int) bool {
	if i+1 == len(s.rows) || s.rows[i].used != 2 {
		return false
	}
	first, next := s.rows[i].cells[0], s.rows[i+1].cells[0]
	return len(first) == len(next) && !numeric(next) && findName([]string{first}, "", slices.Concat(textNames, labelNames)) < 0
}

// names reports whether a cell is field, which the user gave as a name and not a number.
func (r sampleRow) names(field string) bool {
	return !numeric(field) && findName(r.cells, field, nil) >= 0
}

// fit scores the dialect: 0 if it does not split the rows, and over 1 if it finds a header.
func (s sample) fit(o *Options) float64 {
	if len(s.rows) == 0 {
		return 0
	}
	if s.header >= 0 && len(s.rows[s.header].cells) > 1 {
		return 2 + float64(s.rows[s.header].filled)/maxColumns
	}
	width, times := commonest(s.rows, allCells)
	split := s.count(func(r sampleRow) bool { return len(r.cells) > 1 })
	switch {
	case s.header >= 0 && split < len(s.rows)-1:
		return 0 // one named column
	case s.separator == '\t' && 2*split > len(s.rows):
		return 1 // prose has no tabs
	case width > 1 && o.labelled():
		return 0.45 * float64(times+split) / float64(len(s.rows))
	case width > 1 && 10*times >= 8*len(s.rows) && (s.header >= 0 || !s.splitsProse()):
		return 0.9 * float64(times) / float64(len(s.rows))
	}
	return 0
}

// splitsProse reports whether the separators are punctuation: a space follows
// each, and several words come before the first.
func (s sample) splitsProse() bool {
	return 2*s.count(func(r sampleRow) bool {
		sep := string(s.separator)
		return r.quoted == 0 && strings.Count(r.raw, sep) == strings.Count(r.raw, sep+" ") && strings.Contains(r.cells[0], " ")
	}) > len(s.rows)
}

// readTabs returns head as tab-separated rows. There a quote is text, unless the
// writer plainly used CSV's rules.
func readTabs(head string, line int, format Format, o *Options) sample {
	quoted := newSample(head, line, dialect{'\t', true}, o)
	some := quoted.count(func(r sampleRow) bool { return r.quoted > 0 })
	all := quoted.count(func(r sampleRow) bool { return r.quoted == r.filled && r.filled > 1 })
	clean := quoted.count(func(r sampleRow) bool { return r.broken }) == 0
	if o.Format == CSV || clean && (format == CSV && some > 0 || 2*all > len(quoted.rows)) {
		return quoted
	}
	return newSample(head, line, dialect{'\t', false}, o)
}

// bestSample tries each separator on head.
func bestSample(head string, format Format, o *Options) sample {
	// Excel writes and obeys a first line such as "sep=;".
	if first, _, rest := cutLine(head); len(first) == 5 && strings.EqualFold(first[:4], "sep=") && strings.ContainsAny(first[4:], "\t,;|:") {
		return newSample(rest, 2, dialect{first[4], true}, o)
	}
	best := readTabs(head, 1, format, o)
	fit := best.fit(o)
	if format == TSV && (fit >= 1 || o.Format == TSV) {
		return best
	}
	for _, separator := range []byte(",;|") {
		s := newSample(head, 1, dialect{separator, true}, o)
		f := s.fit(o)
		if format == TSV && f < 0.85 && (f == 0 || s.splitsProse()) {
			continue
		}
		if f > fit || fit == 0 && format == CSV && separator == ',' {
			best, fit = s, f
		}
	}
	return best
}

func newTable(head string, about *Source, o *Options) (*table, error) {
	s := bestSample(head, about.Format, o)
	about.Separator, about.Quoted, about.Adds = s.separator, s.quoted, o.Adds
	t := &table{dialect: s.dialect, width: 1, label: -1}
	if len(s.rows) == 0 {
		return t, nil
	}
	oneColumn := !o.labelled() && s.header < 0 && s.fit(o) == 0 && o.TextField == ""
	if oneColumn && (about.Format == TSV || len(s.rows[0].cells) > 1) {
		t.spills = true
		return t, nil
	}
	if n := s.titles(); n > 0 && s.header < 0 {
		s.rows = s.rows[n:]
		o.note(fmt.Sprintf("%s: the rows above line %d are read as a title", about.Name, s.rows[0].line))
	}
	if s.header < 0 && o.Header == nil && (oneColumn || s.rows[0].filled > 1) {
		if possibly, probably := s.startsWithNames(); probably {
			s.header = 0
			o.note(about.Name + ": the first row is read as column names; --header=false reads it as data")
		} else if possibly {
			o.note(about.Name + ": the first row is read as data; --header reads it as column names")
		}
	}
	var names []string
	rows := s.rows[s.header+1:]
	t.firstLine = s.rows[0].line
	if !oneColumn {
		t.width, _ = commonest(rows, allCells)
	}
	if s.header >= 0 {
		header := s.rows[s.header]
		names, t.width = header.cells, len(header.cells)
		t.header, t.headerLine = strings.Clone(header.raw), header.line
		t.firstLine = header.nextLine()
		about.Adds = freeNames(o.Adds, names)
	}
	if o.labelled() && about.label == "" && t.width < 2 {
		return nil, about.ErrorAt(s.rows[0].line, errors.New("no labels here: write label<TAB>text on each line, or put each label's files in a folder of its name"))
	}
	if err := t.chooseColumns(names, rows, about, o); err != nil {
		return nil, about.ErrorAt(t.headerLine, err)
	}
	t.spills = t.text == t.width-1 && (t.width <= 2 || t.header != "" && !t.quoted)
	return t, nil
}

// startsWithNames judges whether the first row is a header of unfamiliar names:
// words above numbers, single words above sentences, or a word alone among labels
// that repeat. The last may also be a rare label with a short text.
func (s sample) startsWithNames() (possibly, probably bool) {
	first, rest := s.rows[0], s.rows[1:]
	// A header may come again where files were joined, but not often.
	copies := s.count(func(r sampleRow) bool { return r.raw == first.raw }) - 1
	if 10*copies > len(rest) || s.recurs(0) || slices.ContainsFunc(first.cells, numeric) {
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
