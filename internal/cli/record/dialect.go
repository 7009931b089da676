package record

import (
	"encoding/csv"
	"errors"
	"strings"
)

// maxColumns is what a spreadsheet holds. The last cell of a wider row takes the rest of it.
const maxColumns = 16384

var errOpenQuote = errors.New(`a cell opens a quote and does not close it: write a " inside quotes as "", or use --format tsv if quotes are text`)

// A dialect is how a table's cells are written.
type dialect struct {
	separator byte
	quoted    bool // as in CSV, a cell in quotes may hold separators, line breaks and doubled quotes
}

// A quoting is what the quotes in one row stand for.
type quoting uint8

const (
	asText   quoting = iota // there are none, or text follows a closing one, as in `"Hello" she said`
	asCSV                   // some cell is in quotes
	runaway                 // one opens, and the next is in the middle of a later line
	unclosed                // one opens, and none follows
)

// firstRow returns data's first row, without its line end. Finding that without
// parsing the row is what lets one goroutine cut blocks for many.
func (d dialect) firstRow(data string) (row string, q quoting) {
	line, _, _ := cutLine(data)
	row = line
	for at := 0; d.quoted; {
		i := strings.IndexByte(row[at:], '"')
		if i < 0 {
			break
		}
		before := strings.TrimRight(row[:at+i], " ")
		at += i + 1
		if before != "" && before[len(before)-1] != d.separator {
			continue // as in 5" disk
		}
		after, closed := skipQuoted(data[at:])
		at = len(data) - len(after)
		tail, _, _ := cutLine(after[:min(len(after), len("\r\n"))])
		switch stray := tail != "" && tail[0] != d.separator; {
		case !closed:
			return line, unclosed
		case stray && at > len(line):
			return line, runaway
		case stray:
			return line, asText
		case at > len(row):
			tail, _, _ = cutLine(after)
			row = data[:at+len(tail)]
		}
		q = asCSV
	}
	return row, q
}

// skipQuoted returns what follows the first quote of cell that is not doubled.
func skipQuoted(cell string) (after string, closed bool) {
	for {
		i := strings.IndexByte(cell, '"')
		after = cell[i+1:]
		if i < 0 || !strings.HasPrefix(after, `"`) {
			return after, i >= 0
		}
		cell = after[1:]
	}
}

func (d dialect) cut(data string) (whole int) {
	for {
		// Only a quote can hide a line's end, so the rows before the next one are whole.
		quote := strings.IndexByte(data[whole:], '"')
		if quote < 0 {
			return wholeLines(data)
		}
		whole += wholeLines(data[whole : whole+quote])
		row, q := d.firstRow(data[whole:])
		_, end, rest := cutLine(data[whole+len(row):])
		if q == unclosed || end == "" {
			return whole
		}
		whole = len(data) - len(rest)
	}
}

// A splitter splits rows into cells, and reuses its memory.
type splitter struct {
	cells []string
	row   strings.Reader
	csv   *csv.Reader
}

// split returns the cells of a row from firstRow, which are valid until the next call.
func (s *splitter) split(row string, separator byte, q quoting) ([]string, error) {
	if q == asCSV {
		return s.unquote(row, separator)
	}
	s.cells = s.cells[:0]
	for {
		i := strings.IndexByte(row, separator)
		if i < 0 || len(s.cells) == maxColumns {
			break
		}
		s.cells, row = append(s.cells, row[:i]), row[i+1:]
	}
	s.cells = append(s.cells, row)
	if q != asText {
		return s.cells, errOpenQuote
	}
	return s.cells, nil
}

func (s *splitter) unquote(row string, separator byte) ([]string, error) {
	if tooManyParts(row, separator) {
		return nil, errTooManyParts
	}
	if s.csv == nil {
		s.csv = csv.NewReader(&s.row)
		s.csv.FieldsPerRecord, s.csv.LazyQuotes, s.csv.ReuseRecord = -1, true, true
	}
	s.row.Reset(row)
	s.csv.Comma = rune(separator)
	// As in `en, "Well, no"`. Between tabs it would drop empty cells.
	s.csv.TrimLeadingSpace = separator != '\t' && strings.Contains(row, ` "`)
	return s.csv.Read()
}
