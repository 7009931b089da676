package learn

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/parallel"
)

// A Class is one label's examples, for Fit. They are encoded again on every
// pass, so the caller can keep them in their smallest form. Its functions are
// called from many goroutines, and what they give to visit is not kept.
type Class struct {
	Label string
	// Times says how often each example at hand occurred. Their order should be
	// random, since the first are held out for calibration.
	Times []int64
	// Total is the number of examples that those are a sample of, and Bytes the
	// size of them all, from which a dimension is chosen.
	Total, Bytes int64
	// Encode visits each piece of example i, as for Scores.Add.
	Encode func(i int, visit func(Input))

	// The rest may be nil.

	// Others returns the labels that example i has besides. An example may then have
	// several labels, or none if Label is empty, and the Method must be Margins.
	Others func(i int) []string
	// Rest adds the examples that are not at hand to sums, which has an element for
	// each bit. For Counts that is how many of their codes pick the bit. For
	// Bundling it is what AddVotes gives.
	Rest func(sums []int64)
	// List is Rest for a second source of Counts, which weighs as much as all the examples.
	List func(counts []int64)
	// Fragments visits parts of example i that still have its label, and distortions
	// that are foreign: they have none. With those, confidence is calibrated for
	// short inputs and falls on unfamiliar ones.
	Fragments func(i int, visit func(in Input, foreign bool))
	// Draw visits a random fragment of an example from number first on. Counts are
	// refined on those, if there are Epochs.
	Draw func(first int, random *rand.Rand, visit func(Input))
}

// A Summary says what a classifier learned from, and how well.
type Summary struct {
	Method   Method
	Refined  bool // bundling or counting was followed by refinement
	Several  bool // an example may have several labels, or none
	Labels   int
	Examples int
	// Accuracy, from 0 to 1, is on HeldOut examples that had not yet been learned.
	// It means nothing if there were too few to hold any out. With Several labels an
	// example, it is micro F1.
	HeldOut  int
	Accuracy float64
}

// A job is one run of Fit.
type job struct {
	Options
	problems   []*problem
	labelCount int      // in all the problems
	scores     []Scores // by worker

	progressMu  sync.Mutex
	done, total int
}

// A problem is the training of one classifier. Its classes are its labels, unless
// an example may have several.
type problem struct {
	*Classifier
	classes []Class
	heldOut []int // by class: how many of its first examples
	// intercepts are what calibration adds to the offsets.
	intercepts []float32
}

// A learner fills in the profiles of one problem.
type learner interface {
	// learn uses every example that is not held out.
	learn()
	// finish adds those that were, once the classifier has been calibrated on them.
	finish()
}

// Fit learns a classifier for each group of classes, which are sorted by label.
// The classifiers share one calibration, and Options.Size. Inputs are codes,
// unless the Method is Bundling: that needs the vectors' Dim.
func Fit(options Options, groups ...[]Class) ([]*Classifier, Summary, error) {
	options.Method = options.sparseMethod()
	j := &job{Options: options, scores: make([]Scores, parallel.Workers(max(options.Threads, 0)))}
	if err := j.prepare(groups); err != nil {
		return nil, Summary{}, err
	}
	summary := Summary{Method: j.Method, Labels: j.labelCount}
	var learners []learner
	var classifiers []*Classifier
	for _, p := range j.problems {
		var l learner
		switch j.Method {
		case Bundling:
			l, summary.Refined = newBundlingLearner(j, p), j.Epochs != NoRefinement
		case Counts:
			l, summary.Refined = newCountLearner(j, p), j.refinesCounts(p)
		default:
			l = newMarginLearner(j, p)
		}
		summary.Several = p.several
		learners, classifiers = append(learners, l), append(classifiers, p.Classifier)
		for _, class := range p.classes {
			summary.Examples += int(class.Total)
		}
	}
	for _, l := range learners {
		l.learn()
	}
	summary.HeldOut, summary.Accuracy = j.calibrate()
	for _, l := range learners {
		l.finish()
	}
	j.advance(j.total - j.done)
	return classifiers, summary, nil
}

// prepare checks the job, and gives it a problem with empty profiles for each group.
func (j *job) prepare(groups [][]Class) error {
	if err := j.Check(); err != nil {
		return err
	}
	if len(groups) == 0 || j.Method == Bundling && j.Dim == 0 {
		return errors.New("there must be classes to learn, and for bundling a dimension")
	}
	unknown := maps.Clone(j.ClassWeights)
	for _, classes := range groups {
		p, err := newProblem(classes)
		if err != nil {
			return err
		}
		if p.several && (j.Method != Margins || len(groups) > 1) {
			return errors.New("several labels an example, or none, need the method margin, and one classifier")
		}
		p.referenced = p.several || j.Open && j.Method == Margins
		for _, label := range p.labels {
			delete(unknown, label)
		}
		j.problems = append(j.problems, p)
		j.labelCount += len(p.labels)
	}
	if err := CheckShape(j.labelCount, j.Dim); err != nil {
		return err
	}
	if len(unknown) > 0 {
		return fmt.Errorf("class weights: no example has the label %q", slices.Min(slices.Collect(maps.Keys(unknown))))
	}
	for _, p := range j.problems {
		for i := range p.classes {
			p.heldOut = append(p.heldOut, p.classes[i].toHoldOut(j.labelCount))
		}
	}
	return j.layOut()
}

func newProblem(classes []Class) (*problem, error) {
	var labels []string
	others, hasNone := map[string]bool{}, false
	for _, class := range classes {
		if class.Total < max(int64(len(class.Times)), 1) || class.Encode == nil {
			return nil, fmt.Errorf("the class %q needs an Encode, and a Total of at least its examples", class.Label)
		}
		if class.Label == "" {
			hasNone = true
		} else {
			labels = append(labels, class.Label)
		}
		for i := 0; i < len(class.Times) && class.Others != nil; i++ {
			for _, label := range class.Others(i) {
				others[label] = true
			}
		}
	}
	several := hasNone || len(others) > 0
	if several {
		labels = slices.AppendSeq(labels, maps.Keys(others))
		slices.Sort(labels)
		labels = slices.Compact(labels)
	}
	if len(labels) == 0 && hasNone {
		return nil, errors.New("no example has a label")
	}
	p := &problem{Classifier: newClassifier(labels), classes: classes, intercepts: make([]float32, len(labels))}
	if several {
		p.several, p.neverNone, p.thresholds = true, !hasNone, make([]float32, len(labels))
	}
	return p, checkLabels(labels)
}

// toHoldOut returns how many examples to keep for calibration: a tenth, or more
// of a small class, up to what calibration has use for.
func (c *Class) toHoldOut(labels int) int {
	const enoughEach, enoughInAll, mostInAll = 200, 6000, 40000
	share := max(c.Total/10, min(c.Total/4, 10))
	wanted := int(min(share, int64(min(max(enoughEach, enoughInAll/labels), mostInAll/labels))))
	if sum(c.Times) == c.Total {
		return min(wanted, len(c.Times)/4)
	}
	return min(wanted, len(c.Times)*3/4) // there is also the Rest to learn from
}

func sum(xs []int64) (total int64) {
	for _, x := range xs {
		total += x
	}
	return total
}

// An example is one of a class's, by their indices.
type example struct{ class, index int32 }

// examples returns a problem's, and how many come before the held-out ones.
func (p *problem) examples() (all []example, kept int) {
	var held []example
	for label, class := range p.classes {
		for i := range class.Times {
			if e := (example{int32(label), int32(i)}); i < p.heldOut[label] {
				held = append(held, e)
			} else {
				all = append(all, e)
			}
		}
	}
	return append(all, held...), len(all)
}

func (p *problem) times(e example) int64 { return p.classes[e.class].Times[e.index] }

// labelsOf returns the indices of an example's labels.
func (p *problem) labelsOf(e example) []int32 {
	if !p.several {
		return []int32{e.class}
	}
	class := &p.classes[e.class]
	names := []string{class.Label}
	if class.Others != nil {
		names = append(names, class.Others(int(e.index))...)
	}
	var labels []int32
	for _, name := range names {
		if i, found := slices.BinarySearch(p.labels, name); found {
			labels = append(labels, int32(i))
		}
	}
	return labels
}

// eachExample visits the pieces of a label's examples, with or without the held-out ones.
func (p *problem) eachExample(label int, all bool, visit func(in Input, times int64)) {
	class := &p.classes[label]
	for i, times := range class.Times {
		if all || i >= p.heldOut[label] {
			class.Encode(i, func(in Input) { visit(in, times) })
		}
	}
}

// measure sets an example's distances, and reports whether it has anything to measure.
func (p *problem) measure(s *Scores, e example) bool {
	s.Reset(p.Classifier)
	p.classes[e.class].Encode(int(e.index), s.Add)
	if !s.Empty() {
		s.measure()
	}
	return !s.Empty()
}

func (j *job) classWeight(label string) float64 { return cmp.Or(j.ClassWeights[label], 1) }

// applyPriors makes each label as much likelier as its class weight says.
func (j *job) applyPriors(c *Classifier) {
	for i, label := range c.labels {
		c.priors[i] = priorCost(j.classWeight(label))
		c.biases[i] = c.priors[i]
	}
}

// random returns the generator for one piece of work, whichever goroutine does it.
func (j *job) random(piece int) *rand.Rand { return rand.New(rand.NewPCG(j.Seed, uint64(piece))) }

// parallel calls work for each i below n, with Scores that are its own meanwhile.
func (j *job) parallel(n int, work func(s *Scores, i int)) {
	parallel.For(j.Threads, n, func(worker, i int) { work(&j.scores[worker], i) })
}

// parallelRange is parallel for many small items, which it hands out size at a time.
func (j *job) parallelRange(n, size int, work func(s *Scores, start, end int)) {
	j.parallel((n+size-1)/size, func(s *Scores, i int) { work(s, i*size, min((i+1)*size, n)) })
}

func (j *job) advance(steps int) {
	if j.Progress == nil {
		return
	}
	j.progressMu.Lock()
	defer j.progressMu.Unlock()
	j.done += steps
	j.Progress(j.done, j.total)
}
