package printer

import (
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/translit"
)

// Spellings writes records in their native script.
type Spellings struct {
	Transliterator *translit.Transliterator
	Top            int // if not 0, give up to this many spellings, with their confidences
}

// Fields returns the names of what is added to a JSON object.
func (*Spellings) Fields() []string { return []string{"native", "top"} }

// Work returns a worker that transliterates blocks.
func (s *Spellings) Work() pipeline.Work { return eachRecord(s.answer) }

func (s *Spellings) answer(p printer, r *record.Record) {
	switch {
	case !isText(r):
		return
	case p.source.Format == record.JSONLines:
		s.object(p, r)
	case r.Kind == record.Broken:
	case s.Top > 0:
		p.pairs(s.rank(oneCell(r.Text)), '\t', oneCell)
	case p.source.Document || p.source.Format == record.Lines:
		p.write(s.Transliterator.Convert(r.Text))
	default:
		p.write(s.Transliterator.Convert(oneCell(r.Text)))
	}
	p.write("\n")
}

func (s *Spellings) object(p printer, r *record.Record) {
	p.openRecord(r)
	if r.Kind == record.Data {
		spellings := s.rank(r.Text)
		p.text(",", p.source.Adds[0], spellings[0].Label)
		if s.Top > 0 {
			p.ranking(p.source.Adds[1], "text", spellings)
		}
	}
	p.write("}")
}

func (s *Spellings) rank(text string) (results []profile.Result) {
	for _, spelling := range s.Transliterator.Rank(nil, text, max(s.Top, 1)) {
		results = append(results, profile.Result{Label: spelling.Text, Confidence: spelling.Confidence})
	}
	return results
}
