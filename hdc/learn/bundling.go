package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A bundlingLearner makes each profile the majority of its examples' vectors.
//
// Refinement keeps the counters behind the majorities. It classifies with their
// signs, and moves the true label and the close wrong ones by the softmax error.
type bundlingLearner struct {
	*job
	*problem
	counters [][]int32 // by label and bit
	moves    []int     // by label
	epochs   int
}

const (
	// By default refinement makes enough passes to see bundlingVisits examples,
	// within these limits. More gain under a tenth of a point.
	bundlingVisits                       = 100_000
	minBundlingEpochs, maxBundlingEpochs = 4, 20
	// counterSpread is the mean size of a counter when refinement starts, so that
	// a step means the same for a label with few examples as for one with many.
	counterSpread = 1 << 12
	// bundlingRate is the first step, as a share of counterSpread. It falls to 0.
	bundlingRate = 0.3
	// bundlingSharpness is the softmax's bits for a difference of 1 in hdc.Similarity.
	// So soft a one goes on learning from examples that are only just right, and
	// the wide margin is worth two points on rows of numbers.
	bundlingSharpness = 80
	// bundlingBatch examples are classified at once, on all cores, against profiles
	// that stand still meanwhile. Larger batches overshoot if labels are few.
	bundlingBatch = 64
	// epochSteps is the progress that one pass makes.
	epochSteps = 100
)

func newBundlingLearner(j *job, p *problem) *bundlingLearner {
	l := &bundlingLearner{job: j, problem: p, counters: make([][]int32, len(p.labels)), moves: make([]int, len(p.labels))}
	examples, _ := p.examples()
	usual := min(max(bundlingVisits/(len(examples)+1), minBundlingEpochs), maxBundlingEpochs)
	l.epochs = max(cmp.Or(j.Epochs, usual), 0)
	j.total += 2*len(p.labels) + (2*l.epochs-l.epochs/2)*epochSteps
	return l
}

// votes returns the weight of a dense input in a bundle. The square root of its
// features is how strongly they back each bit, so the result is close to bundling
// every feature of every example at once.
func votes(in Input) int { return isqrt(max(in.Features, 1)) }

// AddVotes adds a dense input that occurred so many times to the sums of Class.Rest.
func AddVotes(sums []int64, in Input, times int64) {
	weight := int64(votes(in)) * times
	for i, word := range in.Vector.Words() {
		for bit := range sums[64*i:][:64] {
			sums[64*i+bit] += weight * (int64(word>>bit&1)*2 - 1)
		}
	}
}

func (l *bundlingLearner) learn() {
	l.bundle(false)
	for epoch := range l.epochs {
		examples, kept := l.examples()
		l.refine(examples[:kept], epoch)
	}
}

func (l *bundlingLearner) finish() {
	if l.epochs == 0 {
		l.bundle(true)
	} else {
		examples, _ := l.examples()
		// The second half is repeated, since the last steps alone are too small to teach.
		for epoch := l.epochs / 2; epoch < l.epochs; epoch++ {
			l.refine(examples, epoch)
		}
	}
	l.applyPriors(l.Classifier)
}

func (l *bundlingLearner) bundle(all bool) {
	l.parallel(len(l.labels), func(_ *Scores, label int) {
		sums := l.sumVotes(label, all)
		spread := 1.0
		for _, sum := range sums {
			spread += math.Abs(float64(sum)) / float64(len(sums))
		}
		counters := make([]int32, len(sums))
		for i, sum := range sums {
			size := math.Ceil(math.Abs(float64(sum)) / spread * counterSpread)
			counters[i] = int32(math.Copysign(size, float64(sum)))
		}
		l.counters[label] = counters
		l.takeSigns(label)
		l.advance(1)
	})
}

// sumVotes returns, for each bit, the votes of a label's examples for one less those for zero.
func (l *bundlingLearner) sumVotes(label int, all bool) []int64 {
	sums, bundler := make([]int64, l.Dim), hdc.NewBundler(l.Dim)
	if rest := l.classes[label].Rest; rest != nil {
		rest(sums)
	}
	l.eachExample(label, all, func(in Input, times int64) {
		if times == 1 {
			bundler.AddWeighted(in.Vector, int32(votes(in))) // faster, but only 32 bits wide
		} else {
			AddVotes(sums, in, times)
		}
	})
	for i, count := range bundler.Counts() {
		sums[i] += int64(count)
	}
	return sums
}

func (l *bundlingLearner) takeSigns(label int) {
	profile := l.dense.At(label).Words()
	simd.Signs(profile, profile, l.counters[label])
}

// move adds step votes for v to a label's counters. It clamps them often enough
// that none can overflow.
func (l *bundlingLearner) move(label int, v hdc.Vector, step int32) {
	const limit = 1 << 30
	counters := l.counters[label]
	if l.moves[label]%(limit/counterSpread) == 0 {
		for i, counter := range counters {
			counters[i] = min(max(counter, -limit), limit)
		}
	}
	l.moves[label]++
	simd.AddSigned(counters, v.Words(), step)
}

func (l *bundlingLearner) refine(examples []example, epoch int) {
	l.random(epoch).Shuffle(len(examples), func(a, b int) { examples[a], examples[b] = examples[b], examples[a] })
	vectors := hdc.MemoryFromWords(l.Dim, make([]uint64, bundlingBatch*l.Dim/64))
	errs := make([][]softmaxError, bundlingBatch)
	var moved []int32
	scale := float32(bundlingSharpness * 2 / float64(l.Dim))
	for start := 0; start < len(examples); start += bundlingBatch {
		batch := examples[start:min(start+bundlingBatch, len(examples))]
		l.parallelRange(len(batch), bundlingBatch/8, func(s *Scores, first, end int) {
			for i := first; i < end; i++ {
				errs[i] = errs[i][:0]
				if l.measure(s, batch[i]) {
					copy(vectors.At(i).Words(), s.vector.Words())
					errs[i] = s.softmaxErrors(errs[i], batch[i].class, scale)
				}
			}
		})
		left := 1 - (float64(epoch)+float64(start)/float64(len(examples)))/float64(l.epochs)
		moved = moved[:0]
		for i := range batch {
			for _, e := range errs[i] {
				l.move(int(e.label), vectors.At(i), int32(float64(e.err)*left*counterSpread*bundlingRate))
				moved = append(moved, e.label)
			}
		}
		slices.Sort(moved)
		for _, label := range slices.Compact(moved) {
			l.takeSigns(int(label))
		}
	}
	l.advance(epochSteps)
}
