package printer

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unique"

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

// longText is the most bytes that are tagged at once. The tokens of a text, and
// their JSON, take many times its size, so a longer one is written in parts.
const longText = 64 << 10

// A tagger is one worker's state.
type tagger struct {
	*Tags
	printer
	long   string     // the text of the record in hand, if it is long
	result tag.Result // of the record in hand or, if that is long, only its shares
	form   Form
	safe   int          // how much of Bytes is fit for a terminal
	roman  []romanToken // the tokens that a transliterator takes, in the spans to come
}

// A romanToken is a tag.Span in a third of the memory, as one span may have millions.
type romanToken struct {
	start, end int32
	tag        unique.Handle[string]
}

// Work returns a worker that tags blocks.
func (t *Tags) Work() pipeline.Work { return eachRecord((&tagger{Tags: t}).answer) }

func (w *tagger) answer(p printer, r *record.Record) {
	w.printer, w.long, w.safe = p, "", len(p.Bytes)
	format := p.source.Format
	switch {
	case format.HasTokens():
		w.result = w.Tagger.TagTokens(r.Tokens)
	case len(r.Text) > longText:
		w.long = r.Text
	default:
		w.Tagger.TagInto(&w.result, r.Text)
	}
	switch {
	case w.Form == asJSON || w.Form == 0 && format == record.JSONLines:
		w.form = asJSON
		w.object(r)
	case w.Form == asColour || w.Form == 0 && w.Terminal && !format.HasTokens():
		w.form = asColour
		w.coloured(r)
	default:
		w.form = asCoNLL
		w.conll(r)
	}
	w.guard()
	if len(r.Text) > longText {
		w.long, w.result, w.roman = "", tag.Result{}, nil // one long record is no reason to keep its memory
	}
}

// guard escapes what has been written for a terminal. The coloured form does that itself.
func (w *tagger) guard() {
	if w.Terminal && w.form != asColour {
		w.Bytes = append(w.Bytes[:w.safe], terminal.EscapeLines(string(w.Bytes[w.safe:]))...)
	}
}

// parts yields the record's result whole or, if it is long, in parts, and writes out the output after each.
func (w *tagger) parts(yield func(*tag.Result) bool) {
	if w.long == "" {
		yield(&w.result)
		return
	}
	for part := range w.Tagger.Parts(w.long) {
		w.result.Shares = append(w.result.Shares[:0], part.Shares...)
		if !yield(part) {
			return
		}
		w.guard()
		w.safe = 0
		if w.Flush() != nil {
			return // the run has ended
		}
	}
}

func (w *tagger) tokens(yield func(tag.Span) bool) {
	for part := range w.parts {
		for _, token := range part.Tokens {
			if !yield(token) {
				return
			}
		}
	}
}

// spans also keeps w.roman, for nativeSpan.
func (w *tagger) spans(yield func(tag.Span) bool) {
	w.roman = w.roman[:0]
	for part := range w.parts {
		for _, token := range part.Tokens {
			if w.Transliterators[token.Tag] != nil {
				w.roman = append(w.roman, romanToken{int32(token.Start), int32(token.End), unique.Make(token.Tag)})
			}
		}
		for _, span := range part.Spans {
			if !yield(span) {
				return
			}
		}
	}
}

// conll writes token<TAB>tag and perhaps the native spelling, and then CoNLL's own blank lines or else one.
func (w *tagger) conll(r *record.Record) {
	isCoNLL := w.source.Format.HasTokens()
	// oneCell allocates, and few texts have anything for it to replace.
	mayBreakCell := isCoNLL || strings.Contains(r.Text, "\t") || strings.Contains(r.Text, "\n") || strings.Contains(r.Text, "\r")
	for part := range w.parts {
		for i := range part.Tokens {
			w.conllLine(&part.Tokens[i], mayBreakCell)
		}
	}
	if isCoNLL && r.End != "" {
		w.repeat('\n', strings.Count(r.End, "\n"))
	} else if isText(r) && (!isCoNLL || w.source.OneOfSeveral) {
		w.write("\n")
	}
}

func (w *tagger) conllLine(token *tag.Span, mayBreakCell bool) {
	text := token.Text
	if mayBreakCell {
		text = oneCell(text)
	}
	w.write(text)
	w.write("\t")
	w.write(token.Tag)
	if len(w.Transliterators) > 0 {
		w.write("\t" + oneCell(w.native(*token)))
	}
	w.write("\n")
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
	list(w.printer, names[0], w.tokens, func(token tag.Span) { w.span(token, w.native(token)) })
	list(w.printer, names[1], w.spans, func(span tag.Span) { w.span(span, w.nativeSpan(span)) })
	list(w.printer, names[2], slices.Values(w.result.Shares), func(share tag.Share) {
		w.text("{", "tag", share.Tag)
		w.fraction("fraction", share.Fraction)
	})
	w.write("}\n")
}

func (w *tagger) span(s tag.Span, native string) {
	w.text("{", "text", s.Text)
	w.text(",", "tag", s.Tag)
	if native != s.Text {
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
	for range w.parts {
		continue // the colours follow from the shares, which come last
	}
	colours, end := w.colours(), 0
	paint := func(text, tag string) { w.write(terminal.Paint(terminal.EscapeLines(text), colours[tag])) }
	for span := range w.spans {
		paint(r.Text[end:span.Start], "")
		if native := w.nativeSpan(span); native != span.Text {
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

// native returns a token in its own script.
func (w *tagger) native(token tag.Span) string {
	if open := w.Transliterators[token.Tag]; open != nil {
		return open().Convert(token.Text)
	}
	return token.Text
}

// nativeSpan returns the next span in its own script. Tokens that a span only
// takes along, such as names, stay as they are.
func (w *tagger) nativeSpan(s tag.Span) string {
	var out strings.Builder
	done := 0
	for ; len(w.roman) > 0 && int(w.roman[0].end) <= s.End; w.roman = w.roman[1:] {
		token := w.roman[0]
		start, end := int(token.start)-s.Start, int(token.end)-s.Start
		if start >= 0 && token.tag.Value() == s.Tag {
			out.WriteString(s.Text[done:start])
			out.WriteString(w.Transliterators[s.Tag]().Convert(s.Text[start:end]))
			done = end
		}
	}
	if done == 0 {
		return s.Text
	}
	out.WriteString(s.Text[done:])
	return out.String()
}
