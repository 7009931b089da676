// Package printer answers records, with labels, tags or native spellings, and
// writes each answer in the form that suits the record's format.
package printer

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// A printer appends the output of one block.
type printer struct {
	*pipeline.Output
	source *record.Source
}

// eachRecord returns a Work that gives each record of a block to answer.
func eachRecord(answer func(printer, *record.Record)) pipeline.Work {
	return func(out *pipeline.Output, b *record.Block) error {
		return b.Each(func(r *record.Record) error {
			answer(printer{out, b.Source}, r)
			return nil
		})
	}
}

func (p printer) write(text string) { p.Bytes = append(p.Bytes, text...) }

func (p printer) repeat(c byte, n int) {
	for range n {
		p.Bytes = append(p.Bytes, c)
	}
}

// pairs writes each result's label, as spell returns it, and its confidence.
func (p printer) pairs(results []profile.Result, separator byte, spell func(string) string) {
	for i, r := range results {
		p.repeat(separator, min(i, 1))
		p.write(spell(r.Label))
		p.repeat(separator, 1)
		p.Bytes = appendFraction(p.Bytes, r.Confidence)
	}
}

// fractionBytes is the length of a number from 0 to 1, to four places.
const fractionBytes = 6

// spellFraction returns that number's characters, the first in the lowest byte.
// strconv would take as long as classifying a word.
func spellFraction(x float64) uint64 {
	n := uint64(min(uint32(int32(x*10000+0.5)), 10000))
	// Both pairs of digits are split at once, in the halves of one word.
	hundreds := n * 5243 >> 19
	one := hundreds * 41 >> 12
	pairs := hundreds - 100*one | (n-100*hundreds)<<16
	tens := pairs * 103 >> 10 & 0x000F000F
	const zero = 0x30303030<<16 | '.'<<8 | '0'
	return (tens|(pairs-10*tens)<<8)<<16 | one | zero
}

func appendFraction(dst []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(dst, spellFraction(x))[:len(dst)+fractionBytes]
}

// openRecord writes r as a JSON object that lacks its last brace, so that fields can follow.
func (p printer) openRecord(r *record.Record) {
	switch {
	case r.Kind == record.Broken:
		p.text("{", "unreadable", r.Raw)
	case p.source.Format == record.JSONLines:
		p.write(r.Raw[:len(r.Raw)-1])
	case p.source.Document:
		p.text("{", "file", p.source.Name)
		p.text(",", "text", r.Text)
	default:
		p.text("{", "text", r.Text)
	}
}

// nest adds a field at a dotted path to the open object that begins at start. value writes its value.
func (p printer) nest(start int, path string, value func()) {
	end := len(p.Bytes)
	value()
	object := record.AddField(string(p.Bytes[start:end])+"}", path, string(p.Bytes[end:]))
	p.Bytes = append(p.Bytes[:start], object[:len(object)-1]...)
}

// key starts a JSON field, after a comma or a brace.
func (p printer) key(before, name string) {
	p.write(before)
	p.quote(name)
	p.write(":")
}

func (p printer) text(before, name, value string) {
	p.key(before, name)
	p.quote(value)
}

func (p printer) fraction(name string, value float64) {
	p.key(",", name)
	p.Bytes = appendFraction(p.Bytes, value)
}

func (p printer) integer(name string, value int) {
	p.key(",", name)
	p.Bytes = strconv.AppendInt(p.Bytes, int64(value), 10)
}

// list writes a JSON field of objects. write writes each one's fields, from its first brace on.
func list[T comparable](p printer, name string, items iter.Seq[T], write func(T)) {
	p.key(",", name)
	p.write("[")
	separator := ""
	for item := range items {
		p.write(separator)
		write(item)
		p.write("}")
		separator = ","
	}
	p.write("]")
}

// ranking writes results as a JSON list, with each label under key.
func (p printer) ranking(name, key string, results []profile.Result) {
	list(p, name, slices.Values(results), func(r profile.Result) {
		p.text("{", key, r.Label)
		p.fraction("confidence", r.Confidence)
	})
}

// quote writes a JSON string. Few need escapes, and the rest are spared encoding/json's allocations.
func (p printer) quote(s string) {
	for _, r := range s {
		if r < ' ' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&' || r == '\u2028' || r == '\u2029' || r == '\uFFFD' {
			quoted, _ := json.Marshal(s) // a string cannot fail
			p.Bytes = append(p.Bytes, quoted...)
			return
		}
	}
	p.Bytes = append(append(append(p.Bytes, '"'), s...), '"')
}

// oneCell keeps a text, such as an HTML tag that spans lines, in its column.
var oneCell = strings.NewReplacer("\r\n", " ", "\t", " ", "\n", " ", "\r", " ").Replace

// isText reports whether r stands for a text, even one that could not be read.
func isText(r *record.Record) bool { return r.Kind == record.Data || r.Kind == record.Broken }
