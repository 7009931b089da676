package learn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/sample"
)

// maxLabelBytes is the length of the longest label.
const maxLabelBytes = 255

// maxCells is the most labels times dimension. Training takes about five bytes for each.
const maxCells = 1 << 29

// CheckShape says why there cannot be so many labels with a dimension, if there cannot.
func CheckShape(labels, dim int) error {
	if labels > MaxLabels {
		return fmt.Errorf("a model cannot have more than %d labels", MaxLabels)
	}
	if int64(labels)*int64(dim) > maxCells {
		return fmt.Errorf("a dimension of %d would take gigabytes to train on %d labels or more: labels times dimension can be at most %d", dim, labels, maxCells)
	}
	return nil
}

// CheckLabel says why a string cannot be a label, if it cannot.
func CheckLabel(label string) error {
	if label == "" || len(label) > maxLabelBytes || !utf8.ValidString(label) || strings.ContainsFunc(label, unicode.IsControl) {
		return fmt.Errorf("label %.40q is not 1 to %d bytes of text without control characters", label, maxLabelBytes)
	}
	return nil
}

// checkLabels checks all of one classifier's.
func checkLabels(labels []string) error {
	if len(labels) == 0 {
		return errors.New("there are no examples to learn from")
	}
	for i, label := range labels {
		if i > 0 && labels[i-1] >= label {
			return fmt.Errorf("label %q is out of order", label)
		}
		if err := CheckLabel(label); err != nil {
			return err
		}
	}
	return nil
}

// A Trainer gathers labelled inputs and makes a Classifier of them. Past 384 MB
// of inputs it keeps a sample of each label's. Add is safe for concurrent use,
// and the classifier depends on neither its order nor the number of threads.
type Trainer struct {
	options Options
	samples sample.Set[*Input]

	mu         sync.Mutex
	classes    map[string]*Class
	unlabelled Class
	denseDim   int // of the inputs so far, or 0 for codes
}

// NewTrainer returns a Trainer, or says what is wrong with the options.
func NewTrainer(options Options) (*Trainer, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	options.ClassWeights = maps.Clone(options.ClassWeights)
	return &Trainer{
		options: options,
		classes: map[string]*Class{},
		samples: sample.Set[*Input]{Limit: sample.TrainingLimit, Compare: compareInputs, Clone: func(in *Input) *Input { return in }},
	}, nil
}

func compareInputs(a, b *Input) int {
	if a.Features != b.Features {
		return a.Features - b.Features
	}
	if a.dense() {
		return slices.Compare(a.Vector.Words(), b.Vector.Words())
	}
	return slices.Compare(a.Codes, b.Codes)
}

// Add gives the Trainer an example, which it copies. All must be codes, or all
// vectors of one dimension.
func (t *Trainer) Add(label string, in Input) error { return t.AddSet([]string{label}, in) }

// AddSet is Add for an example with any number of labels. If any has several or
// none, the classifier is for ClassifySet. That needs codes, and the method Margins.
func (t *Trainer) AddSet(labels []string, in Input) error {
	var data []byte
	if in.dense() {
		in.Vector = in.Vector.Clone()
		data = container.AsBytes(in.Vector.Words())
	} else {
		in.Codes = slices.Clone(in.Codes)
		slices.Sort(in.Codes) // their order may depend on the kernel
		data = container.AsBytes(in.Codes)
	}
	if err := t.count(labels, &in, len(data)); err != nil {
		return err
	}
	first, others := sample.SplitLabels(labels)
	t.samples.Add(first, sample.Item[*Input]{Hash: sample.Hash(0, data), Value: &in, Others: others, Bytes: len(data), Times: 1})
	return nil
}

// count adds an example to its class's totals, unless it is unfit.
func (t *Trainer) count(labels []string, in *Input, bytes int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	method := t.options.Method
	switch {
	case t.classes == nil:
		return errors.New("a Trainer must come from NewTrainer")
	case in.dense() && len(in.Codes) > 0:
		return errors.New("an input has either codes or a vector")
	case method != Auto && in.dense() != (method == Bundling):
		return fmt.Errorf("the method %s does not take this input: bundling is for vectors, and the others for codes", method)
	case (len(t.classes) > 0 || t.unlabelled.Total > 0) && in.Vector.Dim() != t.denseDim:
		return errors.New("the inputs must all be codes, or all vectors of one dimension")
	}
	for _, label := range labels {
		if t.classes[label] != nil {
			continue
		}
		if err := errors.Join(CheckLabel(label), CheckShape(len(t.classes)+1, max(t.options.Dim, in.Vector.Dim()))); err != nil {
			return err
		}
		t.classes[strings.Clone(label)] = new(Class)
	}
	class := &t.unlabelled
	if len(labels) > 0 {
		class = t.classes[slices.Min(labels)]
	}
	class.Total++
	class.Bytes += int64(bytes)
	t.denseDim = in.Vector.Dim()
	return nil
}

// Train makes a classifier of all that has been added. More can be added
// afterwards, but not meanwhile.
func (t *Trainer) Train() (*Classifier, Summary, error) {
	var classes []Class
	for _, s := range t.samples.Samples() {
		class := *cmp.Or(t.classes[s.Label], &t.unlabelled)
		class.Label, class.Times, class.Others = s.Label, s.Times(), s.Others
		class.Encode = func(i int, visit func(Input)) { visit(*s.Items[i].Value) }
		classes = append(classes, class)
	}
	options := t.options
	if t.denseDim > 0 {
		options.Method, options.Dim = Bundling, t.denseDim
	}
	classifiers, summary, err := Fit(options, classes)
	if err != nil {
		return nil, summary, err
	}
	return classifiers[0], summary, nil
}
