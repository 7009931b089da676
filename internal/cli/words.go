package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// wordLists returns the files in the folder of word lists, or the one that is named instead.
func (c *Call) wordLists() ([]record.File, error) {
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
		} else {
			c.Note(f.Path + " is not read: a word list's name ends in .tsv")
		}
	}
	if lists == nil {
		return nil, errors.New(c.Words + ": no word lists here: each is LABEL.tsv or LABEL/SOURCE.tsv, of word<TAB>count lines")
	}
	return lists, nil
}

// feedWords adds the word lists. Each is LABEL.tsv, or one source's in a folder named LABEL.
func (c *Call) feedWords(t *profile.Trainer, labels *record.Labels) error {
	lists, err := c.wordLists()
	if err != nil || lists == nil {
		return err
	}
	var paths []string
	type origin struct{ label, source string }
	origins := map[string]origin{}
	for _, f := range lists {
		spelling, _ := record.SplitName(f.Path)
		relative, _ := filepath.Rel(c.Words, f.Path) // it was found there
		folder, source, inFolder := strings.Cut(filepath.ToSlash(relative), "/")
		if inFolder {
			spelling = folder
		}
		label, err := labels.Name(spelling)
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		paths, origins[f.Path] = append(paths, f.Path), origin{label, source}
	}
	return c.readWords(paths, func(path, word string, count float64) error {
		o := origins[path]
		return t.AddWordFrom(o.source, o.label, word, count)
	})
}

// oneWordList reads the word list of data that is in one language, if it has any.
func (c *Call) oneWordList(add func(word string, count float64) error) error {
	lists, err := c.wordLists()
	if err != nil || lists == nil {
		return err
	}
	if len(lists) > 1 {
		return fmt.Errorf("%s: there are %d word lists here: name the file for the pairs' language", c.Words, len(lists))
	}
	return c.readWords([]string{lists[0].Path}, func(_, word string, count float64) error { return add(word, count) })
}

// A listedWord is an entry of a word list.
type listedWord struct {
	word  string
	count float64
	line  int
}

// readWords calls add for each entry of the lists. Blocks are parsed at once, and
// take turns to add: goroutines that share a list would contend for it at every word.
func (c *Call) readWords(paths []string, add func(path, word string, count float64) error) error {
	var adding sync.Mutex
	return c.read(paths, c.plainLines(), nil, func() pipeline.Work {
		var words []listedWord
		return func(_ *pipeline.Output, b *record.Block) error {
			words = words[:0]
			fault := b.Each(func(r *record.Record) error {
				word, count, err := parseWord(r)
				if err == nil && count > 0 {
					words = append(words, listedWord{word, count, r.Line})
				}
				return b.Fault(r.Line, err)
			})
			adding.Lock()
			defer adding.Unlock()
			for _, w := range words {
				if err := b.Fault(w.line, add(b.Source.Name, w.word, w.count)); err != nil {
					return err
				}
			}
			return fault
		}
	})
}

// parseWord reads a line of a word list: a word, a tab or a space, and a count.
// A header or a blank line has a count of 0.
func parseWord(r *record.Record) (word string, count float64, err error) {
	line := strings.TrimSpace(r.Text)
	if strings.HasSuffix(line, `"`) { // a bare count says that any quote is part of the word
		line = strings.Join(splitCells(line), "\t")
	}
	i := strings.LastIndexByte(line, '\t')
	if i < 0 {
		i = strings.LastIndexByte(line, ' ')
	}
	count, err = strconv.ParseFloat(strings.TrimSpace(line[i+1:]), 64)
	switch {
	case i > 0 && err == nil && count >= 0 && !math.IsInf(count, 0):
		return strings.TrimSpace(line[:i]), count, nil
	case line == "" || r.Line == 1 && !strings.ContainsFunc(line, unicode.IsDigit):
		return "", 0, nil
	}
	return "", 0, errors.New("a word list's line is word<TAB>count, with a count such as 1200 or 0.5")
}
