package cli

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// languageColumns are those of the file that describes the labels, in their order if it has no header.
var languageColumns = []string{"label", "name", "aliases", "prior"}

// readLanguages reads the file that describes the labels, if there is one.
func (c *Call) readLanguages(labels *record.Labels) (map[string]profile.Language, error) {
	if c.Languages == "" {
		return nil, nil
	}
	rows, err := c.rows(c.Languages)
	if err != nil {
		return nil, err
	}
	columns, languages := languageColumns, map[string]profile.Language{}
	for _, line := range slices.Sorted(maps.Keys(rows)) {
		if names := lowered(rows[line]); len(languages) == 0 && slices.Contains(names, "label") {
			columns = names
			continue
		}
		label, language, err := parseLanguage(rows[line], columns)
		if err == nil {
			label, err = labels.Name(label)
		}
		if _, repeated := languages[label]; err == nil && repeated {
			err = fmt.Errorf("the label %q has a line already", label)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", c.Languages, line, err)
		}
		languages[label] = language
	}
	if len(languages) == 0 {
		return nil, errors.New(c.Languages + " describes no language")
	}
	return languages, nil
}

// rows returns the cells of a small table, by line. It leaves out empty rows, and empty cells at the end of one.
func (c *Call) rows(path string) (map[int][]string, error) {
	var mu sync.Mutex
	rows := map[int][]string{}
	err := c.lines([]string{path}, func(_ *record.Source, r *record.Record) error {
		cells := splitCells(norm.NFC.String(r.Text))
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		mu.Lock()
		defer mu.Unlock()
		if len(cells) > 0 {
			rows[r.Line] = cells
		}
		return nil
	})
	return rows, err
}

func lowered(cells []string) (lower []string) {
	for _, cell := range cells {
		lower = append(lower, strings.ToLower(cell))
	}
	return lower
}

func parseLanguage(cells, columns []string) (label string, l profile.Language, err error) {
	if len(cells) > len(columns) || len(cells) == 1 && strings.Contains(cells[0], " ") {
		return "", l, errors.New("a language's line is " + strings.Join(columns, "<TAB>"))
	}
	for i, cell := range cells {
		switch columns[i] {
		case "label":
			label = cell
		case "name":
			l.Name = cell
		case "aliases", "alias":
			l.Aliases = strings.Fields(strings.ReplaceAll(cell, ",", " "))
		case "prior":
			l.Prior, err = strconv.ParseFloat(cell, 64)
			if cell != "" && (err != nil || !(l.Prior > 0) || math.IsInf(l.Prior, 0)) {
				return "", l, fmt.Errorf("a prior is a number above 0, such as 2 or 0.5, and not %.30q", cell)
			}
		}
	}
	return label, l, nil
}

// noteUnusedLanguages names the labels that were described and have no data, as a misspelled one has not.
func (c *Call) noteUnusedLanguages(languages map[string]profile.Language, learned []string) {
	unused := slices.DeleteFunc(slices.Sorted(maps.Keys(languages)), func(label string) bool { return slices.Contains(learned, label) })
	if len(unused) > 0 {
		c.Note(c.Languages + " describes labels that the data lacks: " + listLabels(unused))
	}
}
