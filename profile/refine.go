package profile

import (
	"math"
	"math/rand/v2"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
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
	columns  []int32   // to draw from; a label is here more often if it weighs more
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
)

func newRefiner(j *job, t *table, lacks [][]int16) *refiner {
	r := &refiner{job: j, table: t, counters: make([]int16, t.dim()*len(lacks)), moves: make([]float32, t.dim())}
	for row := range t.dim() {
		for column := range lacks {
			r.counters[row*len(lacks)+column] = lacks[column][row]
		}
	}
	for column, label := range t.labels {
		lines, _ := j.split(label)
		r.lines = append(r.lines, lines)
		for range int(min(max(8*math.Pow(j.classWeight(label), knob("CWP", 0)), 1), 64)) {
			r.columns = append(r.columns, int32(column))
		}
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
		rate := float32(knob("LR", 0.3)) * fullLack * (1 - float32(i)/float32(steps*batchesInStep))
		// Each goroutine moves its own rows, in the same order however many there are.
		r.parallel(r.threads, func(s *scratch, k int) {
			first, end := int64(r.table.dim())*int64(k)/int64(r.threads), int64(r.table.dim())*int64(k+1)/int64(r.threads)
			for l := range batch {
				r.apply(s, &batch[l], uint32(first), uint32(end), rate)
			}
		})
		if (i+1)%batchesInStep == 0 {
			r.advance(1)
		}
	}
}

var (
	kSC, kSE, kList, kDrop, kAcc, kAda, kClip = knob("SC", 1.5), knob("SE", -0.5), knob("LIST", 0.6), knob("DROP", 0.15), knob("ACC", 0.05), knob("ADA", 10), knob("CLIP", 0.5)
	kOne, kTwo, kWD, kZipf                    = knob("ONE", 0.5), knob("TWO", 0.3), knob("WDROP", 0), knob("ZIPF", 1.5)
)

// draw picks a lesson's crops. Doing so apart from their study lets the cache
// misses overlap.
func (r *refiner) draw(s *scratch, crops []drawn, random *rand.Rand) {
	var words [lessonCrops]int
	for i := range crops {
		column := r.columns[random.IntN(len(r.columns))]
		crops[i] = drawn{column: column}
		n := 1
		if x := random.Float64(); x > kOne+kTwo {
			n = 3 + random.IntN(8)
		} else if x > kOne {
			n = 2
		}
		list := &r.classes[r.table.labels[column]].words
		if len(list.entries) > 0 && n <= 2 && random.Float64() < kList {
			for k := range n {
				// By Zipf's law, this draws a word by the square root of its frequency.
				x := math.Pow(random.Float64(), kZipf)
				crops[i].pieces[k] = list.word(list.entries[int(x*float64(len(list.entries)))])
			}
		} else if lines := r.lines[column]; len(lines) > 0 {
			crops[i].pieces[0], words[i] = lines[random.IntN(len(lines))].text, n
		}
	}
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
		scale := kSC * math.Pow(float64(p.n)/16, kSE) / float64(int(1)<<r.model.Planes-1)
		if l.errs = p.softmaxErrors(l.errs, c.column, float32(scale)); len(l.errs) > before {
			l.rows = append(l.rows, p.set.Bits()...)
			l.bounds = append(l.bounds, [2]int{len(l.rows), len(l.errs)})
		}
	}
}

// encode returns a crop's codes, sometimes as if typed without accents, and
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
	if random.Float64() < kAcc {
		for i, c := range l.chars {
			l.chars[i] = fold.Unaccented(c)
		}
	}
	codes, n, salt := r.model.codes(s, window{l.chars, scripts}), 0, random.Uint32()|1
	limit := uint32(kDrop * (1 << 32))
	for _, code := range codes {
		if codes[n] = code; code*salt >= limit {
			n++
		}
	}
	return codes[:n]
}

// apply moves the counters of a lesson's rows from first up to end.
func (r *refiner) apply(s *scratch, l *lesson, first, end uint32, rate float32) {
	var from [2]int
	planes, columns := r.model.Planes, len(r.table.labels)
	lo, hi := int32(-kClip*fullLack), int32((1+kClip)*fullLack)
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
			step := rate / float32(math.Sqrt(float64(r.moves[row])+kAda))
			counters := r.counters[int(row)*columns:][:columns]
			for _, e := range errs {
				old := counters[e.column]
				moved := int16(min(max(int32(old)-int32(step*e.err), lo), hi))
				counters[e.column] = moved
				if now := level(moved, int(row), planes); now != level(old, int(row), planes) {
					r.table.sparse.SetLack(int(e.column), int(row), now)
				}
			}
		}
		from, s.codes, s.touched = to, rows, touched
	}
}
