package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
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

func measure(rows []sampleRow, index int) column {
	c := column{index: index}
	counts := map[string]int{}
	for _, row := range rows {
		if value := row.cell(index); value != "" {
			c.filled++
			c.words += 1 + strings.Count(value, " ")
			counts[value]++
			if numeric(value) {
				c.numbers++
			}
		}
	}
	c.distinct = len(counts)
	for _, n := range counts {
		if n == 1 {
			c.singles++
		}
	}
	return c
}

func numeric(value string) bool {
	return strings.ContainsAny(value, "0123456789") && strings.Trim(value, "0123456789+-.,:/ TZ") == ""
}

func (c column) numeric() bool { return 10*c.numbers > 9*c.filled }
func (c column) repeats() bool { return 2*c.distinct <= c.filled }
func (c column) prose() bool   { return c.words >= 2*c.filled && !c.repeats() && !c.numeric() }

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

// chooseColumns sets t.text and t.label: as the user says, or by name, or by shape.
func (t *table) chooseColumns(names []string, rows []sampleRow, about *Source, o *Options) (err error) {
	if t.text, err = t.findColumn(names, o.TextField, textNames); err != nil {
		return err
	}
	if o.labelled() {
		if t.label, err = t.findColumn(names, o.LabelField, labelNames); err != nil {
			return err
		}
	}
	if t.label == t.text && t.text >= 0 {
		return errors.New("the label and the text are the same column: " + checkColumns)
	}
	if len(rows) == 0 {
		t.text = max(t.text, 0)
		return nil
	}
	var free []column
	for i := range t.width {
		if c := measure(rows, i); c.filled > 0 && i != t.text && i != t.label {
			free = append(free, c)
		}
	}
	unsure := func(what string) error {
		among := fmt.Sprintf("by its number, from 1 to %d", t.width)
		if names != nil {
			among = "from " + quoteNames(names)
		}
		return fmt.Errorf("cannot tell which column holds the %s: choose one with --%[1]s-field, %s", what, among)
	}
	guessed := false
	if t.text < 0 {
		i := likeliestText(free, names == nil)
		if i < 0 || names != nil && t.width > 1 && (free[i].numeric() || free[i].repeats() && free[i].words < 2*free[i].filled) {
			return unsure("text")
		}
		t.text, guessed = free[i].index, len(free) > 1
		free = slices.Delete(free, i, i+1)
	}
	if o.labelled() && t.label < 0 && (about.label == "" || names == nil) {
		if t.label = likeliestLabel(free, about.label == ""); t.label < 0 && about.label == "" {
			return unsure("label")
		}
		guessed = guessed || names != nil
	}
	if t.label >= 0 {
		// A column named lang may stand beside the one that the user means.
		rival := slices.ContainsFunc(free, func(c column) bool { return c.repeats() && c.distinct > 1 })
		guessed = guessed || rival && o.LabelField == "" && findName(names, labelNames[0], nil) < 0
		if label, text := measure(rows, t.label), measure(rows, t.text); label.prose() && !text.prose() && label.distinct > text.distinct {
			return fmt.Errorf("the label and the text look swapped: try --label-field %d --text-field %d", t.text+1, t.label+1)
		}
	}
	if guessed && (t.text != 1 || t.label > 0 || names != nil) {
		message := fmt.Sprintf("%s: the text is read from column %d", about.Name, t.text+1)
		if t.label >= 0 {
			message += fmt.Sprintf(" and the label from column %d", t.label+1)
		}
		o.note(message)
	}
	return nil
}

// findColumn returns the column that field names or numbers or, if field is
// empty, the one with a usual name, which may be -1.
func (t *table) findColumn(names []string, field string, usual []string) (int, error) {
	if i := findName(names, field, usual); i >= 0 || field == "" {
		return i, nil
	}
	number, err := strconv.Atoi(field)
	switch {
	case err == nil && number >= 1 && number <= t.width:
		return number - 1, nil
	case err == nil:
		return -1, fmt.Errorf("there is no column %d: they run from 1 to %d", number, t.width)
	case names == nil:
		return -1, fmt.Errorf("no header names a column %q: give its number, from 1 to %d", field, t.width)
	}
	return -1, fmt.Errorf("there is no column %q among %s", field, quoteNames(names))
}

// likeliestText returns the index in columns of the one that beats every other, or -1.
// Of two unnamed columns it is the second, unless the first beats it.
func likeliestText(columns []column, unnamed bool) int {
	best := slices.IndexFunc(columns, func(c column) bool {
		return !slices.ContainsFunc(columns, func(other column) bool { return other != c && !c.moreLikeText(other) })
	})
	if best < 0 && unnamed && len(columns) == 2 {
		return 1
	}
	return best
}

// likeliestLabel returns the only column that could hold labels, or -1. Labels
// repeat; but if one is needed, a lone column will do that is not ids or prose.
func likeliestLabel(columns []column, needed bool) int {
	if len(columns) == 1 && needed {
		if c := columns[0]; c.filled < 10 || c.distinct < c.filled || !c.numeric() && !c.prose() {
			return c.index
		}
	}
	repeating := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !c.repeats() })
	if len(repeating) > 1 {
		repeating = slices.DeleteFunc(repeating, func(c column) bool { return c.distinct == 1 })
	} else if len(repeating) == 0 && needed {
		repeating = slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.distinct == c.filled })
	}
	if len(repeating) != 1 {
		return -1
	}
	return repeating[0].index
}
