package profile

import (
	"math"
	"math/rand/v2"

	"github.com/hdlang/hdlang/hdc"
)

// A refiner improves counted profiles on short crops of their texts and on
// words from their lists, which is where naive Bayes errs. As for dense
// profiles, it classifies with the planes and moves the counters behind them by
// the softmax error, so it also learns its way round rounding and collisions.
type refiner struct {
	*job
	table    *table
	lines    [][]line  // by column
	counters []int16   // by row and then column, in units of fullLack
	moves    []float32 // by row: how much it has been moved
}

// A lesson is what a slice of a batch got wrong.
type lesson struct {
	crops  [lessonCrops]drawn
	chars  []rune
	rows   []uint32
	errs   []softmaxError
	bounds [][2]int // the ends of each crop's rows and errs
}

// A drawn crop is one piece of text, or two words from a list.
type drawn struct {
	column int32
	pieces [2]string
}

const (
	epochCrops  = 1 << 15 // for each label
	lessonCrops = 256
	lessons     = 8 // in a batch, against profiles that stand still meanwhile

	listShare       = 0.6 // of the shortest crops, which come from word lists
	droppedPercent  = 15  // of a crop's codes
	refineRate      = 0.3 // the first step, as a share of fullLack
	refineSharpness = 6   // the softmax's bits for a full lack, in a text of one bit
)

func newRefiner(j *job, t *table, lacks [][]int16, selected []bool) *refiner {
	r := &refiner{job: j, table: t, counters: make([]int16, t.dim()*len(lacks)), moves: make([]float32, t.dim())}
	for row := range t.dim() {
		if selected != nil && !selected[row] {
			r.moves[row] = math.MaxFloat32 // which makes its steps nil
		}
		for column := range lacks {
			r.counters[row*len(lacks)+column] = lacks[column][row]
		}
	}
	for _, label := range t.labels {
		r.lines = append(r.lines, j.lines(label, false))
	}
	return r
}

func (r *refiner) run() {
	steps := len(r.table.labels) * r.options.Epochs
	if len(r.table.labels) == 1 || r.coded {
		r.advance(steps)
		return
	}
	const batchesInStep = epochCrops / (lessons * lessonCrops)
	var batch [lessons]lesson
	for i := range steps * batchesInStep {
		r.parallel(lessons, func(s *scratch, k int) { r.study(s, &batch[k], r.random(i*lessons+k)) })
		rate := refineRate * fullLack * (1 - float32(i)/float32(steps*batchesInStep))
		// Each goroutine moves its own rows, in the same order however many there are.
		r.parallel(r.threads(), func(s *scratch, k int) {
			first, end := int64(r.table.dim())*int64(k)/int64(r.threads()), int64(r.table.dim())*int64(k+1)/int64(r.threads())
			for l := range batch {
				r.apply(s, &batch[l], uint32(first), uint32(end), rate)
			}
		})
		if (i+1)%batchesInStep == 0 {
			r.advance(1)
		}
	}
}

// draw picks a lesson's crops.
func (r *refiner) draw(s *scratch, crops []drawn, random *rand.Rand) {
	var words [lessonCrops]int
	for i := range crops {
		column := random.Int32N(int32(len(r.lines)))
		crops[i] = drawn{column: column}
		n := 1 // half are one word, and most of the rest are two
		if x := random.Float64(); x > 0.8 {
			n = 3 + random.IntN(8)
		} else if x > 0.5 {
			n = 2
		}
		list := &r.classes[r.table.labels[column]].words
		if len(list.entries) > 0 && n <= 2 && random.Float64() < listShare {
			for k := range n {
				crops[i].pieces[k] = list.draw(random)
			}
		} else if lines := r.lines[column]; len(lines) > 0 {
			crops[i].pieces[0], words[i] = lines[random.IntN(len(lines))].text, n
		}
	}
	// Reading them all first lets the cache misses overlap.
	for _, c := range crops {
		for _, piece := range c.pieces {
			if piece != "" {
				s.touched += int16(piece[0]) + int16(piece[len(piece)-1])
			}
		}
	}
	for i, n := range words {
		if n > 0 {
			crops[i].pieces[0] = crop(crops[i].pieces[0], n, random)
		}
	}
}

func (r *refiner) study(s *scratch, l *lesson, random *rand.Rand) {
	l.rows, l.errs, l.bounds = l.rows[:0], l.errs[:0], l.bounds[:0]
	r.draw(s, l.crops[:], random)
	for _, c := range l.crops {
		if s.measureCodes(r.table, r.encode(s, l, c, random)); len(s.parts) == 0 {
			continue
		}
		p, before := &s.parts[0], len(l.errs)
		scale := refineSharpness / math.Sqrt(float64(p.n)) / float64(int(1)<<r.model.Planes-1)
		if l.errs = p.softmaxErrors(l.errs, c.column, float32(scale)); len(l.errs) > before {
			l.rows = append(l.rows, p.set.Bits()...)
			l.bounds = append(l.bounds, [2]int{len(l.rows), len(l.errs)})
		}
	}
}

// encode returns a crop's codes, sometimes as if typed in haste, and
// with some left out. That stops a word's own bits from doing all the work, so
// that its n-grams learn what holds for words that were never seen.
func (r *refiner) encode(s *scratch, l *lesson, c drawn, random *rand.Rand) []hdc.Code {
	l.chars = append(l.chars[:0], ' ')
	var scripts uint32
	for _, piece := range c.pieces {
		if piece != "" {
			w, _ := r.model.next(s, piece)
			w = w.only(s, r.table.scripts)
			l.chars, scripts = append(l.chars, w.chars[1:]...), scripts|w.scripts
		}
	}
	l.chars = mistype(l.chars, random)
	codes, n, salt := r.model.codes(s, window{l.chars, scripts}), 0, random.Uint32()|1
	for _, code := range codes {
		if codes[n] = code; code*salt >= droppedPercent*(math.MaxUint32/100) {
			n++
		}
	}
	return codes[:n]
}

// apply moves the counters of a lesson's rows from first up to end.
func (r *refiner) apply(s *scratch, l *lesson, first, end uint32, rate float32) {
	var from [2]int
	planes, columns := r.model.Planes, len(r.table.labels)
	const lo, hi = -fullLack / 2, 3 * fullLack / 2 // so that a counter can soon come back
	for _, to := range l.bounds {
		errs, rows := l.errs[from[1]:to[1]], s.codes[:0]
		for _, row := range l.rows[from[0]:to[0]] {
			if row-first < end-first {
				rows = append(rows, row)
			}
		}
		// Reading them all first lets the cache misses overlap.
		touched := s.touched
		for _, e := range errs {
			for _, row := range rows {
				touched += r.counters[int(row)*columns+int(e.column)]
			}
		}
		miss := errs[len(errs)-1].err
		for _, row := range rows {
			// Rows that have often been moved take smaller steps.
			r.moves[row] += miss * miss
			step := rate / float32(math.Sqrt(float64(r.moves[row])+10))
			counters := r.counters[int(row)*columns:][:columns]
			for _, e := range errs {
				old := counters[e.column]
				moved := int16(min(max(int32(old)-int32(step*e.err), lo), hi))
				counters[e.column] = moved
				if now := level(moved, int(row), planes); now != level(old, int(row), planes) {
					r.table.sparse.SetWeight(int(e.column), int(row), now)
				}
			}
		}
		from, s.codes, s.touched = to, rows, touched
	}
}
