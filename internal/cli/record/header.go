package record

// This file finds a table's header. A row that is taken for one, or for a title,
// gets no answer, so a row that may be either stops the run.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
		onTop := i <= narrow || (narrow > 0 || len(row.cells) == 1) && s.gapBefore(i)
		title := i < narrow && row.filled == 1 && row.cells[0] != "" && (s.separator == '\t' || s.gapBefore(i+1))
		switch {
		case !text && !label, s.recurs(i):
		case text && label, given:
			return i
		case onTop && !title && !slices.ContainsFunc(row.cells, numeric) && !s.looksLikeData(i) && (found < 0 || row.filled > s.rows[found].filled):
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

// settleHeader checks the header that names show or, if there is none, looks for one of unfamiliar names.
func (s *sample) settleHeader(source *Source, o *Options) error {
	if o.Header == nil && s.dataAboveHeader() {
		return source.ErrorAt(s.rows[s.header].line, errors.New("this looks like a header, with data above it: --header passes over the rows above, and --header=false reads them all as data"))
	}
	top := s.header
	if top < 0 {
		top = s.narrowRows()
		for top > 0 && !s.gapBefore(top) {
			top--
		}
	}
	if top > 0 {
		o.note(fmt.Sprintf("%s: the rows above line %d are read as a title", source.Name, s.rows[top].line))
	}
	s.rows = s.rows[top:]
	switch possibly, probably := s.startsWithNames(); {
	case s.header >= 0 || o.Header != nil && *o.Header:
		s.header = 0
	case o.Header != nil:
	case probably:
		s.header = 0
		o.note(source.Name + ": the first row is read as column names; --header=false reads it as data")
	case possibly:
		return source.ErrorAt(s.rows[0].line, errors.New("cannot tell whether this row names the columns: add --header, or --header=false"))
	}
	return nil
}

// dataAboveHeader reports whether the rows above the header may be data. An empty
// row sets them off as a title, except in one column, where it may be an empty text.
func (s sample) dataAboveHeader() bool {
	if s.header <= s.narrowRows() {
		return false
	}
	header := s.rows[s.header]
	asFull := slices.ContainsFunc(s.rows[:s.header], func(r sampleRow) bool { return r.filled >= header.filled })
	return asFull && (!s.gapBefore(s.header) || len(header.cells) == 1)
}

// numbersColumns reports whether the row is 0, 1, 2, as pandas names columns that have no names.
func (r sampleRow) numbersColumns() bool {
	cells := r.cells
	if cells[0] == "" {
		cells = cells[1:] // above the index
	}
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 0
}

// startsWithNames judges whether the first row is a header of unfamiliar names.
// Words above numbers are, and so are single words above sentences. A short row
// above labels that repeat may instead be a rare label, and a lone word a short text.
func (s sample) startsWithNames() (possibly, probably bool) {
	first, rest := s.rows[0], s.rows[1:]
	if first.numbersColumns() && (len(first.cells) > 1 || !measure(rest, 0).numeric()) {
		return true, true
	}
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
	sentences, labels := false, false
	for i, name := range first.cells {
		switch c := measure(rest, i); {
		case name == "" || c.filled == 0:
		case c.numbers == c.filled && first.filled > 1:
			return true, true
		case 4*c.singles <= c.filled && c.distinct*c.distinct <= 40*c.filled:
			labels = first.filled > 1 && !s.looksLikeData(0)
		case c.words >= 2*words*c.filled:
			sentences = true
			possibly = possibly || words == 1 && c.words >= 4*c.filled && s.separator != '\t'
		}
	}
	probably = words == 1 && (labels && sentences || possibly && first.filled > 1)
	return possibly || labels && words <= 3, probably
}
