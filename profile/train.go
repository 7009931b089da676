package profile

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/sample"
)

// A Summary says what a model learned from, and how well.
type Summary struct {
	Method  string // bundling, refined bundling, counts, margin or votes
	Several bool   // a text may have several labels, or none
	Labels  int
	Lines   int
	Words   int // entries of word lists
	Bytes   int64
	// Accuracy, from 0 to 1, is on HeldOut lines that the model had not yet seen.
	// It means nothing if there were too few lines to hold any out. With Several
	// labels a text, it is micro F1.
	HeldOut  int
	Accuracy float64
}

// note copies in what the learner reports.
func (s *Summary) note(learned learn.Summary) {
	s.Method, s.Labels, s.Lines = learned.Method.String(), learned.Labels, learned.Examples
	s.Several, s.HeldOut, s.Accuracy = learned.Several, learned.HeldOut, learned.Accuracy
	if learned.Refined {
		s.Method = "refined " + s.Method
	}
}

// A corpus is all that a Trainer has for one label.
type corpus struct {
	*class
	*sample.Sample[string]
}

// corpora returns those of the labels that have lines, sorted. Their samples
// depend only on what was added.
func (t *Trainer) corpora() []corpus {
	var all []corpus
	for _, s := range t.samples.Samples() {
		if c := t.classOfSample(s.Label); c.lines > 0 {
			all = append(all, corpus{c, s})
		}
	}
	t.counting.Wait()
	return all
}

// prepare readies a corpus to be learned from.
func (t *Trainer) prepare(c corpus) {
	c.words.sort()
	t.settle(&c.rest)
	if t.options.countsOnly() {
		t.hashAll(c.Sample)
	}
}

// Train makes a model of all that has been added. More can be added afterwards,
// but not meanwhile.
func (t *Trainer) Train() (*Model, Summary, error) {
	var summary Summary
	train := t.trainTexts
	if t.codes != nil {
		train = t.trainCodes
	}
	f, err := train(&summary)
	if err != nil {
		return nil, summary, err
	}
	m, err := open(f)
	return m, summary, err
}

// codesFile returns a model's file that lacks only its classifier of codes.
func codesFile() *container.File { return container.NewModel("", "") }

func (t *Trainer) trainCodes(summary *Summary) (*container.File, error) {
	c, learned, err := t.codes.Train()
	if err != nil {
		return nil, err
	}
	summary.note(learned)
	return withClassifiers(codesFile(), c), nil
}

func withClassifiers(f *container.File, classifiers ...*learn.Classifier) *container.File {
	for i, c := range classifiers {
		description, profiles := c.Marshal()
		f.SetClassifier(container.ClassifierName(i), description, profiles)
	}
	return f
}

func (t *Trainer) trainTexts(summary *Summary) (*container.File, error) {
	corpora := t.corpora()
	parallel.For(t.options.Threads, len(corpora), func(_, i int) { t.prepare(corpora[i]) })
	method := t.chooseMethod(corpora)
	if method == Votes {
		corpora = t.withListsAlone(corpora)
	}
	var labels []string
	for _, c := range corpora {
		labels = append(labels, c.Label)
		summary.Words += c.words.entries
		summary.Bytes += c.bytes
	}
	if t.several.Load() { // a label may then have no sample of its own
		labels = slices.Sorted(maps.Keys(t.classes))
	}
	summary.Labels = len(labels)
	if len(labels) == 0 {
		return nil, errors.New("there are no examples to learn from")
	}
	for _, label := range slices.Sorted(maps.Keys(t.options.ClassWeights)) {
		if !slices.Contains(labels, label) {
			return nil, fmt.Errorf("class weights: %w", errUnknownLabel(label, labels))
		}
	}
	if method == Votes {
		return t.trainVotes(corpora, summary)
	}
	return t.trainBundles(method, corpora, summary)
}

// chooseMethod returns the method for texts, given what there is to learn from.
func (t *Trainer) chooseMethod(corpora []corpus) Method {
	hasLists := false
	for _, c := range t.classes {
		hasLists = hasLists || c.words.entries > 0
	}
	switch {
	case t.options.Method != AutoMethod:
		return t.options.Method
	case t.several.Load():
		return Margins
	case t.options.Epochs == NoRefinement:
		return Counts
	case t.options.suitsVotes() && (hasLists || manyLanguages(corpora)):
		return Votes
	case hasLists:
		return Counts
	}
	return Margins
}

// trainBundles learns a classifier for each group of labels that share scripts.
func (t *Trainer) trainBundles(method Method, corpora []corpus, summary *Summary) (*container.File, error) {
	e := newEncoder(t.options.settings(method))
	sets, groupOf := groupByScript(corpora, method != Bundling && !t.several.Load())
	groups := make([][]learn.Class, len(sets))
	anything := false
	for i, c := range corpora {
		g := groupOf[i]
		class := t.present(c, &e, method, sets[g])
		groups[g] = append(groups[g], class)
		anything = anything || !c.rest.sums.empty() || hasInput(class)
	}
	if !anything {
		return nil, fmt.Errorf("no example has anything to encode with the fold %q", e.Fold)
	}
	f := bundlesFile(e.settings, sets)
	t.rare.list(f)
	options := t.options.learning(method, f, len(sets))
	options.Open = true
	classifiers, learned, err := learn.Fit(options, groups...)
	if err != nil {
		return nil, err
	}
	summary.note(learned)
	return withClassifiers(f, classifiers...), nil
}

func hasInput(class learn.Class) (found bool) {
	for i := 0; i < len(class.Times) && !found; i++ {
		class.Encode(i, func(learn.Input) { found = true })
	}
	return found
}

// present returns a label's lines as a learner takes them, for a table with the given scripts.
func (t *Trainer) present(c corpus, e *encoder, method Method, scripts uint32) learn.Class {
	class := learn.Class{Label: c.Label, Times: c.Times(), Total: c.lines, Bytes: c.bytes + int64(len(c.words.text))}
	if method == Margins {
		class.Others = c.Others
		class.Encode = func(i int, visit func(learn.Input)) { e.inputs(c.Items[i].Value, scripts, visit) }
		return class
	}
	// Counted and bundled profiles describe a language, so any crop of a line has
	// the line's label. That is not so for offence, or whatever else margins learn.
	class.Encode = func(i int, visit func(learn.Input)) { t.lineInputs(c.Items[i], visit) }
	class.Fragments = func(i int, visit func(learn.Input, bool)) { t.lineFragments(c.Items[i], visit) }
	class.Rest = c.rest.sums.addTo
	class.List = func(counts []int64) { c.words.count(e, counts) }
	return class
}

// groupByScript puts labels in one group if they share a script, directly or
// through others, or if they may not be split. It returns each group's scripts,
// and each label's group.
func groupByScript(corpora []corpus, split bool) (sets []uint32, groupOf []int) {
	all := uint32(commonScript)
	for _, c := range corpora {
		all |= c.scripts
		own := c.mainScripts()
		joined := own
		sets = slices.DeleteFunc(sets, func(set uint32) bool {
			if set&own != 0 {
				joined |= set
			}
			return set&own != 0
		})
		sets = append(sets, joined)
		split = split && own&^commonScript != 0
	}
	if len(sets) == 1 || !split {
		sets = []uint32{all}
	}
	slices.Sort(sets)
	for _, c := range corpora {
		own := c.mainScripts()
		groupOf = append(groupOf, slices.IndexFunc(sets, func(set uint32) bool { return own&^set == 0 }))
	}
	return sets, groupOf
}

// mainScripts returns those that one line in fifty is mainly in.
func (c *census) mainScripts() (set uint32) {
	for script, lines := range c.dominant {
		// Lines without letters say nothing of scripts, unless they are most of the label.
		if lines*50 >= c.lines && (fold.Script(script) != fold.Common || lines*2 >= c.lines) {
			set |= 1 << script
		}
	}
	return set
}
