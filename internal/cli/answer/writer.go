package answer

import (
	"encoding/binary"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

// A style is a way to write a record with its answers.
type style struct {
	write     func(*writer, *record.Record)
	separator byte
	spell     func(*writer, string) string // a label or a name, as it must be written
}

// A writer is one worker's state.
type writer struct {
	*Answerer
	style
	source   *record.Source
	out      []byte
	results  []profile.Result
	spelt    map[string]string // the labels that style.spell changes, which is seldom any
	keys     []string          // what goes before each added JSON field's value
	simplest bool              // each answer is label<TAB>confidence

	gather  func(*record.Record) error // visit, bound once
	texts   []string                   // of the batch in hand
	pending []record.Record            // its records, unless simplest
	nearest []profile.Result
}

func (w *writer) start(out []byte, s *record.Source) {
	previous := w.source
	w.out, w.source = out, s
	if s == previous || previous != nil && s.Format == previous.Format && s.Document && previous.Document {
		return
	}
	w.style = style{(*writer).line, '\t', (*writer).spellPlain}
	switch {
	case s.Document:
		w.write = (*writer).document
	case s.Format == record.JSONLines:
		w.style = style{(*writer).object, ',', (*writer).spellJSON}
		w.keys = w.keys[:0]
		for _, name := range s.Adds {
			w.keys = append(w.keys, `,"`+w.spellJSON(name)+`":`)
		}
	case s.Separator != 0:
		w.style = style{(*writer).row, s.Separator, (*writer).spellCell}
	}
	w.spelt = nil
	for _, label := range w.labels {
		if spelt := w.spell(w, label); spelt != label {
			if w.spelt == nil {
				w.spelt = map[string]string{}
			}
			w.spelt[label] = spelt
		}
	}
	o := &w.options
	w.simplest = s.Format == record.Lines && !s.Document && w.spelt == nil && o.Top <= 1 && o.Label == "" && o.Keep == nil
}

// batchSize is how many records are classified together, which is faster.
const batchSize = 64

// block answers a block's records. Those before a broken one are answered too.
func (w *writer) block(b *record.Block) error {
	defer w.flush()
	return b.Each(w.gather)
}

// visit holds a record back until its batch is full.
func (w *writer) visit(r *record.Record) error {
	if w.texts = append(w.texts, r.Text); !w.simplest {
		w.pending = append(w.pending, *r)
	}
	if len(w.texts) == batchSize {
		w.flush()
	}
	return nil
}

func (w *writer) flush() {
	nearestOnly := w.options.Top <= 1 && w.options.Label == ""
	if nearestOnly {
		w.nearest = w.model.ClassifyAll(w.nearest[:0], w.texts)
	}
	for i, text := range w.texts {
		if w.simplest { // plain lines and plain options, where a nanosecond shows
			result := w.cut(w.nearest[i])
			w.out = append(appendConfidence(append(append(w.out, result.Label...), '\t'), result.Confidence), '\n')
			continue
		}
		r := &w.pending[i]
		switch w.results = w.results[:0]; {
		case r.Kind == record.Data && nearestOnly:
			w.results = append(w.results, w.cut(w.nearest[i]))
		case r.Kind == record.Data:
			w.results = w.asked(w.results, text)
		case r.Kind == record.Broken:
			w.results = append(w.results, profile.Result{Label: profile.Und})
		}
		if keep := w.options.Keep; keep == nil || r.Kind == record.Header || len(w.results) > 0 && slices.Contains(keep, w.results[0].Label) {
			w.write(w, r)
		}
	}
	w.texts, w.pending = w.texts[:0], w.pending[:0]
}

// line writes label<TAB>confidence or, when filtering, the record itself.
func (w *writer) line(r *record.Record) {
	switch {
	case w.options.Keep != nil:
		w.out = append(append(w.out, r.Raw...), r.End...)
		if r.End == "" {
			w.out = append(w.out, '\n')
		}
	case r.Kind != record.Filler:
		w.pairs()
		w.out = append(w.out, '\n')
	}
}

// document writes file<TAB>label, with confidences only if they were asked for.
func (w *writer) document(*record.Record) {
	name := w.spellPlain(w.source.Name)
	if formula(name) {
		name = "." + string(filepath.Separator) + name
	}
	w.out = append(append(w.out, name...), '\t')
	if w.options.Top > 0 || w.options.Label != "" {
		w.pairs()
	} else {
		w.label(w.results[0].Label)
	}
	w.out = append(w.out, '\n')
}

// row writes a table's row as it came, and the new cells after it.
func (w *writer) row(r *record.Record) {
	// Excel needs the mark to read UTF-8.
	if r.Line == 1 && w.source.BOM && w.source.Format == record.CSV {
		w.out = append(w.out, "\uFEFF"...)
	}
	w.out = append(w.out, r.Raw...)
	w.emptyCells(r.Missing)
	switch r.Kind {
	case record.Filler:
	case record.Header:
		for i, name := range w.source.Adds {
			if i != 2 { // the name of JSON's list
				w.out = append(append(w.out, w.separator), w.spellCell(name)...)
			}
		}
	default:
		w.out = append(w.out, w.separator)
		w.pairs()
		w.emptyCells(2 * (w.options.Top - len(w.results)))
	}
	if len(r.End) == 2 {
		w.out = append(w.out, '\r')
	}
	w.out = append(w.out, '\n')
}

func (w *writer) emptyCells(n int) {
	for range n {
		w.out = append(w.out, w.separator)
	}
}

// object writes a JSON object as it came, and the new fields before its last brace.
func (w *writer) object(r *record.Record) {
	if r.Kind == record.Broken {
		w.out = gjson.AppendJSONString(append(w.out, `{"unreadable":`...), r.Raw)
	} else {
		w.out = append(w.out, r.Raw[:len(r.Raw)-1]...)
	}
	w.members(w.keys[0], w.keys[1], w.results[0])
	if w.options.Top > 1 {
		w.out = append(w.out, w.keys[2]...)
		opening := `[{"label":`
		for _, result := range w.results {
			w.members(opening, `,"confidence":`, result)
			opening = `},{"label":`
		}
		w.out = append(w.out, "}]"...)
	}
	w.out = append(w.out, '}', '\n')
}

func (w *writer) members(labelKey, confidenceKey string, result profile.Result) {
	w.out = append(append(w.out, labelKey...), '"')
	w.label(result.Label)
	w.out = appendConfidence(append(append(w.out, '"'), confidenceKey...), result.Confidence)
}

func (w *writer) pairs() {
	for i, result := range w.results {
		if i > 0 {
			w.out = append(w.out, w.separator)
		}
		w.label(result.Label)
		w.out = appendConfidence(append(w.out, w.separator), result.Confidence)
	}
}

func (w *writer) label(label string) {
	if w.spelt != nil {
		if spelt, ok := w.spelt[label]; ok {
			label = spelt
		}
	}
	w.out = append(w.out, label...)
}

// appendConfidence appends p, from 0 to 1, to four places.
func appendConfidence(dst []byte, p float64) []byte {
	n := min(uint32(int32(p*10000+0.5)), 10000)
	if n == 10000 {
		return append(dst, "1.0000"...)
	}
	// Both pairs of digits are split at once, in the halves of one word.
	pairs := n/100 | n%100<<16
	tens := pairs * 103 >> 10 & 0x000F000F
	return binary.LittleEndian.AppendUint32(append(dst, '0', '.'), tens|(pairs-10*tens)<<8|0x30303030)
}

func (*writer) spellPlain(s string) string { return terminal.Escape(s, "") }

func (*writer) spellJSON(s string) string {
	quoted := gjson.AppendJSONString(nil, s)
	return string(quoted[1 : len(quoted)-1])
}

func (w *writer) spellCell(s string) string {
	if s = w.spellPlain(s); formula(s) {
		s = "'" + s
	}
	if w.source.Quoted && strings.ContainsAny(s, `"`+string(w.separator)) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

// formula reports whether a spreadsheet would run s.
func formula(s string) bool {
	if s == "" || !strings.ContainsAny(s[:1], "=+-@") {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil
}
