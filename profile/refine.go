package profile

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
)

// A refiner improves counted profiles on short crops of their texts and on
// words from their lists, which is where naive Bayes errs. As for dense
// profiles, it classifies with the planes and moves the counters behind them by
// the softmax error, so it also learns its way round rounding and collisions.
type refiner struct {
	*job
	table      *table
	lacks      [][]int16
	lines      [][]line    // by column
	cumulative [][]float32 // by column: running sums of the word list's weights
	moves      []float32   // by row: how much it has been moved
}

// A lesson is what a slice of a batch got wrong.
type lesson struct {
	chars  []rune
	rows   []uint32
	errs   []softmaxError
	bounds [][2]int // the ends of each example's rows and errs
}

const (
	// epochCrops is the number of crops for each label in an epoch.
	epochCrops  = 1 << 15
	lessonCrops = 256
	lessons     = 8 // in a batch, against profiles that stand still meanwhile
)

func newRefiner(j *job, t *table, lacks [][]int16) *refiner {
	r := &refiner{job: j, table: t, lacks: lacks, moves: make([]float32, t.dim())}
	for _, label := range t.labels {
		lines, _ := j.split(label)
		var sums []float32
		var sum float64
		for _, e := range j.classes[label].words.entries {
			sum += math.Pow(float64(e.weight), knob("RPOW", 0.7))
			sums = append(sums, float32(sum))
		}
		r.lines, r.cumulative = append(r.lines, lines), append(r.cumulative, sums)
	}
	return r
}

func (r *refiner) run() {
	steps := len(r.table.labels) * r.options.Epochs
	if len(r.table.labels) == 1 {
		r.advance(steps)
		return
	}
	const batchesInStep = epochCrops / (lessons * lessonCrops)
	var batch [lessons]lesson
	for i := range steps * batchesInStep {
		r.parallel(lessons, func(s *scratch, k int) { r.study(s, &batch[k], r.random(i*lessons+k)) })
		rate := float32(knob("LR", 0.3)) * fullLack * (1 - float32(i)/float32(steps*batchesInStep))
		// Each goroutine moves its own rows, in the same order however many there are.
		r.parallel(r.threads, func(_ *scratch, k int) {
			first, end := int64(r.table.dim())*int64(k)/int64(r.threads), int64(r.table.dim())*int64(k+1)/int64(r.threads)
			for l := range batch {
				r.apply(&batch[l], uint32(first), uint32(end), rate)
			}
		})
		if (i+1)%batchesInStep == 0 {
			r.advance(1)
		}
	}
}

var (
	kSC, kSE, kList, kDrop, kAcc, kAda, kClip = knob("SC", 2), knob("SE", -0.5), knob("LIST", 0.6), knob("DROP", 0.2), knob("ACC", 0.05), knob("ADA", 10), knob("CLIP", 0.1)
	kOne, kTwo, kWD                           = knob("ONE", 0.5), knob("TWO", 0.3), knob("WDROP", 0)
)

func (r *refiner) study(s *scratch, l *lesson, random *rand.Rand) {
	l.rows, l.errs, l.bounds = l.rows[:0], l.errs[:0], l.bounds[:0]
	m := r.model
	for range lessonCrops {
		column := random.IntN(len(r.table.labels))
		l.chars = r.draw(s, l.chars, column, random)
		codes := m.codes(s, window{l.chars, r.table.scripts})
		// Leaving codes out stops a word's own bits from doing all the work,
		// so that its n-grams learn what holds for words that were never seen.
		slices.Sort(codes)
		codes = slices.DeleteFunc(codes, func(uint32) bool { return random.Float64() < kDrop })
		s.parts = s.parts[:0]
		if s.compareCodes(r.table, codes, 1); len(s.parts) == 0 {
			continue
		}
		p, before := &s.parts[0], len(l.errs)
		scale := kSC * math.Pow(float64(p.n)/16, kSE) / float64(int(1)<<m.Planes-1)
		if l.errs = p.softmaxErrors(l.errs, int32(column), float32(scale)); len(l.errs) > before {
			l.rows = append(l.rows, s.set.Bits()...)
			l.bounds = append(l.bounds, [2]int{len(l.rows), len(l.errs)})
		}
	}
}

// draw returns a short folded text in a label's language, in dst's storage.
func (r *refiner) draw(s *scratch, dst []rune, column int, random *rand.Rand) []rune {
	dst = append(dst[:0], ' ')
	words := 1
	if x := random.Float64(); x > kOne+kTwo {
		words = 3 + random.IntN(8)
	} else if x > kOne {
		words = 2
	}
	list, sums := &r.classes[r.table.labels[column]].words, r.cumulative[column]
	if len(sums) > 0 && words <= 2 && random.Float64() < kList {
		for range words {
			i, _ := slices.BinarySearch(sums, random.Float32()*sums[len(sums)-1])
			w, _ := r.model.next(s, list.word(list.entries[i]))
			dst = append(dst, w.only(s, r.table.scripts).chars[1:]...)
		}
	} else if lines := r.lines[column]; len(lines) > 0 {
		w, _ := r.model.next(s, lines[random.IntN(len(lines))].text)
		dst = w.only(s, r.table.scripts).appendCrop(dst, random, words)
	}
	if random.Float64() < kAcc {
		for i, c := range dst {
			dst[i] = fold.Unaccented(c)
		}
	}
	return dst
}

// apply moves the counters of a lesson's rows from first up to end.
func (r *refiner) apply(l *lesson, first, end uint32, rate float32) {
	var from [2]int
	planes := r.model.Planes
	lo, hi := int32(-kClip*fullLack), int32((1+kClip)*fullLack)
	for _, to := range l.bounds {
		errs := l.errs[from[1]:to[1]]
		miss := errs[len(errs)-1].err
		for _, row := range l.rows[from[0]:to[0]] {
			if row < first || row >= end {
				continue
			}
			// Rows that have often been moved take smaller steps.
			r.moves[row] += miss * miss
			step := rate / float32(math.Sqrt(float64(r.moves[row])+kAda))
			for _, e := range errs {
				counter := &r.lacks[e.column][row]
				old := *counter
				*counter = int16(min(max(int32(old)-int32(step*e.err), lo), hi))
				if now := level(*counter, int(row), planes); now != level(old, int(row), planes) {
					r.table.sparse.SetLack(int(e.column), int(row), now)
				}
			}
		}
		from = to
	}
}
