package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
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
	var words [][]string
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
			words = append(words, fields)
		}
	}
	c.oneColumn = 2*single > rows
	c.universal = c.universal || 2*wide > rows
	if c.universal || 2*numbered > rows {
		c.token = 1
	}
	if c.universal {
		source.Format, c.tag = CoNLLU, slices.Index(conllUColumns, "upos")
	}
	if c.universal && o.labelled() && o.LabelField == "" {
		if err := c.chooseTag(words, source, o); err != nil {
			return nil, err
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

// chooseTag takes the tag from a language key that most words have. In other
// treebanks such a key marks the odd foreign word, and the tag stays UPOS.
func (c *conll) chooseTag(words [][]string, source *Source, o *Options) error {
	// Ranges, empty nodes, punctuation and numbers may have no language.
	words = slices.DeleteFunc(words, func(fields []string) bool {
		return strings.ContainsAny(fields[0], "-.") || !strings.ContainsFunc(fields[1], unicode.IsLetter)
	})
	share := func(column int, key string) float64 {
		n := 0
		for _, fields := range words {
			if valueOf(fields[column], key) != "_" {
				n++
			}
		}
		return float64(n) / float64(max(len(words), 1))
	}
	for _, key := range languageKeys {
		if share(len(conllUColumns)-1, key) > 0.9 {
			c.tag, c.key = -1, key
			o.note(fmt.Sprintf("%s: the tag is read from %s in MISC; --label-field chooses another", source.Name, key))
			return nil
		}
	}
	for _, key := range languageKeys {
		if some := share(len(conllUColumns)-1, key); some > 0.5 || some > 0 && share(c.tag, "") == 0 {
			return fmt.Errorf("only %.0f%% of the words have %s in MISC: choose the tag with --label-field %[2]s or --label-field upos", 100*some, key)
		} else if some > 0 {
			o.note(fmt.Sprintf("%s: the tag is read from UPOS; --label-field %s reads the languages that some words have", source.Name, key))
		}
	}
	return nil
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
	covered := 0 // the last word of the latest multiword token
	for !startsBlank(b.data) {
		line, _ := b.takeLine()
		line = strings.TrimRight(line, conllSpace)
		if c.comment(line) {
			continue
		}
		if len(b.tokens)-first == MaxParts {
			return errTooManyParts
		}
		fields = c.split(fields[:0], line)
		if c.universal && !isToken(fields[0], &covered, b.labelled()) {
			continue
		}
		if err := b.Fault(b.line-1, c.read(b, fields)); err != nil {
			return err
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

// isToken reports whether to read the CoNLL-U line with this id. A multiword token,
// such as "1-2 al", comes before its words, "1 a" and "2 el". It is what was
// written, but only they have tags.
func isToken(id string, covered *int, labelled bool) bool {
	_, last, multiword := strings.Cut(id, "-")
	if multiword && !labelled {
		*covered, _ = strconv.Atoi(last)
		return true
	}
	number, err := strconv.Atoi(id)
	return !strings.ContainsAny(id, "-.") && (err != nil || number == 0 || number > *covered) // "1.1" is an empty node
}

// read adds one line's token and tag to the block's.
func (c *conll) read(b *Block, fields []string) error {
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
		b.tags = append(b.tags, valueOf(fields[column], c.key))
	}
	b.tokens = append(b.tokens, fields[c.token])
	b.scratch = append(b.scratch, fields[c.token]...)
	if !c.universal || valueOf(fields[len(fields)-1], "SpaceAfter") != "No" {
		b.scratch = append(b.scratch, ' ')
	}
	return nil
}

// valueOf returns a key's value in a column, or all of it for no key. CoNLL-U writes "_" for what is not there.
func valueOf(column, key string) string {
	if key == "" {
		return column
	}
	for pair := range strings.SplitSeq(column, "|") {
		if name, value, _ := strings.Cut(pair, "="); strings.EqualFold(name, key) {
			return value
		}
	}
	return "_"
}
