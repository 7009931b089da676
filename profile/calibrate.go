package profile

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A trial is a held-out line, or a crop of one, measured against its own table.
type trial struct {
	part
	truth int32 // its column, or -1 for gibberish
	whole bool
	times int64 // that its line was added
}

const (
	// maxTrials keeps calibration quick. It is plenty for eight parameters.
	maxTrials = 32000
	// maxDistances bounds their memory. With thousands of labels, only some have trials.
	maxDistances = 1 << 23
	// unknownShare is how much text is expected in languages that the model lacks.
	unknownShare = 0.03
)

// calibrate fits the model's confidence to the held-out lines, and returns how
// many those are and its accuracy on them.
//
// Counted and bundled profiles describe a language, so any crop of a line has
// the line's label. That is not so for offence, or whatever else margins learn.
func (j *job) calibrate(margin bool) (heldOut int, accuracy float64) {
	m := j.model
	byLabel, right, held := make([][]trial, len(j.classes)), make([]float64, len(j.classes)), make([]int, len(j.classes))
	j.parallel(len(j.classes), func(s *scratch, label int) {
		byLabel[label], right[label], held[label] = j.try(s, int32(label), !margin && !j.coded)
	})
	var lines float64
	for label, c := range j.classes {
		if heldOut += held[label]; held[label] > 0 {
			accuracy += right[label] * float64(c.lines)
			lines += float64(c.lines)
		}
	}
	trials := slices.Concat(byLabel...)
	weights := make([]float64, len(j.classes)) // so that the labels count as they do in the data
	for label, c := range j.classes {
		if weights[label] = 1; margin && held[label] > 0 {
			weights[label] = float64(c.lines) / lines * float64(heldOut) / float64(held[label])
		}
	}
	m.Scale = j.fitScale(trials, weights)
	if m.Open = !margin && !m.Dense && !j.coded && len(trials) >= 1000; m.Open {
		j.setUsual(byLabel)
		m.Far = farFit(trials)
		m.Known = j.fitKnown(trials)
	}
	return heldOut, accuracy / max(lines, 1)
}

// try measures a label's held-out lines, and returns the share it got right.
func (j *job) try(s *scratch, label int32, crops bool) (trials []trial, right float64, n int) {
	m, random := j.model, j.random(-1-int(label))
	t := &m.tables[slices.IndexFunc(m.tables, func(t table) bool { return slices.Contains(t.labels, label) })]
	column := int32(slices.Index(t.labels, label))
	quota := max(maxTrials/len(j.classes), 8)
	if every := 1 + quota*len(j.classes)*len(t.labels)/maxDistances; int(label)%every != 0 {
		quota = 0
	}
	record := func(truth int32, whole bool, times int64) {
		for _, p := range s.parts {
			if p.table == t && len(trials) < quota {
				distances := append(make([]int32, 0, len(t.biases)), p.distances...)
				trials = append(trials, trial{part{table: t, n: p.n, base: p.base, distances: distances}, truth, whole, times})
			}
		}
	}
	_, held := j.split(label)
	for i, l := range held {
		j.measureLine(s, l.text)
		if p := m.leader(s); p != nil && p.table == t && p.Best == column {
			right += float64(l.times)
		}
		n += int(l.times)
		if record(column, true, l.times); !crops || len(trials) == quota {
			continue
		}
		for _, words := range []int{1, 2, 3 + i%4} {
			text, truth := crop(l.text, words, random), column
			if words > 2 && i%5 == 0 {
				text, truth = garble(text, l.text, random), -1
			}
			m.measure(s, text)
			record(truth, false, 1)
		}
	}
	return trials, right / float64(max(n, 1)), n
}

func (j *job) measureLine(s *scratch, text string) {
	if !j.coded {
		j.model.measure(s, text)
		return
	}
	j.eachCodes(s, nil, text, anyScript, func(codes []hdc.Code) { s.measureCodes(&j.model.tables[0], codes) })
}

// garble draws each letter afresh from those of source, common or rare alike.
func garble(text, source string, random *rand.Rand) string {
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(source + text)))))
	letters = slices.DeleteFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) || len(letters) == 0 {
			return r
		}
		return letters[random.IntN(len(letters))]
	}, text)
}

// fitScale finds the softmax's scale, and its power of the text's length, that
// make the true labels likeliest.
func (j *job) fitScale(trials []trial, weights []float64) [2]float32 {
	// A contest is a trial reduced to its truth and nearest rivals.
	type contest struct {
		length, weight float32
		truth          float32   // its gap from the nearest
		gaps           []float32 // of the nearest few
	}
	var contests []contest
	var meanLength, meanGap float64
	for i := range trials {
		if t := &trials[i]; t.truth >= 0 && len(t.table.labels) > 1 {
			t.rank(1)
			c := contest{length: simd.Log2(float32(t.n)), weight: float32(weights[t.table.labels[t.truth]] * float64(t.times)), truth: t.costs[t.truth] - t.Least}
			for _, cost := range slices.Sorted(slices.Values(t.costs))[:min(len(t.costs), 12)] {
				c.gaps = append(c.gaps, cost-t.Least)
			}
			contests = append(contests, c)
			meanLength += float64(c.length)
			meanGap += float64(c.gaps[1])
		}
	}
	// Dense distances grow noisier as texts shorten; sparse ones shrink.
	usualPower, n := -0.5, float64(len(contests))
	if j.model.Dense {
		usualPower = 0.25
	}
	if meanGap == 0 {
		return j.guessScale()
	}
	meanLength /= n
	// As in Platt scaling, a few right answers are no proof of certainty.
	doubt := 1 / (n + 2)
	start := -math.Log2(meanGap / n)
	x := []float64{start, usualPower}
	minimise(x, func() float64 {
		loss := (x[0]-start)*(x[0]-start)/8 + 4*(x[1]-usualPower)*(x[1]-usualPower)
		for _, c := range contests {
			scale := simd.Exp2(float32(x[0] + x[1]*(float64(c.length)-meanLength)))
			var mass float32
			for _, gap := range c.gaps {
				mass += simd.Exp2(-gap * scale)
			}
			// A cap on the surprise keeps mislabelled lines from deciding the fit.
			surprise := (1-doubt)*float64(min(c.truth*scale, 12)) + doubt*float64(c.gaps[1]*scale)
			loss += float64(c.weight) * (surprise + math.Log2(float64(mass)))
		}
		return loss
	})
	power := min(max(x[1], -1), 1)
	return [2]float32{float32(min(max(x[0]-power*meanLength, -40), 40)), float32(power)}
}

// guessScale is for a model with too few lines to hold any out. It is cautious:
// a lead of a tenth of the greatest possible distance is worth a few bits.
func (j *job) guessScale() [2]float32 {
	if j.model.Dense {
		return [2]float32{float32(-math.Log2(float64(j.model.DenseDim)) / 2), 0}
	}
	return [2]float32{2 - float32(j.model.Planes), -0.5}
}

// setUsual records each table's distance for a bit of its own labels' lines.
// A figure for each label would mislead: one whose lines are all of a kind fits
// them far better than it will fit others.
func (j *job) setUsual(byLabel [][]trial) {
	for i := range j.model.tables {
		t := &j.model.tables[i]
		var sum, labels float64
		for column, label := range t.labels {
			var distance, n float64
			for _, p := range byLabel[label] {
				if p.whole {
					distance, n = distance+float64(p.distance(column)), n+float64(p.n)
				}
			}
			if n > 0 {
				sum, labels = sum+distance/n, labels+1
			}
		}
		t.usual = float32(sum / max(labels, 1))
	}
}

// farFit returns the fit that only one trial in 3,000 is beyond.
func farFit(trials []trial) float32 {
	fits := []float32{0}
	for i := range trials {
		if t := &trials[i]; t.truth >= 0 {
			t.rank(1)
			fits = append(fits, t.fit())
		}
	}
	slices.Sort(fits)
	return fits[len(fits)-1-len(fits)/3000]
}

// fitKnown fits the probability that a text has any label. A text in a language
// that the model lacks is played by a trial whose own label is masked.
func (j *job) fitKnown(trials []trial) [6]float32 {
	type outcome struct {
		signs  signs
		share  float32
		right  bool
		weight float64
	}
	var outcomes []outcome
	add := func(t *trial, right bool, weight float64) {
		outcomes = append(outcomes, outcome{t.signs(j.model.Planes), t.Share(t.Least), right, weight})
	}
	for i := range trials {
		t := &trials[i]
		scale := j.model.scale(t.n)
		t.rank(scale)
		if t.truth < 0 {
			add(t, false, 0.2)
			continue
		}
		add(t, t.Best == t.truth, 1)
		if i%3 == 0 && len(t.table.labels) > 1 {
			t.distances[t.truth] = 1 << 30
			t.rank(scale)
			add(t, false, 3*unknownShare)
		}
	}
	var weights [6]float32
	x := []float64{5, 0, -1, 0, 0, 0}
	minimise(x, func() float64 {
		var loss float64
		for i := range x {
			weights[i] = float32(x[i])
			loss += x[i] * x[i] / 8
		}
		for i := range outcomes {
			o := &outcomes[i]
			p := o.share * o.signs.logistic(&weights)
			if !o.right {
				p = 1 - p
			}
			loss -= o.weight * math.Log2(float64(max(p, 0))+1e-4)
		}
		return loss
	})
	for i := range x {
		weights[i] = float32(x[i])
	}
	return weights
}

// minimise moves x to a minimum of loss, which reads it, by compass search.
func minimise(x []float64, loss func() float64) {
	least := loss()
	for step, rounds := 1.0, 0; step > 1.0/64 && rounds < 60; rounds++ {
		moved := false
		for i := range x {
			for _, delta := range []float64{step, -step} {
				x[i] += delta
				if l := loss(); l < least {
					least, moved = l, true
					break
				}
				x[i] -= delta
			}
		}
		if !moved {
			step /= 2
		}
	}
}
