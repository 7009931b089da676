package record

import (
	"errors"
	"strings"
	"unicode"
)

// cutLine splits off data's first line and its end, which is LF, CRLF or nothing.
func cutLine(data string) (line, end, rest string) {
	i := strings.IndexByte(data, '\n')
	if i < 0 {
		return data, "", ""
	}
	n := i
	if n > 0 && data[n-1] == '\r' {
		n--
	}
	return data[:n], data[n : i+1], data[i+1:]
}

func wholeLines(data string) int { return strings.LastIndexByte(data, '\n') + 1 }

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// eachLine visits each line of b as a record that read has completed. A line
// that read calls Filler is left out.
func eachLine(b *Block, visit func(*Record) error, read func(*Record) error) error {
	r := &b.record
	for data, line := b.data, b.line; data != ""; line++ {
		r.Raw, r.End, data = cutLine(data)
		r.Line, r.Kind = line, Data
		err := read(r)
		if err != nil {
			err = b.reject(r, err)
		}
		if err == nil && r.Kind != Filler {
			err = visit(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lines is a text a line.
type lines struct{}

func (lines) cut(data string) int { return wholeLines(data) }

// parse is eachLine with nothing to read, written out as the hottest loop.
func (lines) parse(b *Block, visit func(*Record) error) error {
	r := &b.record
	r.Line = b.line
	for data := b.data; data != ""; r.Line++ {
		r.Raw, r.End, data = cutLine(data)
		r.Text = r.Raw
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// document is a text a file.
type document struct{}

func (document) cut(string) int { return 0 }

func (document) parse(b *Block, visit func(*Record) error) error {
	text := strings.TrimRight(strings.ReplaceAll(b.data, "\r\n", "\n"), "\n")
	b.record = Record{Text: text, Raw: b.data, Line: 1}
	return visit(&b.record)
}

const fastTextPrefix = "__label__"

// fastText is a text a line, in which one word is the prefix and a label.
type fastText struct{ lines }

func (fastText) parse(b *Block, visit func(*Record) error) error {
	labelled := b.reader.options.labelled()
	return eachLine(b, visit, func(r *Record) error {
		start, labels, rest := len(b.scratch), 0, r.Raw
		for ; ; labels++ {
			before, after, found := strings.Cut(rest, fastTextPrefix)
			b.scratch = append(b.scratch, before...)
			if !found {
				break
			}
			end := strings.IndexFunc(after, unicode.IsSpace)
			if end < 0 {
				end = len(after)
			}
			// fastText's own data sets write "__label__1 , text".
			r.Label, rest = after[:end], strings.TrimPrefix(strings.TrimLeftFunc(after[end:], unicode.IsSpace), ", ")
		}
		r.Text = strings.TrimSpace(b.since(start))
		switch {
		case !labelled || labels == 1:
		case labels > 1:
			return errors.New("the line has several labels, and a text takes one: join them, as in __label__a+b")
		case r.Text == "":
			r.Kind = Filler
		default:
			return errors.New("the line has no " + fastTextPrefix)
		}
		return nil
	})
}
