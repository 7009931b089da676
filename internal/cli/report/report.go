// Package report writes an evaluation as one web page, which has no script and
// loads nothing. html/template escapes all of the text that goes into it.
package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/cli/inspect"
	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/terminal"
	"github.com/hdlang/hdlang/profile"
)

const (
	tellingWords  = 10 // for each label
	mistakesShown = 30
	mistakesEach  = 5   // of one label, so that a hopeless one does not fill the list
	mistakeLength = 300 // in characters
)

//go:embed page.html
var source string

// Start is how every page starts, by which one is told from a file of the user's own.
var Start = source[strings.Index(source, "<!DOCTYPE"):strings.Index(source, "<title>")]

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"percent": func(x float64) string { return fmt.Sprintf("%.1f", 100*x) },
		"pieces":  func(label string) []string { return strings.SplitAfter(label, "_") },
	}).Parse(source))
})

// A Page gathers, in bounded memory, what a metrics.Report lacks.
type Page struct {
	target      string
	sample      *inspect.Sample
	model       *profile.Model // the latest, of several folds
	calibration calibration
	mistakes    map[string]*best.List[mistake] // by label
}

type mistake struct {
	Text, Gold, Answer string
	Confidence         float64
}

func mostConfident(n int) *best.List[mistake] {
	return &best.List[mistake]{N: n, Compare: func(a, b mistake) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Gold, b.Gold), cmp.Compare(a.Answer, b.Answer))
	}}
}

// New returns an empty page. target is as for metrics.Tally.
func New(target string) *Page {
	return &Page{target: target, sample: inspect.NewSample(), mistakes: map[string]*best.List[mistake]{}}
}

// Add notes a text, and how a model answered it.
func (p *Page) Add(model *profile.Model, text string, o metrics.Outcome) {
	p.model = model
	p.sample.Add(o.Gold, text)
	answered := o.Answer != profile.Und
	if answered || p.target != "" {
		p.calibration.add(o.Score(p.target))
	}
	if !answered || o.Gold == o.Answer {
		return
	}
	if p.mistakes[o.Gold] == nil {
		p.mistakes[o.Gold] = mostConfident(mistakesEach)
	}
	p.mistakes[o.Gold].Add(mistake{strings.Clone(terminal.Shorten(text, mistakeLength)), o.Gold, o.Answer, o.Confidence})
}

// A Subject says what was scored.
type Subject struct {
	Model, Data string
	Name        func(label string) string // in full, or ""
}

// A view is what the template sees.
type view struct {
	Subject
	Scores      metrics.Report
	Labels      []labelRow
	Confusion   confusion
	Lengths     []bar
	Calibration plot
	Mistakes    []mistake
}

type labelRow struct {
	metrics.LabelScore
	Name  string
	Words []inspect.TellingWord
}

// Write writes the page, given the scores of the texts that were added.
func (p *Page) Write(w io.Writer, subject Subject, scores metrics.Report) error {
	v := view{Subject: subject, Scores: scores, Lengths: lengthBars(scores.ByLength), Calibration: p.calibration.plot()}
	mistakes := mostConfident(mistakesShown)
	for _, list := range p.mistakes {
		for _, m := range list.Items {
			mistakes.Add(m)
		}
	}
	v.Mistakes = mistakes.Items
	var labels []string
	for _, s := range scores.Labels {
		labels = append(labels, s.Label)
	}
	words := map[string][]inspect.TellingWord{}
	if p.model != nil {
		labels = byKinship(p.model, labels)
		for _, t := range p.sample.Telling(p.model, tellingWords) {
			words[t.Label] = t.Words
		}
	}
	for _, s := range scores.Labels {
		if s.Texts > 0 {
			v.Labels = append(v.Labels, labelRow{s, subject.Name(s.Label), words[s.Label]})
		}
	}
	v.Confusion = newConfusion(labels, scores.Confusion, subject.Name)
	return layout().Execute(w, v)
}
