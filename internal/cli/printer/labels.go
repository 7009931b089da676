package printer

import (
	"cmp"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/cutoff"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

// Labels classifies records. With only Model set, it gives the nearest label.
type Labels struct {
	Model           *profile.Model
	Top             int               // give this many labels, at most the model's
	Label           string            // give this label of the model and its probability, not the nearest
	Sets            bool              // give all the labels that a text has, under a model of several
	Shares          bool              // give each language's share of a text, in place of a confidence
	MinConfidence   cutoff.Thresholds // below it the answer is und
	Keep            []string          // pass on only the records with these answers
	Field           string            // the answer's name in a table or JSON, if not "label"
	ConfidenceField string            // likewise, if not "confidence"
}

// Fields returns the names of what is added to a record: the label and its
// confidence and then, for several labels, the name of their list in JSON and a
// pair of columns for each after the first.
func (l *Labels) Fields() []string {
	if l.Sets {
		return []string{cmp.Or(l.Field, "labels"), cmp.Or(l.ConfidenceField, "confidences")}
	}
	if l.Shares {
		return []string{cmp.Or(l.Field, "label"), cmp.Or(l.ConfidenceField, "shares")}
	}
	label, confidence := cmp.Or(l.Field, "label"), cmp.Or(l.ConfidenceField, "confidence")
	names := []string{label, confidence}
	if l.Top > 1 {
		names = append(names, "top")
	}
	for rank := 2; rank <= l.Top; rank++ {
		suffix := "_" + strconv.Itoa(rank)
		names = append(names, label+suffix, confidence+suffix)
	}
	return names
}

// A labeller is one worker's state.
type labeller struct {
	*Labels
	printer
	separator        string // within a set
	longestLabel     int
	texts            []string
	nearest, results []profile.Result
	shares           []profile.Share
}

// Work returns a worker that classifies blocks.
func (l *Labels) Work() pipeline.Work {
	w := &labeller{Labels: l, separator: setSeparator(l.Model.Labels()), longestLabel: len(profile.Und)}
	for _, label := range l.Model.Labels() {
		w.longestLabel = max(w.longestLabel, len(label))
	}
	labels := strings.Join(l.Model.Labels(), "")
	bare := l.nearestOnly() && l.Keep == nil && escape(labels) == labels
	return func(out *pipeline.Output, b *record.Block) error {
		w.printer = printer{out, b.Source}
		if bare && b.Source.Format == record.Lines && !b.Source.Document {
			return b.Lines(w.bareLines)
		}
		return b.Batches(w.batch)
	}
}

func (l *Labels) nearestOnly() bool { return l.Top <= 1 && l.Label == "" && !l.Sets && !l.Shares }

// bareLines is batch for plain lines under plain options, where a nanosecond shows.
func (w *labeller) bareLines(texts []string) {
	w.nearest = w.Model.ClassifyAll(w.nearest[:0], texts)
	if w.MinConfidence.Given() {
		for i := range w.nearest {
			w.MinConfidence.Doubt(&w.nearest[i])
		}
	}
	const tail = 8 // a tab, the confidence and a line end
	out := slices.Grow(w.Bytes, len(texts)*(w.longestLabel+tail))
	end, out := len(out), out[:cap(out)]
	for _, r := range w.nearest {
		line := out[end : end+len(r.Label)+tail]
		end += len(line)
		if len(r.Label) == 2 { // as most languages' are, and then it needs no call
			line[0], line[1] = r.Label[0], r.Label[1]
		} else {
			copy(line, r.Label)
		}
		binary.LittleEndian.PutUint64(line[len(r.Label):], '\t'|spellFraction(r.Confidence)<<8|'\n'<<56)
	}
	w.Bytes = out[:end]
}

func (w *labeller) batch(records []record.Record) error {
	if w.nearestOnly() {
		w.texts = record.Texts(w.texts[:0], records)
		w.nearest = w.Model.ClassifyAll(w.nearest[:0], w.texts)
	}
	for i := range records {
		r := &records[i]
		w.classify(i, r)
		switch kept := w.Keep == nil || r.Kind == record.Header || isText(r) && w.isKept(); {
		case !kept:
		case w.source.Document:
			w.document()
		case w.source.Format == record.JSONLines:
			w.object(r)
		case w.source.Separator != 0:
			w.row(r)
		case w.Keep != nil:
			w.write(r.Raw)
			w.write(cmp.Or(r.End, "\n"))
		case isText(r):
			w.answer('\t', escape)
			w.write("\n")
		}
	}
	return nil
}

// classify sets w.results for record i of the batch: nearest first, and at least one unless they are a set.
func (w *labeller) classify(i int, r *record.Record) {
	if w.Sets {
		w.results = w.MinConfidence.ClassifySet(w.results, w.Model, r.Text)
		return
	}
	switch {
	case w.Shares:
		w.divide(r)
		return
	case r.Kind != record.Data:
		w.results = append(w.results[:0], profile.Result{Label: profile.Und})
	case w.nearestOnly():
		w.results = append(w.results[:0], w.nearest[i])
	case w.Label != "":
		p, _ := w.Model.Probability(r.Text, w.Label) // the model has the label
		w.results = append(w.results[:0], profile.Result{Label: w.Label, Confidence: p})
	default:
		w.results = w.Model.Rank(w.results[:0], r.Text, w.Top)
	}
	lower := slices.DeleteFunc(w.results[1:], func(r profile.Result) bool { return !w.MinConfidence.Passes(&r) })
	w.results = w.results[:1+len(lower)]
	w.MinConfidence.Doubt(&w.results[0])
}

// document writes file<TAB>label, with confidences only if they were asked for.
func (w *labeller) document() {
	if isFormula(w.source.Name) {
		w.write("." + string(filepath.Separator))
	}
	w.write(escape(w.source.Name) + "\t")
	if w.Top > 0 || w.Label != "" || w.Shares {
		w.pairs(w.results, '\t', escape)
	} else {
		labels, _ := w.joined()
		w.write(escape(labels))
	}
	w.write("\n")
}

// object writes a JSON object as it came, and the new fields before its last brace.
func (w *labeller) object(r *record.Record) {
	names, start := w.source.Adds, len(w.Bytes)
	w.openRecord(r)
	labels := func() { w.values(func(r profile.Result) { w.quote(r.Label) }) }
	confidences := func() { w.values(func(r profile.Result) { w.Bytes = appendFraction(w.Bytes, r.Confidence) }) }
	if w.Shares {
		confidences = w.sharesObject
	}
	if strings.Contains(names[0], ".") || strings.Contains(names[1], ".") {
		w.nest(start, names[0], labels)
		w.nest(start, names[1], confidences)
	} else {
		w.key(",", names[0])
		labels()
		w.key(",", names[1])
		confidences()
	}
	if w.Top > 1 {
		w.ranking(names[2], "label", w.results)
	}
	w.write("}\n")
}

// row writes a table's row as it came, and the new cells after it.
func (w *labeller) row(r *record.Record) {
	separator := w.source.Separator
	if r.Line == 1 && w.source.BOM && w.source.Format == record.CSV {
		w.write("\uFEFF") // Excel needs the mark to read UTF-8
	}
	w.write(r.Raw)
	w.repeat(separator, r.Missing)
	if isText(r) && w.Shares {
		w.write(string(separator) + w.cell(w.results[0].Label) + string(separator) + w.cell(w.sharesCell()))
	} else if isText(r) {
		w.repeat(separator, 1)
		w.answer(separator, w.cell)
		w.repeat(separator, 2*(w.Top-len(w.results)))
	}
	for i, name := range w.source.Adds {
		if r.Kind == record.Header && i != 2 { // that is the name of JSON's list
			w.write(string(separator) + w.cell(name))
		}
	}
	w.write(cmp.Or(r.End, "\n"))
}

func escape(text string) string { return terminal.Escape(text, "") }

// cell returns text as a table must have it, so that it stays text and stays in its column.
func (p printer) cell(text string) string {
	text = escape(text)
	if isFormula(text) {
		text = "'" + text
	}
	if p.source.Quoted && (strings.Contains(text, `"`) || strings.IndexByte(text, p.source.Separator) >= 0) {
		return record.Quote(text)
	}
	return text
}

// isFormula reports whether a spreadsheet would run text.
func isFormula(text string) bool {
	if text == "" || strings.IndexByte("=+-@", text[0]) < 0 {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return err != nil
}
