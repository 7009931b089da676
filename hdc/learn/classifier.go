package learn

import (
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// An Input is an encoded example. It has either Codes or a Vector.
type Input struct {
	// Codes are the features of a sparse hypervector, in any order. They come from
	// an hdc.SparseEncoder, or from any well-mixed hash.
	Codes  []hdc.Code
	Vector hdc.Vector
	// Features is how many were bundled into Vector, if that varies. A vector of
	// more counts for more in training, and gets a surer answer.
	Features int
}

func (in *Input) dense() bool { return in.Vector.Dim() > 0 }

// A Result is a label for an input.
type Result struct {
	Label string `json:"label"`
	// Distance is the Hamming distance from the input to the label's profile. For
	// sparse profiles it is masked, as hdc.SparseMemory explains.
	Distance int `json:"distance"`
	// Confidence is the probability that the label is right.
	Confidence float64 `json:"confidence"`
}

// A Classifier holds a profile for each label. It never changes, and is safe
// for concurrent use. Its methods panic on an Input of another kind than it
// learned from, or on a Vector of another dimension.
type Classifier struct {
	calibration
	labels     []string // sorted
	candidates []int    // indices of the labels that may be answered
	excluded   []bool   // by label, if Only left any out
	sparse     *hdc.SparseMemory
	dense      *hdc.Memory
	// referenced says that the sparse profiles end with the reference columns.
	referenced bool
	// several says that an input may have any number of labels, and neverNone that
	// every example had one at least. Only then are there thresholds.
	several, neverNone bool
	thresholds         []float32

	// These have an element for each label, and are padded for simd.Nearest.
	offsets []float32 // added to the distance, times the square root of the input's size
	priors  []float32 // the cost in bits from class weights
	biases  []float32 // the priors, and what Only and WithPriors add
}

// The reference columns follow the labels' own, and are measured with them.
const (
	// noneColumn is a label whose every score is 0. How much nearer another label
	// is says how well the input suits it, whatever the other labels say.
	noneColumn = iota
	// commonColumn weighs each row by how common it was in training.
	commonColumn
	referenceColumns
)

// columns returns the number of sparse profiles.
func (c *Classifier) columns() int {
	if c.referenced {
		return len(c.labels) + referenceColumns
	}
	return len(c.labels)
}

func newClassifier(labels []string) *Classifier {
	padded := (len(labels) + simd.Lanes - 1) / simd.Lanes * simd.Lanes
	c := &Classifier{labels: labels, offsets: make([]float32, padded), priors: make([]float32, padded), biases: make([]float32, padded)}
	c.typical = 1
	for i := range padded {
		if i < len(labels) {
			c.candidates = append(c.candidates, i)
		} else {
			c.biases[i] = infinity
		}
	}
	return c
}

var infinity = float32(math.Inf(1))

// Labels returns the labels, sorted. It includes those that Only left out.
// Where a method takes or gives a label as a number, that is its index here.
func (c *Classifier) Labels() []string { return slices.Clone(c.labels) }

// Candidates returns the labels that may be answered: all, unless c came from Only.
func (c *Classifier) Candidates() []int { return slices.Clone(c.candidates) }

// Sparse returns the profiles if they are sparse, or nil. They must not be changed.
func (c *Classifier) Sparse() *hdc.SparseMemory { return c.sparse }

// Dense returns the profiles if they are dense, or nil. They must not be changed.
func (c *Classifier) Dense() *hdc.Memory { return c.dense }

// Info describes a classifier.
type Info struct {
	Dense  bool
	Dim    int
	Planes int // 1 if dense
	// Several says that an input may have several labels, or none. Thresholds are
	// then the probability from which ClassifySet gives each.
	Several    bool
	Thresholds map[string]float64
	// Open says that confidence allows for inputs that have none of the labels.
	Open bool
	// Priors are the class weights that it keeps, where they are not 1.
	Priors map[string]float64
}

// Info returns the classifier's shape and priors.
func (c *Classifier) Info() Info {
	info := Info{Dense: c.dense != nil, Dim: c.dim(), Planes: c.planes(), Several: c.several, Open: c.open, Priors: map[string]float64{}}
	if c.several {
		info.Thresholds = map[string]float64{}
		for i, label := range c.labels {
			info.Thresholds[label] = float64(c.thresholds[i])
		}
	}
	for i, label := range c.labels {
		if cost := c.priors[i]; cost != 0 {
			info.Priors[label] = float64(float32(math.Exp2(-float64(cost))))
		}
	}
	return info
}

func (c *Classifier) dim() int {
	if c.dense != nil {
		return c.dense.Dim()
	}
	return c.sparse.Shape().Dim
}

func (c *Classifier) planes() int {
	if c.dense != nil {
		return 1
	}
	return c.sparse.Shape().Planes
}

// maxWeight returns the most that one bit of an input can add to a distance.
func (c *Classifier) maxWeight() int { return 1<<c.planes() - 1 }

var scoresPool = sync.Pool{New: func() any { return new(Scores) }} //nolint:forbidigo // sync.Pool's own type

// compare returns the finished scores of an input, which the caller gives back to scoresPool.
func (c *Classifier) compare(in Input) *Scores {
	s := scoresPool.Get().(*Scores)
	s.Reset(c)
	s.Add(in)
	s.Finish()
	return s
}

// Classify returns the nearest label: the one with the least distance, once
// offsets and priors are added. Of equals, the first in Labels wins. An empty
// input gives the zero Result. It does not allocate.
func (c *Classifier) Classify(in Input) Result {
	var nearest [1]Result
	c.Rank(nearest[:0], in, 1)
	return nearest[0]
}

// Rank appends the k nearest labels to dst, or none for an empty input. It
// allocates only if dst lacks room.
func (c *Classifier) Rank(dst []Result, in Input, k int) []Result {
	s := c.compare(in)
	defer scoresPool.Put(s)
	return s.appendResults(dst, s.Nearest(k))
}

// ClassifySet appends to dst the labels that the input has, likeliest first: each
// whose probability reaches its threshold. If no example had several labels or
// none, that is what Classify gives.
func (c *Classifier) ClassifySet(dst []Result, in Input) []Result {
	s := c.compare(in)
	defer scoresPool.Put(s)
	return s.appendResults(dst, s.Chosen())
}

func (s *Scores) appendResults(dst []Result, labels []int) []Result {
	for _, label := range labels {
		dst = append(dst, s.Result(label, s.Familiarity()))
	}
	return dst
}

// Costs sets dst[i] to how many bits less likely label i is than the nearest,
// or to +Inf if it is no candidate or the input is empty. It reports whether any
// cost is finite. Costs are for adding to other evidence, so they leave out the
// priors from class weights, and one can be a little under 0.
func (c *Classifier) Costs(dst []float32, in Input) bool {
	s := c.compare(in)
	defer scoresPool.Put(s)
	dst = dst[:len(c.labels)]
	if s.size == 0 || len(c.candidates) < len(dst) {
		fill(dst, infinity)
	}
	if s.size == 0 {
		return false
	}
	for _, label := range c.candidates {
		dst[label] = s.Cost(label)
	}
	return len(c.candidates) > 0
}

func fill(dst []float32, x float32) {
	for i := range dst {
		dst[i] = x
	}
}

// outsiderCost is the bias, in bits, of a label that Only leaves out. It still
// competes in the softmax, or its own inputs would look certain to be a candidate's.
const outsiderCost = 6

// Only returns a classifier that answers only with the labels that keep accepts.
// It shares c's profiles. Confidence stays low for an input that plainly has
// another of c's labels.
func (c *Classifier) Only(keep func(label string) bool) *Classifier {
	view := *c
	view.biases, view.candidates = slices.Clone(c.biases), nil
	view.excluded = slices.Repeat([]bool{true}, len(c.labels))
	for _, i := range c.candidates {
		if keep(c.labels[i]) {
			view.candidates, view.excluded[i] = append(view.candidates, i), false
		} else {
			view.biases[i] += outsiderCost
		}
	}
	return &view
}

// WithPriors returns a classifier that takes each label to be prior(label) times
// as likely, before it sees the input, as c does. A prior must be above 0. It
// shares c's profiles.
func (c *Classifier) WithPriors(prior func(label string) float64) *Classifier {
	view := *c
	view.biases = slices.Clone(c.biases)
	for i, label := range c.labels {
		view.biases[i] += priorCost(prior(label))
	}
	return &view
}

// maxPriorCost is in bits.
const maxPriorCost = 100

func priorCost(prior float64) float32 {
	return float32(min(max(0-math.Log2(prior), -maxPriorCost), maxPriorCost))
}
