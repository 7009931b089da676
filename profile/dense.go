package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A denseLearner makes each profile the majority of its lines' vectors. A line
// weighs the square root of its n-grams, which is how strongly they back each of
// its bits, so the result is close to bundling every n-gram at once.
//
// Refinement keeps the counters behind the majorities. It classifies with their
// signs, and moves the true label and the close wrong ones by the softmax error.
type denseLearner struct {
	*job
	counters [][]int32 // by label and bit
	ties     hdc.Vector
	epochs   int
}

const (
	denseEpochs    = 4
	counterSpread  = 1 << 12 // the mean size of a counter when refinement starts
	denseRate      = 0.06    // the first step, as a share of that
	denseSharpness = 6       // the softmax's bits for a distance of the root of the dimension
)

func newDenseLearner(j *job) *denseLearner {
	d := &denseLearner{job: j, counters: make([][]int32, len(j.classes)), ties: hdc.Random(int(j.model.DenseDim), j.options.Seed), epochs: max(cmp.Or(j.options.Epochs, denseEpochs), 0)}
	j.total = 2*len(j.classes) + (d.epochs+1)*progressSteps
	return d
}

// addSigned adds weight to each sum whose bit of v is set, and takes it from the rest.
func addSigned(sums []int64, v hdc.Vector, weight int64) []int64 {
	if sums == nil {
		sums = make([]int64, v.Dim())
	}
	for i, word := range v.Words() {
		for bit := range sums[64*i:][:64] {
			sums[64*i+bit] += weight * (int64(word>>bit&1)*2 - 1)
		}
	}
	return sums
}

func (d *denseLearner) learn() {
	d.bundle(false)
	for epoch := range d.epochs {
		examples, kept := d.examples(&d.model.tables[0])
		d.refine(examples[:kept], epoch)
	}
}

func (d *denseLearner) finish() {
	if d.epochs == 0 {
		d.bundle(true)
	} else {
		examples, _ := d.examples(&d.model.tables[0])
		d.refine(examples, d.epochs-1)
	}
	d.applyPriors()
}

func (d *denseLearner) bundle(all bool) {
	m := d.model
	d.parallel(len(d.classes), func(s *scratch, label int) {
		c, b := d.classes[label], hdc.NewBundler(int(m.DenseDim))
		sums := make([]int64, m.DenseDim)
		copy(sums, c.sums)
		for _, l := range d.lines(int32(label), all) {
			m.windows(s, l.text, func(w window) {
				if weight := int64(isqrt(m.encodeDense(s, w))); l.times == 1 {
					b.AddWeighted(s.vector, int32(weight))
				} else {
					addSigned(sums, s.vector, weight*l.times)
				}
			})
		}
		counts, spread := slices.Clone(b.Counts()), 1.0
		for i := range sums {
			sums[i] += int64(counts[i])
			spread += math.Abs(float64(sums[i])) / float64(len(sums))
		}
		for i, sum := range sums {
			counts[i] = int32(math.Copysign(math.Ceil(math.Abs(float64(sum))/spread*counterSpread), float64(sum)))
		}
		d.counters[label] = counts
		d.takeSigns(label)
		d.advance(1)
	})
}

func (d *denseLearner) takeSigns(label int) {
	simd.Signs(d.model.tables[0].dense.At(label).Words(), d.counters[label], d.ties.Words())
}

func (d *denseLearner) refine(examples []example, epoch int) {
	m, t := d.model, &d.model.tables[0]
	d.random(epoch).Shuffle(len(examples), func(a, b int) { examples[a], examples[b] = examples[b], examples[a] })
	// A batch is classified at once, against profiles that stand still meanwhile.
	const denseBatch, slice = 256, 32
	vectors := hdc.MemoryFromWords(t.dim(), make([]uint64, denseBatch*t.dim()/64))
	errs := make([][]softmaxError, denseBatch)
	moved := make([]bool, len(d.classes))
	scale := float32(denseSharpness / math.Sqrt(float64(t.dim())))
	for start := 0; start < len(examples); start += denseBatch {
		batch := examples[start:min(start+denseBatch, len(examples))]
		d.parallel((len(batch)+slice-1)/slice, func(s *scratch, piece int) {
			for i := piece * slice; i < min((piece+1)*slice, len(batch)); i++ {
				errs[i] = errs[i][:0]
				if m.measure(s, batch[i].text); len(s.parts) > 0 {
					copy(vectors.At(i).Words(), s.vector.Words())
					errs[i] = s.parts[0].softmaxErrors(errs[i], batch[i].column, scale)
				}
			}
		})
		left := 1 - (float64(epoch)+float64(start)/float64(len(examples)))/float64(d.epochs)
		for i := range batch {
			for _, e := range errs[i] {
				simd.AddSigned(d.counters[e.column], vectors.At(i).Words(), int32(float64(e.err)*left*counterSpread*denseRate))
				moved[e.column] = true
			}
		}
		for label := slices.Index(moved, true); label >= 0; label = slices.Index(moved, true) {
			d.takeSigns(label)
			moved[label] = false
		}
	}
	d.advance(progressSteps)
}
