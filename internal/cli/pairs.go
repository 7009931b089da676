package cli

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/hdlang/hdlang/internal/cli/record"
)

// pairs reads roman<TAB>native lines, or CSV of the same. It calls visit from several goroutines.
func (c *Call) pairs(visit func(roman, native string) error) error {
	var found atomic.Bool
	err := c.lines(c.Args, func(_ *record.Source, r *record.Record) error {
		roman, native, err := parsePair(r)
		if err != nil || roman == "" {
			return err
		}
		found.Store(true)
		return visit(roman, native)
	})
	if err == nil && !found.Load() {
		return errors.New("the data holds no roman<TAB>native pair")
	}
	return err
}

// parsePair reads the first two cells of a line, whose scripts say which is
// which. A header or a blank line gives empty strings.
func parsePair(r *record.Record) (roman, native string, err error) {
	cells := slices.DeleteFunc(splitCells(r.Text), func(cell string) bool { return cell == "" })
	switch {
	case len(cells) == 0 || r.Line == 1 && !slices.ContainsFunc(cells, isNative):
		return "", "", nil
	case len(cells) == 1:
		return "", "", errors.New("a pair is roman<TAB>native, and this line has only one of them, or no tab")
	case isNative(cells[0]) && !isNative(cells[1]):
		return cells[1], cells[0], nil
	}
	return cells[0], cells[1], nil
}

// splitCells returns copies of the cells in a line of TSV or CSV, without quotes or surrounding space.
func splitCells(line string) []string {
	row := csv.NewReader(strings.NewReader(line))
	row.Comma, row.LazyQuotes = '\t', true
	if i := strings.IndexAny(line, ",;"); i >= 0 && !strings.Contains(line, "\t") {
		row.Comma = rune(line[i])
	}
	cells, _ := row.Read() // with lazy quotes only an empty line fails
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

func isNative(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}
