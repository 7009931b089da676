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
	// rawWidth is the cells in a row of a TSV that is not quoted, or 0. Such a file
	// may yet have a cell in quotes where its writer had no choice, which shows
	// in that the row has this width only if read so.
	rawWidth int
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
	line, _, rest := cutLine(data)
	if !d.quoted && d.rawWidth < 2 || strings.IndexByte(line, '"') < 0 {
		return line, asText
	}
	row, q, inQuotes := d.quotedRow(data, line)
	if d.quoted {
		return row, q
	}
	cells := func(text string) int { return 1 + strings.Count(text, "\t") }
	next, _, _ := cutLine(strings.TrimLeft(rest, " \t\r\n"))
	twoRows := cells(line) >= d.rawWidth && cells(next) >= d.rawWidth
	switch {
	case q == unclosed && !twoRows:
		return line, unclosed
	case q != asCSV || cells(row)-inQuotes != d.rawWidth:
	case len(row) > len(line) && !twoRows, len(row) == len(line) && inQuotes > 0:
		return row, asCSV
	}
	return line, asText
}

// quotedRow is firstRow by CSV's rules, given the first line. It also counts the separators in quotes, for a raw TSV.
func (d dialect) quotedRow(data, line string) (row string, q quoting, inQuotes int) {
	row = line
	for at := 0; ; {
		i := strings.IndexByte(row[at:], '"')
		if i < 0 {
			return row, q, inQuotes
		}
		before := strings.TrimRight(row[:at+i], " ")
		at += i + 1
		if before != "" && before[len(before)-1] != d.separator {
			continue // as in 5" disk
		}
		after, closed := skipQuoted(data[at:])
		if !d.quoted {
			inQuotes += strings.Count(data[at:len(data)-len(after)], "\t")
		}
		at = len(data) - len(after)
		tail := strings.TrimLeft(after, " ")
		tail, _, _ = cutLine(tail[:min(len(tail), len("\r\n"))])
		switch stray := tail != "" && tail[0] != d.separator; {
		case !closed:
			return line, unclosed, 0
		case stray && at > len(line):
			return line, runaway, 0
		case stray:
			return line, asText, 0
		case at > len(row):
			tail, _, _ = cutLine(after)
			row = data[:at+len(tail)]
		}
		q = asCSV
	}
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
	data = data[:wholeLines(data)]
	for {
		// Only a quote can hide a line's end, so the rows before the next one are whole.
		quote := strings.IndexByte(data[whole:], '"')
		if quote < 0 {
			return len(data)
		}
		whole += wholeLines(data[whole : whole+quote])
		row, q := d.firstRow(data[whole:])
		_, _, rest := cutLine(data[whole+len(row):])
		if q == unclosed {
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
func (s *splitter) split(row string, d dialect, q quoting) ([]string, error) {
	if q == asCSV {
		return s.unquote(row, d.separator)
	}
	s.cells = s.cells[:0]
	for {
		i := strings.IndexByte(row, d.separator)
		if i < 0 || len(s.cells) == maxColumns {
			break
		}
		s.cells, row = append(s.cells, row[:i]), row[i+1:]
	}
	s.cells = append(s.cells, row)
	if q != asText && d.quoted {
		return s.cells, errOpenQuote
	}
	return s.cells, nil
}

// paddedCell matches a cell in quotes and any spaces typed after it, which encoding/csv does not allow.
var paddedCell = pattern(`("(?:[^"]|"")*") *`)

func (s *splitter) unquote(row string, separator byte) ([]string, error) {
	if tooManyParts(row, separator) {
		return nil, errTooManyParts
	}
	if s.csv == nil {
		s.csv = csv.NewReader(&s.row)
		s.csv.FieldsPerRecord, s.csv.LazyQuotes, s.csv.ReuseRecord = -1, true, true
	}
	before, after := spacesAtQuotes(row, separator)
	if after {
		row = paddedCell().ReplaceAllString(row, "$1")
	}
	s.row.Reset(row)
	s.csv.Comma = rune(separator)
	// As in `en, "Well, no"`. Between tabs it would drop empty cells.
	s.csv.TrimLeadingSpace = separator != '\t' && before
	return s.csv.Read()
}

// spacesAtQuotes reports whether a row has a space before some quote, and whether
// it has spaces after one that may end a cell. It looks for the quotes, which are rarer.
func spacesAtQuotes(row string, separator byte) (before, after bool) {
	after = strings.HasSuffix(row, " ")
	for {
		i := strings.IndexByte(row, '"')
		if i < 0 {
			return before, after
		}
		before = before || i > 0 && row[i-1] == ' '
		row = row[i+1:]
		after = after || len(row) > 1 && row[0] == ' ' && (row[1] == ' ' || row[1] == separator)
	}
}
