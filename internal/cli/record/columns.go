package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A column is the shape of one column's cells in a sample.
type column struct {
	index    int
	filled   int
	distinct int
	singles  int // values that occur once
	numbers  int // cells with no more to them than a number or a date
	words    int
}

func (r sampleRow) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func measure(rows []sampleRow, index int) column {
	c := column{index: index}
	counts := map[string]int{}
	for _, row := range rows {
		if value := row.cell(index); value != "" {
			counts[value]++
		}
	}
	c.distinct = len(counts)
	for value, n := range counts {
		c.filled += n
		c.words += n * countWords(value)
		if numeric(value) {
			c.numbers += n
		}
		if n == 1 {
			c.singles++
		}
	}
	return c
}

// countWords counts spaces or, for the scripts that have none, a word for every few characters outside ASCII.
func countWords(value string) int {
	return max(1+strings.Count(value, " "), (len(value)-utf8.RuneCountInString(value))/12)
}

func numeric(value string) bool {
	return strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789+-.,:/ TZ") == ""
}

func (c column) numeric() bool { return 10*c.numbers > 9*c.filled }
func (c column) repeats() bool { return 2*c.distinct <= c.filled }
func (c column) wordy() bool   { return c.words >= 2*c.filled && !c.numeric() }
func (c column) prose() bool   { return c.wordy() && !c.repeats() }

// moreLikeText reports whether c is plainly the likelier of two columns to hold the texts.
func (c column) moreLikeText(other column) bool {
	switch {
	case c.numeric() != other.numeric():
		return other.numeric()
	case c.repeats() != other.repeats():
		return other.repeats()
	case c.prose() != other.prose():
		return c.prose()
	}
	return c.distinct > 2*other.distinct || c.words > 2*other.words
}

// chooseColumns sets l.text and l.label: as the user says, or by name, or by shape.
func (l *layout) chooseColumns(rows []sampleRow, source *Source, o *Options) (err error) {
	l.text, err = l.givenColumn(o.TextField)
	if err == nil && o.labelled() {
		err = l.givenFlags(o.LabelField)
	}
	if err == nil && o.labelled() && l.flags == nil {
		l.label, err = l.givenColumn(o.LabelField)
	}
	if err == nil {
		err = l.chooseByName(rows, o)
	}
	if err == nil && l.label == l.text && l.text >= 0 {
		err = errors.New("the label and the text are the same column: " + checkColumns)
	}
	if err != nil || len(rows) == 0 {
		l.text = max(l.text, 0)
		return err
	}
	if l.text < 0 {
		l.text = l.likeliestText(l.free(rows))
	}
	if l.text < 0 {
		return l.unsure("text")
	}
	if o.labelled() && l.label < 0 && l.flags == nil && source.label == "" {
		l.findFlags(rows, source, o)
	}
	if l.flags != nil {
		return l.confirm(rows, source, o)
	}
	if o.labelled() && l.label < 0 && !o.FolderLabels && (source.label == "" || l.names == nil) {
		l.label = likeliestLabel(l.free(rows), source.label == "")
	}
	if o.labelled() && l.label < 0 && source.label == "" {
		return l.unsure("label")
	}
	if l.label >= 0 {
		label, text := measure(rows, l.label), measure(rows, l.text)
		if label.prose() && !text.prose() && label.distinct > text.distinct {
			return fmt.Errorf("the label and the text look swapped: try --label-field %d --text-field %d", l.text+1, l.label+1)
		}
	}
	return l.confirm(rows, source, o)
}

// chooseByName sets those of l.text and l.label that the user left open, if a column has a usual name.
func (l *layout) chooseByName(rows []sampleRow, o *Options) (err error) {
	if o.labelled() && o.LabelField == "" && !o.FolderLabels {
		l.label, err = l.namedLabel(rows)
		if l.names == nil && l.width == 2 && l.text != 0 && holdsModelLabels(rows, o.Labels) {
			l.label = 0 // a few short corrections have no shape to go by
		}
	}
	if o.TextField == "" && err == nil {
		l.text, err = l.namedText(rows)
	}
	return err
}

// holdsModelLabels reports whether every row starts with a label of the model that the data is for.
func holdsModelLabels(rows []sampleRow, labels *Labels) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r sampleRow) bool { return !labels.modelHas(r.cell(0)) })
}

// namedLabel returns the column named label, or the only one with another usual name, or -1.
func (l *layout) namedLabel(rows []sampleRow) (int, error) {
	named := findNames(l.names, labelNames)
	if len(named) > 1 && !l.namedAs(named[0], "label") {
		named = slices.DeleteFunc(named, func(i int) bool { return measure(rows, i).filled == 0 })
	}
	if len(named) > 1 && !l.namedAs(named[0], "label") {
		return -1, fmt.Errorf("both %q and %q could be the label: choose one with --label-field", l.names[named[0]], l.names[named[1]])
	}
	return append(named, -1)[0], nil
}

// namedText returns the first column with a usual name whose cells bear it out,
// or -1. A column named comments may be a count, and one named post an id.
func (l *layout) namedText(rows []sampleRow) (int, error) {
	var doubt error
	free := l.free(rows)
	for _, i := range findNames(l.names, textNames) {
		c, plain := measure(rows, i), l.namedAs(i, "text")
		rival := slices.ContainsFunc(free, func(other column) bool { return other.index != i && other.prose() })
		switch {
		case c.numeric() && (rival || !plain):
		case rival && !plain && (c.filled == 0 || !c.wordy()):
			doubt = l.unsure("text")
		default:
			return i, nil
		}
	}
	return -1, doubt
}

// namedAs reports whether a column is named after a role, in the singular or the plural.
func (l *layout) namedAs(index int, role string) bool {
	return l.names != nil && isName(l.names[index], []string{role, role + "s"})
}

// confirm refuses a label that was guessed and differs from the file's folder, as
// either may be meant. Otherwise it says which columns were chosen.
func (l *layout) confirm(rows []sampleRow, source *Source, o *Options) error {
	plain := l.label < 0 || o.LabelField != "" || l.namedAs(l.label, "label") || l.names == nil && l.label == 0 && l.separator == '\t'
	differs := func(r sampleRow) bool { return foldLabel(r.cell(l.label)) != foldLabel(source.label) }
	if !plain && source.label != "" && source.amongFolders && slices.ContainsFunc(rows, differs) {
		field := strconv.Itoa(l.label + 1)
		if l.names != nil {
			field = l.names[l.label]
		}
		return fmt.Errorf("the label could be the folder's name, %q, or a field: add --folder-labels, or --label-field %q", source.label, field)
	}
	l.noteColumn("text", l.text, o.TextField, source, o)
	l.noteColumn("label", l.label, o.LabelField, source, o)
	l.findSeparator(rows, source, o)
	return nil
}

// noteColumn says which column was chosen for a role, unless that is the plain
// case: one that the user gave, one named after the role, or label<TAB>text.
func (l *layout) noteColumn(role string, index int, given string, source *Source, o *Options) {
	switch {
	case index < 0 || given != "" || l.width == 1:
	case l.names == nil && (l.text != 1 || l.label > 0):
		o.note(fmt.Sprintf("%s: the %s is read from column %d; --%[2]s-field chooses another", source.Name, role, index+1))
	case l.names != nil && !l.namedAs(index, role):
		o.note(fmt.Sprintf("%s: the %s is read from %.30q; --%[2]s-field chooses another", source.Name, role, l.names[index]))
	}
}

// free returns the columns that hold something and have no role yet.
func (l *layout) free(rows []sampleRow) (columns []column) {
	for i := range l.width {
		if c := measure(rows, i); c.filled > 0 && (i > 0 || !l.indexed) && i != l.text && i != l.label && !slices.Contains(l.flags, i) {
			columns = append(columns, c)
		}
	}
	return columns
}

func (l *layout) unsure(role string) error {
	among := fmt.Sprintf("by its number, from 1 to %d", l.width)
	if l.names != nil {
		among = "from " + quoteNames(l.names)
	}
	if role == "label" && l.names != nil && l.width > 3 {
		among += "; or list columns of 0 and 1, as in a,b or a..d"
	}
	return fmt.Errorf("cannot tell which column holds the %s: choose one with --%[1]s-field, %s", role, among)
}

// givenColumn returns the column that field names or numbers, or -1 if field is empty.
func (l *layout) givenColumn(field string) (int, error) {
	if i := findName(l.names, field, nil); i >= 0 || field == "" {
		return i, nil
	}
	number, err := strconv.Atoi(field)
	switch {
	case err == nil && number >= 1 && number <= l.width:
		return number - 1, nil
	case err == nil:
		return -1, fmt.Errorf("there is no column %d: they run from 1 to %d", number, l.width)
	case l.names == nil:
		return -1, fmt.Errorf("no header names a column %q: give its number, from 1 to %d", field, l.width)
	}
	return -1, fmt.Errorf("there is no column %q among %s", field, quoteNames(l.names))
}

// likeliestText returns the column that is more like text than every other, or -1.
// Of two unnamed columns it is the second, unless the first beats it.
func (l *layout) likeliestText(columns []column) int {
	for _, c := range columns {
		rival := slices.ContainsFunc(columns, func(other column) bool { return other != c && !c.moreLikeText(other) })
		unlikely := l.names != nil && l.width > 1 && (c.numeric() || c.repeats() && !c.wordy())
		if !rival && !unlikely {
			return c.index
		}
	}
	if l.names == nil && len(columns) == 2 {
		return columns[1].index
	}
	return -1
}

// likeliestLabel returns the only column that could hold labels, or -1. Labels
// repeat; but if one is needed, a lone column will do that is not ids or prose.
func likeliestLabel(columns []column, needed bool) int {
	tests := []func(column) bool{
		func(c column) bool { return c.repeats() && c.distinct > 1 },
		column.repeats,
	}
	if needed {
		tests = append(tests,
			func(c column) bool { return c.distinct < c.filled },
			func(c column) bool { return len(columns) == 1 && (c.filled < 10 || !c.numeric() && !c.prose()) })
	}
	for _, test := range tests {
		if i := slices.IndexFunc(columns, test); i >= 0 {
			if slices.ContainsFunc(columns[i+1:], test) {
				return -1
			}
			return columns[i].index
		}
	}
	return -1
}
