// Package report writes an evaluation as one web page, which has no script and
// loads nothing. html/template escapes all of the text that goes into it.
package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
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
	slips       map[slip]*slipCount            // of a tagger; nil for a classifier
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
	p.addMistake(o.Gold, mistake{text, o.Gold, o.Answer, o.Confidence})
}

// AddSet is Add for a text that may have several labels, or none.
func (p *Page) AddSet(model *profile.Model, text string, o metrics.SetOutcome) {
	const leastChance = 0.1 // most labels have next to none, and would hide the rest in the plot
	p.model = model
	for _, label := range o.Gold {
		p.sample.Add(label, text)
	}
	for _, r := range o.Likeliest {
		if r.Confidence >= leastChance || p.target != "" {
			p.calibration.add(r.Confidence, slices.Contains(o.Gold, r.Label))
		}
	}
	for _, r := range o.Answers {
		if !slices.Contains(o.Gold, r.Label) {
			p.addMistake(r.Label, mistake{text, cmp.Or(strings.Join(o.Gold, ", "), metrics.None), r.Label, r.Confidence})
		}
	}
}

func (p *Page) addMistake(label string, m mistake) {
	if p.mistakes[label] == nil {
		p.mistakes[label] = mostConfident(mistakesEach)
	}
	m.Text = strings.Clone(terminal.Shorten(m.Text, mistakeLength))
	p.mistakes[label].Add(m)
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
	// Tagger says that the scores are of tokens, which have Slips in place of Mistakes, and no confidence.
	Tagger bool
	Slips  []slipCount
	Unit   string // what is labelled, in the plural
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
	v.Mistakes, v.Unit = mistakes.Items, "texts"
	if p.slips != nil {
		v.Tagger, v.Slips, v.Unit = true, p.commonestSlips(), "tokens"
	}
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
	if scores.Sets {
		labels = append(labels, metrics.None)
	}
	v.Confusion = newConfusion(labels, scores.Confusion, subject.Name)
	return layout().Execute(w, v)
}
