package profile

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/sample"
)

// calibrationBytes is the text kept for each label when there is no refinement.
const calibrationBytes = 64 << 10

// A Trainer gathers labelled texts and makes a Model of them. Its memory is
// bounded: it keeps a sample of each label's lines and at most counts the rest.
// The Add methods are safe for concurrent use, and the model depends on neither
// their order nor the number of threads.
type Trainer struct {
	options Options
	counter encoder // for lines outside the samples
	samples sample.Set[string]
	rare    metScripts

	counting                 sync.WaitGroup // the goroutines that are counting backlogs
	counters                 chan struct{}  // has an element for each, and room for one a thread
	spareSums, spareBacklogs sync.Pool      // both empty

	mu         sync.RWMutex
	classes    map[string]*class
	unlabelled class          // the texts that have no label
	several    atomic.Bool    // a text has had several labels, or none
	codes      *learn.Trainer // takes the place of all the above, once AddCodes is called
}

// A class is what is known of one label, beside its sample.
type class struct {
	mu sync.Mutex
	census
	rest  rest // the lines outside the sample
	words wordLists
}

// A census describes all of a label's lines.
type census struct {
	lines, bytes int64
	scripts      uint32              // that occur at all
	dominant     [fold.Scripts]int64 // how many lines have each as their main one
}

func (c *census) add(other *census) {
	c.lines += other.lines
	c.bytes += other.bytes
	c.scripts |= other.scripts
	for script, n := range other.dominant {
		c.dominant[script] += n
	}
}

// NewTrainer returns a Trainer, or says what is wrong with the options.
func NewTrainer(options Options) (*Trainer, error) {
	if options.Dense && options.Method == AutoMethod {
		options.Method = Bundling
	}
	if len(options.Languages) > 0 && options.Method == AutoMethod {
		options.Method = Votes
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	options.NGrams, options.ClassWeights = slices.Clone(options.NGrams), maps.Clone(options.ClassWeights)
	options.Languages = maps.Clone(options.Languages)
	t := &Trainer{options: options, counter: newEncoder(options.settings(options.countingMethod())), classes: map[string]*class{}}
	t.counters = make(chan struct{}, parallel.Workers(options.Threads))
	t.samples = sample.Set[string]{Limit: sample.TrainingLimit, Compare: strings.Compare, Clone: strings.Clone}
	if options.countsOnly() {
		t.samples.Compare = t.compareHashed
	}
	if options.Method == Votes {
		// Votes learn only from the sample, and large languages have far more than an equal share.
		t.samples.Limit = func(labels int) int { return max(sample.TrainingLimit(labels), votesSampleBytes) }
	}
	if options.usesRest() {
		t.samples.Drop = t.drop
	}
	if options.Epochs == NoRefinement {
		t.samples.Limit = func(int) int { return calibrationBytes }
	}
	return t, nil
}

var (
	errMixed       = errors.New("one model cannot learn from both texts and codes")
	errZeroTrainer = errors.New("a Trainer must come from NewTrainer")
)

// class returns the label's class, which it adds if need be.
func (t *Trainer) class(label string) (*class, error) {
	t.mu.RLock()
	c := t.classes[label]
	t.mu.RUnlock()
	if c != nil {
		return c, nil
	}
	if err := learn.CheckLabel(label); err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.classes == nil {
		return nil, errZeroTrainer
	}
	if t.codes != nil {
		return nil, errMixed
	}
	if t.classes[label] == nil { // unless another goroutine has added it
		if err := learn.CheckShape(len(t.classes)+1, t.options.Dim); err != nil {
			return nil, err
		}
		t.classes[strings.Clone(label)] = new(class)
	}
	return t.classes[label], nil
}

// Add gives the Trainer a text, or a document of several, with its label.
func (t *Trainer) Add(label, text string) error { return t.AddAll(label, []string{text}) }

// AddAll is Add for each of some texts. It is faster where several goroutines
// are adding to one label.
func (t *Trainer) AddAll(label string, texts []string) error {
	if len(texts) == 0 {
		return nil
	}
	c, err := t.class(label)
	if err == nil {
		t.addTexts(c, label, "", texts...)
	}
	return err
}

// AddSet is Add for a text with any number of labels. If any text has several or
// none, each label is learned by itself, and the model is for Model.ClassifySet.
func (t *Trainer) AddSet(labels []string, text string) error {
	first, others := sample.SplitLabels(labels)
	if len(labels) > 0 && others == "" && first != "" {
		return t.Add(first, text)
	}
	if t.classes == nil {
		return errZeroTrainer
	}
	if t.options.Epochs == NoRefinement || t.options.Method != AutoMethod && t.options.Method != Margins {
		return errors.New("several labels for a text, or none, need sparse profiles and the method margin")
	}
	for _, label := range labels {
		if _, err := t.class(label); err != nil {
			return err
		}
	}
	t.several.Store(true)
	t.addTexts(t.classOfSample(first), first, others, text)
	return nil
}

// classOfSample returns the class of a label that has been added, or of the label "".
func (t *Trainer) classOfSample(label string) *class {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return cmp.Or(t.classes[label], &t.unlabelled)
}

// AddCodes is Add for an example that the caller has encoded, with an
// hdc.SparseEncoder or any well-mixed hash. The model is for Model.CodeCosts.
// Package hdc/learn does the same and more, without a Model.
func (t *Trainer) AddCodes(label string, codes []hdc.Code) error {
	if t.classes == nil {
		return errZeroTrainer
	}
	t.mu.Lock()
	if t.codes == nil && len(t.classes) == 0 && !t.several.Load() {
		t.codes, _ = learn.NewTrainer(t.options.learning(t.options.Method, codesFile(), 1)) // the options have been checked
	}
	trainer := t.codes
	t.mu.Unlock()
	if trainer == nil {
		return errMixed
	}
	return trainer.Add(label, learn.Input{Codes: codes})
}
