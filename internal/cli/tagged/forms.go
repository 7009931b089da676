package tagged

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/tag"
)

// oneLine keeps a token, such as an HTML tag that spans lines, in its column.
var oneLine = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// conll writes token<TAB>tag and perhaps the native spelling, and then CoNLL's own blank lines or else one.
func (w *writer) conll(r *record.Record) {
	for _, token := range w.result.Tokens {
		w.out = append(append(w.out, w.safe(oneLine.Replace(token.Text))...), '\t')
		if w.out = append(w.out, w.safe(token.Tag)...); w.Transliterators != nil {
			native, _ := w.native(token)
			w.out = append(append(w.out, '\t'), w.safe(oneLine.Replace(native))...)
		}
		w.out = append(w.out, '\n')
	}
	blanks := 0
	if w.source.Format.HasTokens() {
		blanks = strings.Count(r.End, "\n")
	}
	if blanks == 0 && isText(r) && (!w.source.Format.HasTokens() || w.SeveralFiles) {
		blanks = 1
	}
	for range blanks {
		w.out = append(w.out, '\n')
	}
}

func (w *writer) safe(text string) string {
	if w.Terminal {
		return terminal.Escape(text, "")
	}
	return text
}

// object writes a JSON object as it came, or a new one, with the result's fields added.
func (w *writer) object(r *record.Record) {
	start, names := len(w.out), Fields
	switch {
	case !isText(r):
		return
	case r.Kind == record.Broken:
		w.member(`{"unreadable":`, r.Raw)
	case w.source.Format == record.JSONLines:
		w.out, names = append(w.out, r.Raw[:len(r.Raw)-1]...), w.source.Adds
	case w.source.Document:
		w.member(`{"file":`, w.source.Name)
		w.member(`,"text":`, r.Text)
	default:
		w.member(`{"text":`, r.Text)
	}
	for i, spans := range [][]tag.Span{w.result.Tokens, w.result.Spans} {
		w.member(",", names[i])
		w.out = append(w.out, ":["...)
		opening := `{"text":`
		for _, span := range spans {
			w.member(opening, span.Text)
			w.member(`,"tag":`, span.Tag)
			if native, differs := w.native(span); differs {
				w.member(`,"native":`, native)
			}
			w.out = strconv.AppendInt(append(w.out, `,"start":`...), int64(span.Start), 10)
			w.out = strconv.AppendInt(append(w.out, `,"end":`...), int64(span.End), 10)
			w.out, opening = append(w.out, '}'), `,{"text":`
		}
		w.out = append(w.out, ']')
	}
	w.member(",", names[2])
	w.out = append(w.out, ":["...)
	opening := `{"tag":`
	for _, share := range w.result.Shares {
		w.member(opening, share.Tag)
		w.out = strconv.AppendFloat(append(w.out, `,"fraction":`...), share.Fraction, 'f', 4, 64)
		w.out, opening = append(w.out, '}'), `,{"tag":`
	}
	if w.out = append(w.out, "]}"...); w.Terminal {
		w.out = append(w.out[:start], w.safe(string(w.out[start:]))...)
	}
	w.out = append(w.out, '\n')
}

func (w *writer) member(before, text string) {
	w.out = gjson.AppendJSONString(append(w.out, before...), text)
}

// coloured writes the text with each span's tag after it, and then the shares.
func (w *writer) coloured(r *record.Record) {
	if !isText(r) {
		return
	}
	colours, end := w.colours(), 0
	paint := func(text, tag string) {
		text = terminal.Escape(strings.ReplaceAll(text, "\r\n", "\n"), "\t\n")
		if colour, ok := colours[tag]; ok {
			text = fmt.Sprintf("\x1b[%dm%s\x1b[0m", colour, text)
		}
		w.out = append(w.out, text...)
	}
	for _, span := range w.result.Spans {
		paint(r.Text[end:span.Start], "")
		if native, differs := w.native(span); differs {
			span.Text += " → " + native
		}
		paint("["+span.Text+"]"+span.Tag, span.Tag)
		end = span.End
	}
	separator := "\t"
	for _, share := range w.result.Shares {
		paint(separator, "")
		paint(fmt.Sprintf("%s %.0f%%", share.Tag, 100*share.Fraction), share.Tag)
		separator = ", "
	}
	w.out = append(w.out, '\n')
}

// colours gives each tag of the result an ANSI colour: the same from text to
// text, unless a larger share has taken it.
func (w *writer) colours() map[string]int {
	if w.Plain {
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
