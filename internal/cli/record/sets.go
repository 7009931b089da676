package record

// This file reads records that have several labels, or none: from a cell that
// lists them, and from a column of 0 and 1 for each label.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// NoSeparator is the Options.LabelSeparator that makes every cell one label.
const NoSeparator = "none"

// LabelSeparators may be found out, likeliest first. A plus sign is not one: a+b is an ordinary label.
const LabelSeparators = ",|;"

// Labels returns the record's labels, sorted.
func (r *Record) Labels() []string {
	if !r.Several {
		return []string{r.Label}
	}
	return strings.FieldsFunc(r.Label, func(c rune) bool { return c == '\n' })
}

// setLabels gives r any number of labels, of which blank ones are passed over.
func (r *Record) setLabels(labels []string) {
	labels = slices.DeleteFunc(labels, blank)
	r.Label, r.Several = strings.Join(labels, "\n"), len(labels) != 1
}

// A labelling says how a table's cells, or an object's fields, give labels.
type labelling struct {
	labelSeparator string   // between the labels in a cell, if it may have several
	lists          bool     // cells are lists as Python prints them
	flags          []int    // the columns of 0 and 1, if they take the place of a label's
	flagNames      []string // their labels
}

// fromCell gives r the labels in a cell.
func (l *labelling) fromCell(r *Record, cell string) error {
	switch {
	case l.lists && pythonList().MatchString(cell):
		var labels []string
		for _, item := range pythonItem().FindAllString(cell, -1) {
			if item[0] == '\'' || item[0] == '"' {
				item = item[1 : len(item)-1]
			}
			labels = append(labels, item)
		}
		return r.setListed(labels)
	case l.labelSeparator != "":
		labels := strings.Split(cell, l.labelSeparator)
		for i := range labels {
			labels[i] = strings.TrimSpace(labels[i])
		}
		r.setLabels(labels)
	case cell == "":
		return errEmptyLabel
	default:
		r.Label = cell
	}
	return nil
}

// setListed is setLabels for the items of a list, which might be flags and not names.
func (r *Record) setListed(items []string) error {
	if len(items) > 2 && !slices.ContainsFunc(items, notFlag) {
		return fmt.Errorf("the labels %v are a row of 0 and 1, with no names: list the labels' names, or give each a column", items[:min(len(items), 8)])
	}
	r.setLabels(items)
	return nil
}

// pandas saves a column of lists as ['a', 'b'], and one of arrays as [1 2].
const pythonItems = `'[^']*'|"[^"]*"|\d+(?:\.\d*)?`

var (
	pythonItem = pattern(pythonItems)
	pythonList = pattern(`^\s*\[(?:\s*(?:` + pythonItems + `)\s*,?)*\s*\]\s*$`)
)

// parseFlag reads a cell of a column of 0 and 1. An empty one is 0.
func parseFlag(cell string) (set, ok bool) {
	cell = strings.TrimSpace(cell)
	if isTrue := strings.EqualFold(cell, "true"); isTrue || cell == "" || strings.EqualFold(cell, "false") {
		return isTrue, true
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x == 1, err == nil && (x == 0 || x == 1)
}

func notFlag(cell string) bool {
	_, ok := parseFlag(cell)
	return !ok
}

// fromFlags gives r each of the named labels whose cell is 1.
func fromFlags(r *Record, names []string, cell func(i int) string) error {
	var labels []string
	for i, name := range names {
		set, ok := parseFlag(cell(i))
		if !ok {
			return fmt.Errorf("the label %q has %.20q, and not 0 or 1", name, cell(i))
		}
		if set {
			labels = append(labels, name)
		}
	}
	r.setLabels(labels)
	return nil
}

// givenFlags sets the columns of 0 and 1 if field lists several, as in a,b,c or a..c.
func (l *layout) givenFlags(field string) error {
	if !strings.Contains(field, ",") && !strings.Contains(field, "..") || slices.Contains(l.names, field) {
		return nil
	}
	if l.names == nil {
		return fmt.Errorf("--label-field %s needs a header, to give each column's label", field)
	}
	for item := range strings.SplitSeq(field, ",") {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			to = from
		}
		first, err := l.givenColumn(strings.TrimSpace(from))
		if err != nil {
			return err
		}
		last, err := l.givenColumn(strings.TrimSpace(to))
		if err != nil {
			return err
		}
		if first < 0 || last < first {
			return fmt.Errorf("%q is not a column, or a first and a last as in toxic..insult", item)
		}
		for i := first; i <= last; i++ {
			l.addFlag(i)
		}
	}
	return nil
}

func (l *layout) addFlag(column int) {
	l.flags, l.flagNames = append(l.flags, column), append(l.flagNames, l.names[column])
}

// findFlags sets the columns of 0 and 1, if there are several and no other column could be the label.
func (l *layout) findFlags(rows []sampleRow, source *Source, o *Options) {
	var flags []int
	for _, c := range l.free(rows) {
		// A stray value is no reason to doubt the column. It is a fault of its row.
		strays := sample{rows: rows}.share(func(r sampleRow) bool { return notFlag(r.cell(c.index)) })
		switch {
		case l.names != nil && 20*strays*float64(len(rows)) <= float64(c.filled):
			flags = append(flags, c.index)
		case c.repeats() && c.distinct > 1:
			return
		}
	}
	if len(flags) < 2 {
		return
	}
	for _, i := range flags {
		l.addFlag(i)
	}
	o.note(fmt.Sprintf("%s: the labels are read from the columns of 0 and 1, %s; --label-field chooses others", source.Name, quoteNames(l.flagNames)))
}

// findSeparator settles how a cell of the label's column may list several.
func (l *layout) findSeparator(rows []sampleRow, source *Source, o *Options) {
	if l.label < 0 || o.LabelSeparator == NoSeparator {
		return
	}
	cells := map[string]bool{}
	for _, row := range rows {
		cells[row.cell(l.label)] = true
		l.lists = l.lists || pythonList().MatchString(row.cell(l.label))
	}
	l.labelSeparator = o.LabelSeparator
	if l.lists || o.LabelSeparator != "" {
		return
	}
	expected := o.SeveralLabels || l.names != nil && isName(l.names[l.label], []string{"labels", "tags"})
	for separator := range strings.SplitSeq(LabelSeparators, "") {
		if divides, recombines := tryLabelSeparator(cells, separator); divides && (expected || recombines) {
			l.labelSeparator = separator
			o.note(fmt.Sprintf("%s: %q divides a text's labels; --label-separator %s reads each cell as one", source.Name, separator, NoSeparator))
			return
		}
	}
	if o.SeveralLabels {
		l.labelSeparator = LabelSeparators[:1]
	}
}

// tryLabelSeparator reports whether a separator divides any of the cells, and
// whether their parts recombine as labels do: cells vary in their number of parts,
// and most parts are in more than one. "Books, used" and "Books, new" do not.
func tryLabelSeparator(cells map[string]bool, separator string) (divides, recombines bool) {
	uses, sizes := map[string]int{}, map[int]bool{}
	var divided []string
	for cell := range cells {
		parts := strings.Split(cell, separator)
		sizes[len(parts)] = true
		for _, part := range parts {
			uses[foldLabel(strings.TrimSpace(part))]++
			if len(parts) > 1 {
				divided = append(divided, foldLabel(strings.TrimSpace(part)))
			}
		}
	}
	slices.Sort(divided)
	divided = slices.Compact(divided)
	all := len(divided)
	shared := len(slices.DeleteFunc(divided, func(part string) bool { return uses[part] < 2 }))
	return all > 0, len(sizes) > 1 && 2*shared > all
}
