package printer

import (
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// divide sets w.results to a record's languages, each with its share in place of a confidence.
func (w *labeller) divide(r *record.Record) {
	w.shares, w.results = w.shares[:0], w.results[:0]
	if r.Kind == record.Data {
		w.shares = w.Model.Shares(w.shares, r.Text)
	}
	for _, s := range w.shares {
		w.results = append(w.results, profile.Result{Label: s.Label, Confidence: s.Fraction})
	}
	if len(w.results) == 0 {
		w.results = append(w.results, profile.Result{Label: profile.Und})
	}
}

// sharesObject writes the shares as JSON: {"en":0.7000,"de":0.3000}.
func (w *labeller) sharesObject() {
	w.write("{")
	separator := ""
	for _, s := range w.shares {
		w.key(separator, s.Label)
		w.Bytes = appendFraction(w.Bytes, s.Fraction)
		separator = ","
	}
	w.write("}")
}

// sharesCell returns the shares as one cell of a table: en=0.7000 de=0.3000.
func (w *labeller) sharesCell() string {
	var cell []byte
	for i, s := range w.shares {
		if i > 0 {
			cell = append(cell, ' ')
		}
		cell = appendFraction(append(cell, s.Label+"="...), s.Fraction)
	}
	return string(cell)
}
