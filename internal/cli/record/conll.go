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

const conllSpace = " \t\r\n"

// conll is a token a line, with a blank line after each sentence.
type conll struct {
	universal  bool   // CoNLL-U
	oneColumn  bool   // so a space is part of a token
	token, tag int    // columns, from 0; a tag of -1 is the last
	key        string // the tag is the value of this key in its column
}

func newCoNLL(head string, source *Source, o *Options) (parser, error) {
	c := &conll{tag: -1, universal: source.Format == CoNLLU}
	var rows, single, numbered, wide, position int
	for line := range strings.Lines(head) {
		line = strings.TrimRight(line, conllSpace)
		if line == "" {
			position = 0
		}
		if line == "" || c.comment(line) {
			continue
		}
		fields := c.split(nil, line)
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
	c.oneColumn = 2*single > rows
	c.universal = c.universal || 2*wide > rows
	if c.universal || 2*numbered > rows {
		c.token = 1
	}
	if c.universal {
		source.Format, c.tag = CoNLLU, slices.Index(conllUColumns, "upos")
		if i := slices.IndexFunc(languageKeys, func(key string) bool {
			return strings.Contains(head, "\t"+key+"=") || strings.Contains(head, "|"+key+"=")
		}); i >= 0 && o.LabelField == "" {
			c.tag, c.key = -1, languageKeys[i]
		}
	}
	if !c.column(&c.token, o.TextField) {
		return nil, fmt.Errorf("there is no column %q: give its number, from 1", o.TextField)
	}
	if !c.column(&c.tag, o.LabelField) {
		if !c.universal {
			return nil, fmt.Errorf("there is no column %q: give its number, from 1", o.LabelField)
		}
		c.tag, c.key = -1, o.LabelField
	}
	return c, nil
}

// column sets index to the column that field names or numbers, and reports whether it is known.
func (c *conll) column(index *int, field string) bool {
	number, _ := strconv.Atoi(field)
	if c.universal && number == 0 {
		number = slices.Index(conllUColumns, strings.ToLower(field)) + 1
	}
	if number > 0 {
		*index = number - 1
	}
	return number > 0 || field == ""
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
		if strings.Trim(data[start:end], conllSpace) == "" {
			return end
		}
		end = start
	}
	return 0
}

func (c *conll) next(b *Block, r *Record) error {
	data, first, start := b.data, len(b.tokens), len(b.scratch)
	taken := func() int { return len(data) - len(b.data) }
	fields := make([]string, 0, len(conllUColumns))
	for !startsBlank(b.data) {
		line, _ := b.takeLine()
		line = strings.TrimRight(line, conllSpace)
		if c.comment(line) {
			continue
		}
		if len(b.tokens)-first == MaxParts {
			return errTooManyParts
		}
		if err := c.read(b, c.split(fields, line)); err != nil {
			if err := b.Fault(b.line-1, err); err != nil {
				return err
			}
		}
	}
	r.Raw = data[:taken()]
	for b.data != "" && startsBlank(b.data) {
		b.takeLine()
	}
	r.End = data[len(r.Raw):taken()]
	r.Text, r.Tokens = strings.TrimSuffix(b.since(start), " "), b.tokens[first:]
	if len(r.Tokens) == 0 {
		r.Kind = Filler
	} else if b.labelled() {
		r.Tags = b.tags[first:]
	}
	return nil
}

// startsBlank reports whether data's first line, if it has one, is blank.
func startsBlank(data string) bool {
	data = strings.TrimLeft(data, " \t\r")
	return data == "" || data[0] == '\n'
}

// read adds one line's token and tag to the block's.
func (c *conll) read(b *Block, fields []string) error {
	if c.universal && strings.ContainsAny(fields[0], "-.") {
		return nil // a range of words, or an empty node
	}
	if c.token >= len(fields) {
		return fmt.Errorf("the line ends before column %d, its token", c.token+1)
	}
	if b.labelled() {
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
