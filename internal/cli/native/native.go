// Package native writes records in their native script.
package native

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/translit"
)

// Fields are the names of what is added to a JSON object, for record.Options.Adds.
var Fields = []string{"native", "top"}

// A Printer is the settings for transliterating and writing records.
type Printer struct {
	Transliterator *translit.Transliterator
	Top            int // if not 0, give up to this many spellings, with their confidences
}

// Work returns a worker that transliterates blocks.
func (p *Printer) Work() pipeline.Work {
	return func(out []byte, b *record.Block) ([]byte, error) {
		err := b.Each(func(r *record.Record) error {
			switch object := b.Source.Format == record.JSONLines; {
			case r.Kind == record.Header || r.Kind == record.Filler:
				return nil
			case object && r.Kind == record.Broken:
				out = append(gjson.AppendJSONString(append(out, `{"unreadable":`...), r.Raw), '}')
			case object:
				out = p.object(out, r, b.Source.Adds)
			case r.Kind == record.Broken:
			case p.Top > 0:
				out = p.ranked(out, r.Text)
			case b.Source.Document || b.Source.Format == record.Lines:
				out = append(out, p.Transliterator.Convert(strings.TrimSuffix(r.Text, "\n"))...)
			default:
				out = append(out, p.Transliterator.Convert(oneCell.Replace(r.Text))...)
			}
			out = append(out, '\n')
			return nil
		})
		return out, err
	}
}

var oneCell = strings.NewReplacer("\r\n", " ", "\t", " ", "\n", " ", "\r", " ")

func appendConfidence(out []byte, s translit.Spelling) []byte {
	return strconv.AppendFloat(out, s.Confidence, 'f', 4, 64)
}

// ranked appends spelling<TAB>confidence for each spelling.
func (p *Printer) ranked(out []byte, text string) []byte {
	for i, s := range p.Transliterator.Rank(nil, oneCell.Replace(text), p.Top) {
		if i > 0 {
			out = append(out, '\t')
		}
		out = appendConfidence(append(append(out, s.Text...), '\t'), s)
	}
	return out
}

// object appends a JSON object as it came, with the new fields before its last brace.
func (p *Printer) object(out []byte, r *record.Record, names []string) []byte {
	key := func(name string) { out = append(gjson.AppendJSONString(append(out, ','), name), ':') }
	spellings := p.Transliterator.Rank(nil, r.Text, max(p.Top, 1))
	out = append(out, r.Raw[:len(r.Raw)-1]...)
	key(names[0])
	if out = gjson.AppendJSONString(out, spellings[0].Text); p.Top > 0 {
		key(names[1])
		opening := `[{"text":`
		for _, s := range spellings {
			out = append(gjson.AppendJSONString(append(out, opening...), s.Text), `,"confidence":`...)
			out, opening = appendConfidence(out, s), `},{"text":`
		}
		out = append(out, "}]"...)
	}
	return append(out, '}')
}
