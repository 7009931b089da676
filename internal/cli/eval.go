package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/atomicfile"
	"github.com/hdlang/hdlang/internal/cli/cutoff"
	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/report"
	"github.com/hdlang/hdlang/internal/sample"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
	"github.com/hdlang/hdlang/translit"
)

// An Evaluation scores the chosen model, or one for each fold, on labelled data.
type Evaluation struct {
	*Call
	Folds         int               // cross-validate, if not 0
	Label         string            // make the threshold table that of this label's probability
	MinConfidence cutoff.Thresholds // below it the answer is und
	Precision     float64           // find each label's threshold for this, if not 0
	Page          string            // the web page to write, if any

	mutex    sync.Mutex // guards the rest
	tally    metrics.Tally
	page     *report.Page
	name     func(label string) string // of its language
	meanings map[string][]string       // the model's labels that each right label stands for
}

// Run prints the scores.
func (e *Evaluation) Run() error {
	if err := cmp.Or(e.needArgs("name the data to score"), e.check()); err != nil {
		return err
	}
	if e.Model.IsTransliterator() {
		return e.spellings()
	}
	if e.tagged() {
		if err := e.eachModel(e.Model.tagger, e.learnTags, e.scoreTags); err != nil {
			return err
		}
		if err := e.writePage(e.tally.Report()); err != nil {
			return err
		}
		return e.printReport(e.tally.TagReport())
	}
	if err := e.eachModel(e.Model.classifier, e.learnLabels, e.scoreLabels); err != nil {
		return err
	}
	scores := e.tally.Report()
	if e.Folds > 0 && e.Label != "" && scores.Confusion[e.Label] == nil {
		return WrongCall(fmt.Sprintf("no text has the label %q", e.Label))
	}
	if err := e.writePage(scores); err != nil {
		return err
	}
	return e.printReport(scores)
}

func (e *Evaluation) check() error {
	switch extension := strings.ToLower(filepath.Ext(e.Page)); {
	case e.tagged() && (e.Label != "" || e.MinConfidence.Given() || e.Precision > 0):
		return WrongCall("--label, --min-confidence and --precision are for labelled texts, and cannot go with CoNLL")
	case e.Precision > 0 && e.MinConfidence.Given():
		return WrongCall("--precision finds thresholds, and cannot go with --min-confidence")
	case e.Folds > 0 && e.Model.Path != "":
		return WrongCall("--folds trains its own models, and cannot go with -m")
	case e.Folds > 0 && slices.ContainsFunc(e.files(), func(f record.File) bool { return !f.Regular() }):
		return WrongCall("--folds reads the data several times: give it files, not a pipe")
	case e.Page == "":
		return nil
	case extension != ".html" && extension != ".htm": // so that "--html a.txt b.txt" loses no file
		return WrongCall(fmt.Sprintf("--html takes the page to write, such as report.html, and not %q", e.Page))
	}
	return e.checkOutput(e.Page, pageFile)
}

// eachModel scores the chosen model on all of the data or, to cross-validate, a
// model of the other folds on each fold. A text's fold follows from its hash, so
// no copy of it is trained on, and the data is read again each time and never held.
func (e *Evaluation) eachModel(load func() (*profile.Model, error), learn learner, score func(*profile.Model, func(string) bool) error) error {
	if e.Folds == 0 {
		model, err := load()
		if err == nil {
			err = cmp.Or(resolveLabel(model, &e.Label), blameCall(e.MinConfidence.Resolve(model)))
		}
		if err != nil {
			return err
		}
		e.start(model.Name)
		e.expectLabelsOf(model)
		defer e.noteUnknown()
		return score(model, everything)
	}
	folds, err := e.usedFolds()
	if err != nil {
		return err
	}
	e.start(func(string) string { return "" })
	for _, fold := range folds {
		inFold := func(text string) bool { return e.foldOf(text) == fold }
		model, _, err := learn(func(text string) bool { return !inFold(text) })
		if err == nil {
			model, err = e.Model.narrow(model)
		}
		if err == nil {
			err = score(model, inFold)
		}
		if err != nil {
			return err
		}
		clear(e.meanings)
	}
	return nil
}

// start prepares the scores, once the label is spelled as the model has it.
func (e *Evaluation) start(name func(label string) string) {
	e.meanings, e.name = map[string][]string{}, name
	e.tally.Target, e.tally.Precision = e.Label, e.Precision
	if e.Page != "" {
		e.page = report.New(e.Label)
	}
}

func (e *Evaluation) foldOf(text string) int {
	return sample.Fold(sample.HashText(strings.TrimSpace(text)), e.Folds)
}

// usedFolds reads the data once, and returns the folds that have any of it.
func (e *Evaluation) usedFolds() ([]int, error) {
	used, texts := map[int]bool{}, 0
	o := e.Input
	o.Labels = record.NewLabels(profile.MaxLabels, e.Note)
	o.Claim = shardsTo(refuseShard)
	err := e.scan(e.Args, o, func(b *record.Block) error {
		return b.Each(func(r *record.Record) error {
			fold := e.foldOf(r.Text)
			e.mutex.Lock()
			defer e.mutex.Unlock()
			used[fold] = true
			texts++
			return nil
		})
	})
	if err == nil && e.Folds > texts {
		err = WrongCall(fmt.Sprintf("--folds %d needs at least as many texts, and the data has %d: 5 or 10 folds are usual", e.Folds, texts))
	}
	return slices.Sorted(maps.Keys(used)), err
}

func (e *Evaluation) noteUnknown() {
	var unknown []string
	for label, meanings := range e.meanings {
		if meanings == nil && label != profile.Und {
			unknown = append(unknown, label)
		}
	}
	if unknown != nil {
		slices.Sort(unknown)
		e.Note(fmt.Sprintf("the model lacks %d of the data's labels: %.200s", len(unknown), strings.Join(unknown, ", ")))
	}
}

// judged returns gold if answer is one of the labels that it stands for, such as a
// language in one of its scripts, and otherwise answer. The caller holds the mutex.
func (e *Evaluation) judged(model *profile.Model, gold, answer string) string {
	meanings, known := e.meanings[gold]
	if !known {
		meanings, _ = model.Resolve(gold) // none if the model lacks it
		e.meanings[gold] = meanings
	}
	if slices.Contains(meanings, answer) {
		return gold
	}
	return answer
}

func (e *Evaluation) scoreTags(model *profile.Model, wanted func(string) bool) error {
	tagger, err := tag.New(model)
	if err != nil {
		return err
	}
	labels := e.labelsOf(model)
	if kindOf(model) != tag.Kind { // it then gives these beside the model's labels
		labels.Know(tag.Other, profile.Und)
		e.meanings[tag.Other] = []string{tag.Other}
	}
	return e.sentences(labels, func(r *record.Record) error {
		if !wanted(r.Text) {
			return nil
		}
		tokens := tagger.TagTokens(r.Tokens).Tokens
		e.mutex.Lock()
		defer e.mutex.Unlock()
		answers := make([]string, len(tokens))
		for i, token := range tokens {
			answers[i] = e.judged(model, r.Tags[i], token.Tag)
		}
		e.tally.AddSentence(r.Tags, func(i int) string { return answers[i] })
		if e.page != nil {
			e.page.AddSentence(r.Tokens, r.Tags, answers)
		}
		return nil
	})
}

func (e *Evaluation) spellings() error {
	t, err := e.Model.transliterator()
	if err != nil {
		return err
	}
	var tally metrics.SpellingTally
	err = e.pairs(func(roman, native string) error {
		var answers []string
		for _, s := range t.Rank(nil, roman, metrics.SpellingRanks) {
			answers = append(answers, translit.Normalise(s.Text))
		}
		e.mutex.Lock()
		defer e.mutex.Unlock()
		tally.Add(translit.Normalise(native), answers)
		return nil
	})
	if err != nil {
		return err
	}
	return e.printReport(tally.Report())
}

func (e *Evaluation) writePage(scores metrics.Report) error {
	if e.page == nil {
		return nil
	}
	var names []string
	for _, path := range e.Args {
		names = append(names, filepath.Base(path)) // a page gets passed on, and need not say where its author keeps files
	}
	subject := report.Subject{Model: "the built-in model", Data: cmp.Or(strings.Join(names, ", "), "standard input"), Name: e.name}
	if e.Folds > 0 {
		subject.Model = fmt.Sprintf("%d-fold cross-validation", e.Folds)
	} else if e.Model.Path != "" {
		subject.Model = filepath.Base(e.Model.Path)
	}
	write := func(w io.Writer) error { return e.page.Write(w, subject, scores) }
	if err := e.write(e.Page, pageFile, func() error { return atomicfile.Write(e.Page, write) }); err != nil {
		return err
	}
	e.Say("wrote " + e.Page)
	return nil
}
