package learn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/simd"
)

// A marginLearner trains a linear support vector machine for each label against
// the rest, by dual coordinate descent on the squared hinge loss (Hsieh et al.
// 2008), and rounds the weights to planes. An example is its set of rows, each
// scaled by how much it tells, and divided by the length of the whole.
//
// A machine sees only its own examples and those that it comes close on, so the
// time grows with the examples and not with the labels. The machines share
// nothing that changes, so they train on all cores with the same result.
type marginLearner struct {
	*job
	*problem
	features
	epochs, warmUp int
	examples       []marginExample // those that are held out come last
	kept           int
	machines       []machine // by label
	// errorCost is the C of the literature: a higher one fits the examples more closely.
	errorCost float32
	// fullScore is the difference of weights that the planes' greatest weight stands for.
	fullScore float64
}

type marginExample struct {
	example
	labels   []int32
	features []uint32 // nil if there was no room to keep them
	length   float32  // of its scaled vector
	constant float32  // the value of the feature that the bias weighs
	cost     float32  // of an error
}

// A machine tells one label from the rest. Its weights are fixed-point, so that
// their sums do not depend on the order that a kernel gives the codes in.
type machine struct {
	weights []int32 // by feature, in weightUnit, with the feature's scale multiplied in
	bias    float32
	pairs   []pair
	own     int // examples that have the label
}

// A pair is an example that a machine learns from. It repeats what a step needs
// of the example, which saves a wait for memory.
type pair struct {
	features         []uint32
	example          int32
	length, constant float32
	sign             float32 // 1 if the example has the label, or else -1
	slack            float32 // half the inverse of the cost of an error
	dual             float32 // how much of the example is in the weights
}

const weightUnit = 1 << 22

const (
	// marginEpochs is the default, and finishingEpochs follow it with the held-out
	// examples too. More gain about a tenth of a point.
	marginEpochs, finishingEpochs = 4, 3
	// warmUpEpochs come first where rough weights are needed, to find rivals or to set the cost.
	warmUpEpochs = 2
	// roundEpochs pass over one shortlist, since making one costs as much as a pass.
	roundEpochs = 3
	// manyLabelsCost is the errorCost, otherwise 1, where each machine has few examples of its own.
	manyLabelsCost = 1.5
	// biasGain is the squared scale of the constant feature. A higher one suits many
	// labels, and a lower one few.
	biasGain = 0.2
	// balancePower is how far rare labels are weighted up: 0 not at all, 1 to parity.
	balancePower = 0.45
	// leastChange in a dual is worth a walk over the example's features.
	leastChange = 0.005
	// safeMargin is how far past the margin an example must be for a machine to
	// drop it, until the next shortlist.
	safeMargin = 0.1
)

func newMarginLearner(j *job, p *problem) *marginLearner {
	examples, kept := p.examples()
	l := &marginLearner{job: j, problem: p, epochs: cmp.Or(j.Epochs, marginEpochs), kept: kept, errorCost: 1, machines: make([]machine, len(p.labels))}
	if l.shortlists() || p.several {
		l.warmUp = warmUpEpochs
	}
	if l.shortlists() {
		l.errorCost = manyLabelsCost
	}
	l.epochs += l.warmUp
	costs := l.costs()
	l.examples = make([]marginExample, len(examples))
	for i, e := range examples {
		l.examples[i] = marginExample{example: e, labels: p.labelsOf(e), cost: costs[e.class] * float32(p.times(e))}
	}
	j.total += (l.epochs + finishingEpochs) * len(p.labels)
	return l
}

// costs returns, by class, what an error on one of its examples costs. A sample
// stands for all of its class, and rare labels count for somewhat more.
func (l *marginLearner) costs() []float32 {
	var total, sampled float64
	for _, class := range l.classes {
		total += float64(class.Total)
		sampled += float64(sum(class.Times))
	}
	costs := make([]float32, len(l.classes))
	for i, class := range l.classes {
		share := float64(class.Total) / total
		cost := share * sampled / float64(max(sum(class.Times), 1))
		if !l.several {
			cost *= math.Pow(share*float64(len(l.classes)), -balancePower) * l.classWeight(class.Label)
		}
		costs[i] = float32(min(max(cost, 1e-6), 1e6))
	}
	return costs
}

func (l *marginLearner) learn() {
	l.findFeatures()
	l.solve(l.kept, 0, l.epochs)
}

func (l *marginLearner) finish() {
	l.solve(len(l.examples), l.epochs, l.epochs+finishingEpochs)
	if l.several { // calibration would undo costs
		l.applyPriors(l.Classifier)
	}
}

// solve makes passes over the first n examples, and rounds the result.
func (l *marginLearner) solve(n, epoch, endEpoch int) {
	for epoch < endEpoch {
		passes := min(roundEpochs, endEpoch-epoch)
		if epoch < l.warmUp {
			passes = 1
		}
		if epoch == l.warmUp && l.several {
			l.adaptCost()
		}
		lists := l.shortlist(n, epoch)
		// Common labels take longest, and go first, so that no core is left with one at the end.
		order := indices(len(lists))
		slices.SortStableFunc(order, func(a, b int) int { return l.machines[b].own - l.machines[a].own })
		l.parallel(len(order), func(s *Scores, i int) {
			label := order[i]
			l.enlist(label, lists[label])
			random := l.random(epoch*len(order) + label)
			for range passes {
				l.pass(s, label, random)
			}
			l.advance(passes)
		})
		epoch += passes
	}
	l.quantise()
}

// adaptCost sets the cost of an error by how well held-out examples are known so
// far. Sets of labels run from exact, as for intents, to matters of opinion, as
// for emotions, and noisy ones must not be fitted closely.
func (l *marginLearner) adaptCost() {
	const lowest, highest = 0.1, 2
	found, missed := float32(2), float32(1) // which keeps the cost at 1 if nothing is held out
	for i := l.kept; i < len(l.examples); i++ {
		e := &l.examples[i]
		for _, label := range e.labels {
			if l.machines[label].score(l.featuresOf(&l.scores[0], e), e.length, e.constant) > 0 {
				found++
			} else {
				missed++
			}
		}
	}
	l.errorCost = min(max(found/missed/2, lowest), highest)
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// enlist sets a machine's pairs to the listed examples, which are ascending, and
// any others that are in its weights.
func (l *marginLearner) enlist(label int, examples []int32) {
	m := &l.machines[label]
	pairs := make([]pair, len(examples), len(examples)+len(m.pairs))
	for i, index := range examples {
		e := &l.examples[index]
		pairs[i] = pair{features: e.features, example: index, length: e.length, constant: e.constant, sign: -1, slack: 0.5 / (e.cost * l.errorCost)}
		if slices.Contains(e.labels, int32(label)) {
			pairs[i].sign = 1
		}
	}
	for _, p := range m.pairs {
		if p.dual == 0 {
			continue
		}
		if i, listed := slices.BinarySearch(examples, p.example); listed {
			pairs[i].dual = p.dual
		} else {
			p.slack = 0.5 / (l.examples[p.example].cost * l.errorCost)
			pairs = append(pairs, p)
		}
	}
	m.pairs = pairs
}

// pass takes a machine through its pairs in random order, and drops those that are safe.
func (l *marginLearner) pass(s *Scores, label int, random *rand.Rand) {
	m := l.machines[label] // a copy, as its neighbours in memory are changing too
	pairs := m.pairs
	random.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
	m.pairs = pairs[:0]
	for i, p := range pairs {
		if i+1 < len(pairs) {
			prefetch(pairs[i+1].features)
		}
		features := p.features
		if features == nil {
			features = l.featuresOf(s, &l.examples[p.example])
		}
		if p.length > 0 && m.step(&p, features, l.gains) {
			m.pairs = append(m.pairs, p)
		}
	}
	l.machines[label] = m
}

func (m *machine) score(features []uint32, length, constant float32) float32 {
	return float32(sumWeights(m.weights, features))/weightUnit/length + float32(m.bias*constant)
}

// step makes one example's margin right, and reports whether to come back to it.
func (m *machine) step(p *pair, features []uint32, gains []uint16) bool {
	weights := m.weights
	shortfall := 1 - float32(p.sign*m.score(features, p.length, p.constant))
	curvature := 1 + float32(biasGain*p.constant*p.constant) + p.slack
	change := max((shortfall-float32(p.slack*p.dual))/curvature, -p.dual)
	if math.Abs(float64(change)) < leastChange {
		return p.dual > 0 || shortfall > -safeMargin
	}
	p.dual += change
	m.bias += float32(p.sign * change * biasGain * p.constant)
	step := int64(p.sign * change / p.length * weightUnit)
	for _, f := range features {
		weights[f] += int32((step*int64(gains[f]) + gainUnit/2) >> gainBits)
	}
	return true
}

// sumWeights takes four at a time, which is the hot loop of training.
func sumWeights(weights []int32, features []uint32) int64 {
	var a, b int64
	for ; len(features) >= 4; features = features[4:] {
		a += int64(weights[features[0]]) + int64(weights[features[1]])
		b += int64(weights[features[2]]) + int64(weights[features[3]])
	}
	for _, f := range features {
		a += int64(weights[f])
	}
	return a + b
}

// firstLines numbers the cache lines that prefetch asks for. The processor follows on from those.
var firstLines = slices.Grow([]uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, simd.Slack)

func prefetch(features []uint32) {
	if lines := min(len(features)*4/container.Alignment, len(firstLines)); lines > 0 {
		simd.PrefetchRows(container.AsBytes(features), container.Alignment, firstLines[:lines])
	}
}
