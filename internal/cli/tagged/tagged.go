// Package tagged tags the words of records, and writes them as CoNLL, as JSON
// Lines or in colour.
package tagged

import (
	"errors"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
)

// A Form is a way to write a tagged record.
type Form uint8

// The forms. Auto answers CoNLL and JSON Lines in kind, and other input in colour
// on a terminal and as CoNLL elsewhere.
const (
	Auto Form = iota
	CoNLL
	JSONLines
	Colour
)

// UnmarshalText sets f from conll, jsonl or colour.
func (f *Form) UnmarshalText(name []byte) error {
	form, ok := map[string]Form{"conll": CoNLL, "jsonl": JSONLines, "json": JSONLines, "colour": Colour, "color": Colour}[strings.ToLower(string(name))]
	if *f = form; !ok {
		return errors.New("want conll, jsonl or colour")
	}
	return nil
}

// Fields are the names of what is added to a JSON object, for record.Options.Adds.
var Fields = []string{"tokens", "spans", "shares"}

// A Printer is the settings for tagging and writing records.
type Printer struct {
	Tagger *tag.Tagger
	Form   Form
	// Transliterators, if not nil, add a native spelling to the tokens with their tags.
	Transliterators map[string]func() *translit.Transliterator
	// Terminal says that the output is a screen, so the text's own control
	// characters are spelt out.
	Terminal bool
	// Plain leaves the colours out of the form Colour, which still names each tag.
	Plain bool
	// SeveralFiles ends each with a blank line, so that their sentences stay apart.
	SeveralFiles bool
}

// A writer is one worker's state.
type writer struct {
	*Printer
	source *record.Source
	result tag.Result
	out    []byte
}

// Work returns a worker that tags blocks.
func (p *Printer) Work() pipeline.Work {
	w := &writer{Printer: p}
	return func(out []byte, b *record.Block) ([]byte, error) {
		w.out, w.source = out, b.Source
		write := w.form()
		err := b.Each(func(r *record.Record) error {
			w.tag(r)
			write(r)
			return nil
		})
		if cap(w.result.Tokens) > 1<<16 {
			w.result = tag.Result{} // one long record is no reason to keep its memory
		}
		out, w.out = w.out, nil
		return out, err
	}
}

func (w *writer) form() func(*record.Record) {
	switch auto := w.Form == Auto; {
	case w.Form == JSONLines || auto && w.source.Format == record.JSONLines:
		return w.object
	case w.Form == Colour || auto && w.Terminal && !w.source.Format.HasTokens():
		return w.coloured
	}
	return w.conll
}

func (w *writer) tag(r *record.Record) {
	switch {
	case r.Kind != record.Data:
		w.Tagger.TagInto(&w.result, "")
	case w.source.Format.HasTokens():
		w.result = w.Tagger.TagTokens(r.Tokens)
	default:
		w.Tagger.TagInto(&w.result, r.Text)
	}
}

// native returns a token or a span in its own script, and whether that differs.
// Tokens that a span only takes along, such as names, stay as they are.
func (w *writer) native(s tag.Span) (text string, differs bool) {
	open := w.Transliterators[s.Tag]
	if open == nil {
		return s.Text, false
	}
	tokens := w.result.Tokens
	first, _ := slices.BinarySearchFunc(tokens, s.Start, func(t tag.Span, start int) int { return t.Start - start })
	var out strings.Builder
	done := 0
	for _, token := range tokens[first:] {
		if token.End > s.End {
			break
		}
		if token.Tag == s.Tag {
			out.WriteString(s.Text[done : token.Start-s.Start])
			out.WriteString(open().Convert(token.Text))
			done = token.End - s.Start
		}
	}
	text = out.String() + s.Text[done:]
	return text, text != s.Text
}

// isText reports whether r stands for a text, even one that could not be read.
func isText(r *record.Record) bool {
	return slices.Contains([]record.Kind{record.Data, record.Broken}, r.Kind)
}
