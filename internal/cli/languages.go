package cli

import (
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// readLanguages reads the file that describes the labels, if there is one.
func (c *Call) readLanguages() (map[string]profile.Language, error) {
	if c.Languages == "" {
		return nil, nil
	}
	var mu sync.Mutex
	languages := map[string]profile.Language{}
	err := c.lines([]string{c.Languages}, func(_ *record.Source, r *record.Record) error {
		var cells [4]string
		found := strings.Split(strings.TrimRight(r.Text, " \t"), "\t")
		for i, cell := range found[:min(len(found), len(cells))] {
			cells[i] = strings.TrimSpace(cell)
		}
		if len(found) == 1 && cells[0] == "" || strings.EqualFold(cells[0], "label") {
			return nil
		}
		l := profile.Language{Name: cells[1], Aliases: strings.Fields(cells[2])}
		var err error
		if cells[3] != "" {
			l.Prior, err = strconv.ParseFloat(cells[3], 64)
		}
		if err != nil || len(found) < 2 || len(found) > len(cells) || cells[3] != "" && !(l.Prior > 0) {
			return errors.New("a language's line is label<TAB>name<TAB>aliases<TAB>prior, with a prior such as 2 or 0.5")
		}
		mu.Lock()
		defer mu.Unlock()
		languages[strings.Clone(cells[0])] = cloned(l)
		return nil
	})
	return languages, err
}

// cloned copies a language's text out of the block that it was read in.
func cloned(l profile.Language) profile.Language {
	l.Name = strings.Clone(l.Name)
	for i, alias := range l.Aliases {
		l.Aliases[i] = strings.Clone(alias)
	}
	return l
}
