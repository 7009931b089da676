package printer

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
)

// A Form is a way to write a tagged record. The zero value answers CoNLL and JSON
// Lines in kind, and other input in colour on a terminal and as CoNLL elsewhere.
type Form uint8

const (
	asCoNLL Form = iota + 1
	asJSON
	asColour
)

// UnmarshalText sets f from conll, jsonl or colour.
func (f *Form) UnmarshalText(name []byte) error {
	forms := map[string]Form{"conll": asCoNLL, "jsonl": asJSON, "json": asJSON, "colour": asColour, "color": asColour}
	*f = forms[strings.ToLower(string(name))]
	if *f == 0 {
		return errors.New("want conll, jsonl or colour")
	}
	return nil
}

// Tags tags the words of records.
type Tags struct {
	Tagger *tag.Tagger
	Form   Form
	// Transliterators, if there are any, add a native spelling to the tokens with their tags.
	Transliterators map[string]func() *translit.Transliterator
	Terminal        bool // the output is a screen, so the text's own control characters are spelt out
	NoColour        bool // the coloured form only names each tag
}

// Fields returns the names of what is added to a JSON object.
func (*Tags) Fields() []string { return []string{"tokens", "spans", "shares"} }

// A tagger is one worker's state.
type tagger struct {
	*Tags
	printer
	result tag.Result
}

// Work returns a worker that tags blocks.
func (t *Tags) Work() pipeline.Work { return eachRecord((&tagger{Tags: t}).answer) }

func (w *tagger) answer(p printer, r *record.Record) {
	w.printer = p
	format, start := p.source.Format, len(p.Bytes)
	if format.HasTokens() {
		w.result = w.Tagger.TagTokens(r.Tokens)
	} else {
		w.Tagger.TagInto(&w.result, r.Text)
	}
	switch {
	case w.Form == asJSON || w.Form == 0 && format == record.JSONLines:
		w.object(r)
	case w.Form == asColour || w.Form == 0 && w.Terminal && !format.HasTokens():
		w.coloured(r)
		start = len(p.Bytes) // it is escaped already
	default:
		w.conll(r)
	}
	if w.Terminal {
		p.Bytes = append(p.Bytes[:start], terminal.EscapeLines(string(p.Bytes[start:]))...)
	}
	if cap(w.result.Tokens) > 1<<16 {
		w.result = tag.Result{} // one long record is no reason to keep its memory
	}
}

// conll writes token<TAB>tag and perhaps the native spelling, and then CoNLL's own blank lines or else one.
func (w *tagger) conll(r *record.Record) {
	for _, token := range w.result.Tokens {
		w.write(oneCell(token.Text))
		w.write("\t")
		w.write(token.Tag)
		if len(w.Transliterators) > 0 {
			w.write("\t" + oneCell(w.native(token)))
		}
		w.write("\n")
	}
	isCoNLL := w.source.Format.HasTokens()
	if isCoNLL && r.End != "" {
		w.repeat('\n', strings.Count(r.End, "\n"))
	} else if isText(r) && (!isCoNLL || w.source.OneOfSeveral) {
		w.write("\n")
	}
}

// object writes a JSON object as it came, or a new one, with the result's fields added.
func (w *tagger) object(r *record.Record) {
	if !isText(r) {
		return
	}
	names := w.Fields()
	if w.source.Format == record.JSONLines {
		names = w.source.Adds
	}
	w.openRecord(r)
	w.list(names[0], len(w.result.Tokens), func(i int) { w.span(w.result.Tokens[i]) })
	w.list(names[1], len(w.result.Spans), func(i int) { w.span(w.result.Spans[i]) })
	w.list(names[2], len(w.result.Shares), func(i int) {
		w.text("{", "tag", w.result.Shares[i].Tag)
		w.fraction("fraction", w.result.Shares[i].Fraction)
	})
	w.write("}\n")
}

func (w *tagger) span(s tag.Span) {
	w.text("{", "text", s.Text)
	w.text(",", "tag", s.Tag)
	if native := w.native(s); native != s.Text {
		w.text(",", "native", native)
	}
	w.integer("start", s.Start)
	w.integer("end", s.End)
}

// coloured writes the text with each span's tag after it, and then the shares.
func (w *tagger) coloured(r *record.Record) {
	if !isText(r) {
		return
	}
	colours, end := w.colours(), 0
	paint := func(text, tag string) { w.write(terminal.Paint(terminal.EscapeLines(text), colours[tag])) }
	for _, span := range w.result.Spans {
		paint(r.Text[end:span.Start], "")
		if native := w.native(span); native != span.Text {
			span.Text += " → " + native
		}
		paint("["+span.Text+"]"+span.Tag, span.Tag)
		end = span.End
	}
	separator := "\t"
	for _, share := range w.result.Shares {
		w.write(separator)
		paint(fmt.Sprintf("%s %.0f%%", share.Tag, 100*share.Fraction), share.Tag)
		separator = ", "
	}
	w.write("\n")
}

// colours gives each tag of the result an ANSI colour: the same from text to
// text, unless a larger share has taken it.
func (w *tagger) colours() map[string]int {
	if w.NoColour {
		return nil
	}
	const red, hues = 31, 6
	colours := map[string]int{}
	var taken []int
	for _, share := range w.result.Shares {
		hue := int(crc32.ChecksumIEEE([]byte(share.Tag)) % hues)
		for len(taken) < hues && slices.Contains(taken, hue) {
			hue = (hue + 1) % hues
		}
		colours[share.Tag], taken = red+hue, append(taken, hue)
	}
	return colours
}

// native returns a token or a span in its own script. Tokens that a span only
// takes along, such as names, stay as they are.
func (w *tagger) native(s tag.Span) string {
	open := w.Transliterators[s.Tag]
	if open == nil {
		return s.Text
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
	return out.String() + s.Text[done:]
}
