package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/tag"
)

// english is what a treebank teaches: parts of speech, and which words exist.
type english struct {
	tagger *tag.Tagger
	words  map[string]bool // in lower case
}

// learnEnglish reads a CoNLL-U file, which has a line for each word and a blank
// one after each sentence.
func learnEnglish(path string) (*english, error) {
	const form, universal, specific = 1, 3, 4 // columns
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	e := &english{words: map[string]bool{}}
	var trainer tag.Trainer
	var words, tags []string
	for i, line := range append(strings.Split(text, "\n"), "") {
		cells := strings.Split(line, "\t")
		switch {
		case line == "" && len(words) > 0:
			if err := trainer.Add(words, tags); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
			words, tags = nil, nil
		case line == "" || line[0] == '#':
		case len(cells) <= specific:
			return nil, fmt.Errorf("%s:%d: want the columns of CoNLL-U", path, i+1)
		default:
			e.words[strings.ToLower(cells[form])] = true
			if _, err := strconv.Atoi(cells[0]); err != nil {
				continue // a contraction, whose parts follow, or an implied word
			}
			part := cells[specific]
			if part == "_" {
				part = cells[universal]
			}
			words, tags = append(words, cells[form]), append(tags, part)
		}
	}
	model, _, err := trainer.Train()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	e.tagger, err = tag.New(model)
	return e, err
}

// readText reads a file, whichever system saved it.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n"), err
}
