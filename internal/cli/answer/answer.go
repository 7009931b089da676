// Package answer classifies records and writes each answer in the form that
// suits the record's format, without allocating.
package answer

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// Options say what to ask of a model. The zero value asks for the nearest label.
type Options struct {
	Top           int      // give this many labels
	Label         string   // give this label and its probability, not the nearest
	MinConfidence float64  // below it the answer is und
	Keep          []string // pass on only the records with these answers
	Field         string   // the answer's name in a table or JSON, if not "label"
}

// An Answerer is safe for concurrent use.
type Answerer struct {
	model   *profile.Model
	options Options
	labels  []string // all that it may answer
}

// New returns an error if the options name a label that the model lacks.
func New(model *profile.Model, o Options) (*Answerer, error) {
	labels := append(model.Labels(), profile.Und)
	o.Top = min(o.Top, len(model.Labels()))
	if o.Label != "" {
		if _, err := model.Probability("", o.Label); err != nil {
			return nil, err
		}
		labels = append(labels, o.Label)
	}
	var keep []string
	for _, name := range o.Keep {
		found := []string{name}
		if !slices.Contains(labels, name) {
			var err error
			if found, err = model.Resolve(name); err != nil {
				return nil, err
			}
		}
		keep = append(keep, found...)
	}
	o.Keep = keep
	return &Answerer{model, o, labels}, nil
}

// Fields returns the names of what is added to a record, for record.Options.Adds:
// the label and its confidence and then, for several labels, the name of their
// list in JSON and a pair of columns for each after the first.
func (a *Answerer) Fields() []string {
	label := cmp.Or(a.options.Field, "label")
	names := []string{label, "confidence"}
	if a.options.Top > 1 {
		names = append(names, "top")
	}
	for rank := 2; rank <= a.options.Top; rank++ {
		suffix := "_" + strconv.Itoa(rank)
		names = append(names, label+suffix, "confidence"+suffix)
	}
	return names
}

// asked returns, in dst's storage, the answers that Label or Top asks for: at
// least one, nearest first.
func (a *Answerer) asked(dst []profile.Result, text string) []profile.Result {
	o := &a.options
	if o.Label != "" {
		p, _ := a.model.Probability(text, o.Label) // New has checked the label
		dst = append(dst[:0], profile.Result{Label: o.Label, Confidence: p})
	} else {
		dst = a.model.Rank(dst[:0], text, o.Top)
		for len(dst) > 1 && dst[len(dst)-1].Confidence < o.MinConfidence {
			dst = dst[:len(dst)-1]
		}
	}
	dst[0] = a.cut(dst[0])
	return dst
}

// cut makes a result und if its confidence is too low.
func (a *Answerer) cut(r profile.Result) profile.Result {
	if r.Confidence < a.options.MinConfidence {
		r.Label = profile.Und
	}
	return r
}

// Work returns a worker that answers blocks.
func (a *Answerer) Work() pipeline.Work {
	w := &writer{Answerer: a}
	w.gather = w.visit
	return func(out []byte, b *record.Block) ([]byte, error) {
		w.start(out, b.Source)
		err := w.block(b)
		out, w.out = w.out, nil
		return out, err
	}
}
