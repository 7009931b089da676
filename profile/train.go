package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Summary says what a model learned from, and how well.
type Summary struct {
	Method string // bundling, counts or margin; refined bundling or refined counts
	Labels int
	Lines  int
	Words  int // entries of word lists
	Bytes  int64
	// Accuracy, from 0 to 1, is on HeldOut lines that the model had not yet seen.
	// It means nothing if there were too few lines to hold any out.
	HeldOut  int
	Accuracy float64
}

// Margin refinement costs lines times labels. Past these limits, counting is the default.
const (
	marginLabels    = 32      // however many lines
	marginMaxLabels = 256     // with few lines
	marginWork      = 1 << 28 // bytes of text times labels
)

// settings fills in the options' defaults, for refinement by margin or not.
func (o *Options) settings(margin bool) settings {
	s := settings{Seed: o.Seed, Orders: orderBits(3, 5), Fold: Letters, Words: SingleWords, WordBits: 2, Planes: 2, Syllabic: true}
	switch {
	case o.Dense:
		s = settings{Seed: o.Seed, Orders: orderBits(2, 3), Fold: Letters, Words: NoWords, Planes: 1, Dense: true, DenseDim: uint32(cmp.Or(o.Dim, 10240))}
	case margin:
		s = settings{Seed: o.Seed, Orders: orderBits(1, 2, 3, 4), Fold: Symbols, Words: WordPairs, WordBits: 2, Planes: 8}
	}
	if len(o.NGrams) > 0 {
		s.Orders, s.Syllabic = orderBits(o.NGrams...), s.Syllabic && slices.Min(o.NGrams) > 2
	}
	s.Fold, s.Words = cmp.Or(o.Fold, s.Fold), cmp.Or(o.Words, s.Words)
	if s.Words == NoWords {
		s.WordBits = 0
	}
	return s
}

// A job is one run of Train.
type job struct {
	*Trainer
	model   *Model
	classes []*class // by label

	progressMu  sync.Mutex
	done, total int
}

// A learner fills in a job's profiles.
type learner interface {
	// learn uses every line that is not held out.
	learn()
	// finish adds those that were, once the model has been calibrated on them.
	finish()
}

// Train makes a model of all that has been added. More can be added afterwards,
// but not meanwhile.
func (t *Trainer) Train() (*Model, Summary, error) {
	j := &job{Trainer: t, classes: t.settle()}
	j.classes = slices.DeleteFunc(j.classes, func(c *class) bool { return c.lines == 0 })
	summary := Summary{Labels: len(j.classes)}
	var labels []string
	for _, c := range j.classes {
		labels = append(labels, c.name)
		summary.Lines += int(c.lines)
		summary.Words += len(c.words.entries)
		summary.Bytes += c.bytes
	}
	if len(labels) == 0 {
		return nil, summary, errors.New("there are no examples to learn from")
	}
	margin := !t.options.Dense && t.options.Epochs != NoRefinement && summary.Words == 0 &&
		(len(labels) <= marginLabels || len(labels) <= marginMaxLabels && (t.coded || summary.Bytes*int64(len(labels)) <= marginWork))
	j.model = &Model{encoder: newEncoder(t.options.settings(margin)), labels: labels}
	for _, label := range slices.Sorted(maps.Keys(t.options.ClassWeights)) {
		if !slices.Contains(labels, label) {
			return nil, summary, fmt.Errorf("class weights: %w", j.model.errUnknown(label))
		}
	}
	if !j.anythingToEncode() {
		return nil, summary, fmt.Errorf("no example has anything to encode with the fold %q", j.model.Fold)
	}
	if err := j.layOut(margin); err != nil {
		return nil, summary, err
	}
	var l learner
	switch {
	case t.options.Dense:
		l, summary.Method = newDenseLearner(j), "bundling"
	case margin:
		l, summary.Method = newMarginLearner(j), "margin"
	default:
		l, summary.Method = newCountLearner(j), "counts"
	}
	if !margin && (t.options.Epochs > 0 || t.options.Dense && t.options.Epochs == 0) {
		summary.Method = "refined " + summary.Method
	}
	l.learn()
	summary.HeldOut, summary.Accuracy = j.calibrate(margin)
	l.finish()
	j.advance(j.total - j.done)
	return j.model, summary, nil
}

func (t *Trainer) threads() int { return cmp.Or(t.options.Threads, runtime.GOMAXPROCS(0)) }

// settle brings the classes to a state that depends only on what was added, and
// returns them sorted.
func (t *Trainer) settle() []*class {
	t.mu.RLock()
	classes := slices.SortedFunc(maps.Values(t.classes), func(a, b *class) int { return strings.Compare(a.name, b.name) })
	limit := t.sampleLimit()
	t.mu.RUnlock()
	parallel(t.threads(), len(classes), func(_ *scratch, i int) {
		t.trim(classes[i], limit, 0)
		classes[i].words.sort()
	})
	return classes
}

func (j *job) anythingToEncode() (found bool) {
	s := borrow()
	defer s.release()
	for _, c := range j.classes {
		if c.tally != nil || c.sums != nil {
			return true
		}
		for _, l := range c.sample.lines {
			if j.model.windows(s, l.text, func(window) { found = true }); found || j.coded {
				return true
			}
		}
	}
	return false
}

// split divides a label's sample into lines to learn from and lines to hold
// out, which are those with the lowest hashes.
func (j *job) split(label int32) (kept, held []line) {
	c := j.classes[label]
	share := max(c.lines/10, min(c.lines/4, 10))
	n := min(int(min(share, int64(max(200, 6000/len(j.classes))))), len(c.sample.lines)*3/4)
	if c.sample.cut == math.MaxUint64 {
		n = min(n, len(c.sample.lines)/4)
	}
	return c.sample.lines[n:], c.sample.lines[:n]
}

// lines returns a label's sample: all of it, or the part that is not held out.
func (j *job) lines(label int32, all bool) []line {
	if all {
		return j.classes[label].sample.lines
	}
	kept, _ := j.split(label)
	return kept
}

func (j *job) classWeight(label int32) float64 {
	return cmp.Or(j.options.ClassWeights[j.classes[label].name], 1)
}

// random returns the generator for one piece of work, whichever goroutine does it.
func (j *job) random(piece int) *rand.Rand {
	return rand.New(rand.NewPCG(j.options.Seed, uint64(piece)))
}

func (j *job) advance(steps int) {
	if j.options.Progress == nil {
		return
	}
	j.progressMu.Lock()
	defer j.progressMu.Unlock()
	j.done += steps
	j.options.Progress(j.done, j.total)
}

func (j *job) parallel(n int, work func(s *scratch, i int)) { parallel(j.threads(), n, work) }

// parallel calls work for each i below n, on at most the given number of goroutines.
func parallel(threads, n int, work func(s *scratch, i int)) {
	var next atomic.Int64
	run := func() {
		s := borrow()
		defer s.release()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(s, i)
		}
	}
	var wg sync.WaitGroup
	for range min(threads, n) - 1 {
		wg.Go(run)
	}
	run()
	wg.Wait()
}

// progressSteps is the progress that one pass of refinement makes.
const progressSteps = 100

// An example is a line with its label's column in a table.
type example struct {
	line
	column int32
}

// examples returns a table's lines, and how many come before the held-out ones.
func (j *job) examples(t *table) (examples []example, kept int) {
	var held []example
	for column, label := range t.labels {
		in, out := j.split(label)
		for _, l := range in {
			examples = append(examples, example{l, int32(column)})
		}
		for _, l := range out {
			held = append(held, example{l, int32(column)})
		}
	}
	return append(examples, held...), len(examples)
}

// applyPriors makes each label as much likelier as its class weight says.
func (j *job) applyPriors() {
	for _, t := range j.model.tables {
		for column, label := range t.labels {
			t.priors[column] = float32(min(max(-math.Log2(j.classWeight(label)), -maxPrior), maxPrior))
			t.biases[column] = t.priors[column]
		}
	}
}
