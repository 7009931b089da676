package corpus

import (
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// WordLists returns the files in the folder of word lists, or the one that is named instead.
func (c Corpus) WordLists() ([]record.File, error) {
	if c.Words == "" {
		return nil, nil
	}
	folder, err := record.Open([]string{c.Words}, record.Options{})
	if err != nil {
		return nil, err
	}
	var lists []record.File
	for _, f := range folder.Files() {
		if f.Format == record.TSV || f.Path == c.Words {
			lists = append(lists, f)
		}
	}
	if lists == nil {
		return nil, &record.Error{Name: c.Words, Err: errors.New("no word lists here: each is LABEL.tsv, of word<TAB>count lines")}
	}
	return lists, nil
}

// feedWords adds the lists of the labels that the texts have, or all of them.
func (c Corpus) feedWords(t *profile.Trainer, labels *record.Labels, all bool) error {
	lists, err := c.WordLists()
	if err != nil {
		return err
	}
	var paths []string
	labelOf := map[string]string{}
	for _, f := range lists {
		if stem, _ := record.SplitName(f.Path); all || labels.Has(stem) {
			if labelOf[f.Path], err = labels.Name(stem); err != nil {
				return &record.Error{Name: f.Path, Err: err}
			}
			paths = append(paths, f.Path)
		}
	}
	if paths == nil {
		return &record.Error{Name: c.Words, Err: errors.New("no word list is named after a label of the data")}
	}
	return c.readWords(paths, func(path, word string, count float64) error { return t.AddWord(labelOf[path], word, count) })
}

// readWords calls add, from several goroutines, for each entry of the lists.
func (c Corpus) readWords(paths []string, add func(path, word string, count float64) error) error {
	in, err := record.Open(paths, record.Options{Format: record.Lines, Encoding: c.Options.Encoding, Lenient: c.Options.Lenient})
	if err != nil {
		return err
	}
	return c.Run(in, io.Discard, func() pipeline.Work {
		return func(_ []byte, b *record.Block) ([]byte, error) {
			return nil, b.Each(func(r *record.Record) error {
				word, count, err := ParseWord(r)
				if err == nil && count > 0 {
					err = add(b.Source.Name, word, count)
				}
				if err != nil {
					return b.Fault(r.Line, err)
				}
				return nil
			})
		}
	})
}

// ParseWord reads a line of a word list: a word, a tab or a space, and a count.
// A header or a blank line has a count of 0.
func ParseWord(r *record.Record) (word string, count float64, err error) {
	line := strings.TrimSpace(r.Text)
	i := strings.LastIndexByte(line, '\t')
	if i < 0 {
		i = strings.LastIndexByte(line, ' ')
	}
	count, err = strconv.ParseFloat(strings.TrimSpace(line[i+1:]), 64)
	switch {
	case i > 0 && err == nil && count >= 0 && !math.IsInf(count, 0):
		return strings.TrimSpace(line[:i]), count, nil
	case line == "" || r.Line == 1 && !strings.ContainsAny(line, "0123456789"):
		return "", 0, nil
	}
	return "", 0, errors.New("a word list's line is word<TAB>count, with a count such as 1200 or 0.5")
}
