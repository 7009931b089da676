package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/report"
)

// scoreToPage is score, and also writes the page for --html.
func (e *evaluation) scoreToPage(path string) (fmt.Stringer, error) {
	if err := e.checkPage(path); err != nil {
		return nil, err
	}
	page := report.New(e.Label)
	e.Observe = page.Add
	scores, err := e.score()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, path := range e.Data.Paths {
		names = append(names, filepath.Base(path)) // a page gets passed on, and need not say where its author keeps files
	}
	subject := report.Subject{Model: "the built-in model", Data: cmp.Or(strings.Join(names, ", "), "standard input"), Name: e.choice.name}
	if e.folds > 0 {
		subject.Model, subject.Name = fmt.Sprintf("%d-fold cross-validation", e.folds), func(string) string { return "" }
	} else if e.choice.path != "" {
		subject.Model = filepath.Base(e.choice.path)
	}
	if err := atomicfile.Write(path, func(w io.Writer) error { return page.Write(w, subject, scores.(metrics.Report)) }); err != nil {
		return nil, err
	}
	e.training.say("wrote " + path)
	return scores, nil
}

func (e *evaluation) checkPage(path string) error {
	if e.spelling.path = e.choice.path; e.spelling.chosen() || e.Data.Tagged() {
		return wrongCall(errors.New("--html is for labelled texts, and cannot go with CoNLL or transliteration"))
	}
	// This also keeps `--html a.txt b.txt` and `--html model.hdl` from losing a file.
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".html" && extension != ".htm" {
		return wrongCall(fmt.Errorf("--html takes the page to write, such as report.html, and not %q", path))
	}
	files, err := e.Data.Files()
	if err != nil {
		return err
	}
	return e.training.checkOutput(path, files)
}
