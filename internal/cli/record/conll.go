package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var (
	conllUColumns = []string{"id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"}
	// languageKeys are where treebanks of code-switched text keep a word's language, in MISC.
	languageKeys = []string{"CSID", "Lang", "LangID"}
)

// conll is a token a line, with a blank line after each sentence.
type conll struct {
	universal  bool   // CoNLL-U
	oneColumn  bool   // so a space is part of a token
	token, tag int    // columns, from 0; a tag of -1 is the last
	key        string // the tag is the value of this key in its column
}

func newCoNLL(head string, about *Source, o *Options) (parser, error) {
	c := &conll{tag: -1, universal: about.Format == CoNLLU}
	var rows, single, numbered, wide, position int
	for text := range strings.Lines(head) {
		if text = strings.TrimRight(text, " \t\r\n"); text == "" {
			position = 0
		} else if !c.comment(text) {
			fields := c.split(nil, text)
			rows, position = rows+1, position+1
			if len(fields) == 1 {
				single++
			} else if fields[0] == strconv.Itoa(position) {
				numbered++
			}
			if len(fields) == len(conllUColumns) && numeric(fields[0]) {
				wide++
			}
		}
	}
	c.oneColumn = 2*single > rows
	c.universal = c.universal || 2*wide > rows
	if c.universal || 2*numbered > rows {
		c.token = 1
	}
	if c.universal {
		about.Format, c.tag = CoNLLU, slices.Index(conllUColumns, "upos")
		if i := slices.IndexFunc(languageKeys, func(key string) bool {
			return strings.Contains(head, "\t"+key+"=") || strings.Contains(head, "|"+key+"=")
		}); i >= 0 && o.LabelField == "" {
			c.tag, c.key = -1, languageKeys[i]
		}
	}
	var ok bool
	if c.token, ok = c.column(o.TextField, c.token); !ok {
		return nil, fmt.Errorf("there is no column %q: give its number, from 1", o.TextField)
	}
	if c.tag, ok = c.column(o.LabelField, c.tag); !ok && o.labelled() {
		if !c.universal {
			return nil, fmt.Errorf("there is no column %q: give its number, from 1", o.LabelField)
		}
		c.key = o.LabelField
	}
	return c, nil
}

func (c *conll) column(field string, otherwise int) (int, bool) {
	if field == "" {
		return otherwise, true
	}
	if number, err := strconv.Atoi(field); err == nil && number > 0 {
		return number - 1, true
	}
	i := slices.Index(conllUColumns, strings.ToLower(field))
	return i, i >= 0 && c.universal
}

// comment reports whether line is one. Outside CoNLL-U, "#" and "#tag" are tokens.
func (c *conll) comment(line string) bool {
	if c.universal {
		return line[0] == '#'
	}
	return strings.HasPrefix(line, "# ") && !strings.Contains(line, "\t")
}

// split appends the columns of line, which has no space at its end.
func (c *conll) split(fields []string, line string) []string {
	separator, tabs := " ", strings.Contains(line, "\t")
	if tabs || c.oneColumn {
		separator = "\t"
	}
	for field := range strings.SplitSeq(line, separator) {
		if (tabs || field != "") && len(fields) < maxColumns {
			fields = append(fields, cmp.Or(strings.Trim(field, " "), field))
		}
	}
	return fields
}

func (*conll) cut(data string) int {
	for end := wholeLines(data); end > 0; {
		start := wholeLines(data[:end-1])
		if strings.Trim(data[start:end], " \t\r\n") == "" {
			return end
		}
		end = start
	}
	return 0
}

func (c *conll) parse(b *Block, visit func(*Record) error) error {
	r := &b.record
	var fields []string
	for data, line := b.data, b.line; data != ""; {
		sentence, first, start := data, len(b.tokens), len(b.scratch)
		*r = Record{Line: line}
		length := 0 // of sentence, before its blank lines
		for ended := false; data != ""; line++ {
			text, _, rest := cutLine(data)
			if text = strings.TrimRight(text, " \t\r"); text != "" && ended {
				break
			}
			if data, ended = rest, text == ""; ended {
				continue
			}
			if length = len(sentence) - len(data); c.comment(text) {
				continue
			}
			if len(b.tokens)-first == MaxParts {
				return b.Source.ErrorAt(r.Line, errTooManyParts)
			}
			fields = c.split(fields[:0], text)
			if err := c.read(b, fields); err != nil {
				if err = b.Fault(line, err); err != nil {
					return err
				}
			}
		}
		r.Raw, r.End = sentence[:length], sentence[length:len(sentence)-len(data)]
		if r.Text, r.Tokens = strings.TrimSuffix(b.since(start), " "), b.tokens[first:]; len(r.Tokens) == 0 {
			r.Kind = Filler
		}
		if b.reader.options.labelled() {
			r.Tags = b.tags[first:]
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return nil
}

// read adds one line's token and tag to the block's.
func (c *conll) read(b *Block, fields []string) error {
	if c.universal && strings.ContainsAny(fields[0], "-.") {
		return nil // a range of words, or an empty node
	}
	if c.token >= len(fields) {
		return fmt.Errorf("the line ends before column %d, its token", c.token+1)
	}
	if b.reader.options.labelled() {
		column := c.tag
		if column < 0 {
			column = len(fields) - 1
		}
		if column >= len(fields) || column == c.token {
			return errors.New("the token has no tag: write token<TAB>tag")
		}
		b.tags = append(b.tags, c.value(fields[column]))
	}
	b.tokens = append(b.tokens, fields[c.token])
	b.scratch = append(append(b.scratch, fields[c.token]...), ' ')
	return nil
}

// value returns the tag in a column. CoNLL-U writes "_" for what is not there.
func (c *conll) value(column string) string {
	if c.key == "" {
		return column
	}
	for pair := range strings.SplitSeq(column, "|") {
		if key, value, _ := strings.Cut(pair, "="); strings.EqualFold(key, c.key) {
			return value
		}
	}
	return "_"
}
