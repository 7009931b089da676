package corpus

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
)

// Pairs reads a corpus of roman<TAB>native lines, or CSV of the same. It calls
// visit from several goroutines.
func (c Corpus) Pairs(visit func(roman, native string) error) error {
	o := c.Options
	o.Format, o.Unit = record.Lines, record.RecordUnit
	in, err := record.Open(c.Paths, o)
	if err != nil {
		return err
	}
	var found atomic.Bool
	work := func(out []byte, b *record.Block) ([]byte, error) {
		return out, b.Each(func(r *record.Record) error {
			roman, native, err := parsePair(r, c.Options.Format == record.CSV || record.FormatOf(b.Source.Name) == record.CSV)
			if err == nil && roman != "" {
				found.Store(true)
				err = visit(roman, native)
			}
			if err != nil {
				return b.Fault(r.Line, err)
			}
			return nil
		})
	}
	if err = c.Run(in, nil, func() pipeline.Work { return work }); err == nil && !found.Load() {
		err = errors.New("the data holds no roman<TAB>native pair")
	}
	return err
}

// parsePair reads the first two cells of a line, whose scripts say which is
// which. A header or a blank line gives empty strings.
func parsePair(r *record.Record, isCSV bool) (roman, native string, err error) {
	cells := strings.Split(r.Text, "\t")
	if i := strings.IndexAny(r.Text, ",;"); isCSV && i >= 0 && len(cells) == 1 {
		row := csv.NewReader(strings.NewReader(r.Text))
		row.Comma, row.LazyQuotes = rune(r.Text[i]), true
		if cells, err = row.Read(); err != nil {
			return "", "", err
		}
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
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

func isNative(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}

// OneWordList reads the word list of a corpus that is in one language, if it has any.
func (c Corpus) OneWordList(add func(word string, count float64) error) error {
	lists, err := c.WordLists()
	if err != nil || lists == nil {
		return err
	}
	if len(lists) > 1 {
		return &record.Error{Name: c.Words, Err: fmt.Errorf("there are %d word lists here: name the file for the pairs' language", len(lists))}
	}
	return c.readWords([]string{lists[0].Path}, func(_, word string, count float64) error { return add(word, count) })
}
