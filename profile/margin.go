package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// A marginLearner trains a linear support vector machine for each label against
// the rest, by dual coordinate descent on the squared hinge loss (Hsieh et al.
// 2008), and rounds the weights to planes. An example is its set of rows, each
// scaled by how much it tells, and divided by the length of the whole.
//
// Examples are encoded afresh on every pass: that is quicker than reading them
// back from memory would be. Weights are fixed-point, so that their sums do not
// depend on the order that a kernel gives the rows in.
type marginLearner struct {
	*job
	epochs   int
	problems []*problem
}

// A problem is the training of one table.
type problem struct {
	table    *table
	examples []marginExample // those that are held out come last
	kept     int
	gains    []uint16 // by row: its squared scale, in gainUnit
	groups   []labelGroup
	unit     float64
}

type marginExample struct {
	example
	length float32 // of its scaled vector
	root   float32 // what the offset is multiplied by
}

// A labelGroup is the labels whose weights for a row share a cache line, and
// that one goroutine trains.
type labelGroup struct {
	weights [][groupLabels]int32 // by row, with the row's scale multiplied in
	biases  [groupLabels]float32
	duals   [][groupLabels]float32 // by example
}

const (
	groupLabels = 8
	gainUnit    = 1 << 10
	weightUnit  = 1 << 22
	// marginBytes bounds the time that a pass takes.
	marginBytes = 128 << 20
)

func newMarginLearner(j *job) *marginLearner {
	l := &marginLearner{job: j, epochs: cmp.Or(j.options.Epochs, int(knob("EP", 4)))}
	for i := range j.model.tables {
		t := &j.model.tables[i]
		p := &problem{table: t, groups: make([]labelGroup, (len(t.labels)+groupLabels-1)/groupLabels)}
		var held []marginExample
		for column, label := range t.labels {
			kept, out := j.split(label)
			for _, line := range kept {
				p.examples = append(p.examples, marginExample{example: example{line, int32(column)}})
			}
			for _, line := range out {
				held = append(held, marginExample{example: example{line, int32(column)}})
			}
		}
		p.kept, p.examples = len(p.examples), append(p.examples, held...)
		l.problems = append(l.problems, p)
		j.total += (l.epochs + finishingEpochs) * len(p.groups)
	}
	return l
}

var finishingEpochs = int(knob("FEP", 2))

func (l *marginLearner) learn() {
	for _, p := range l.problems {
		l.weigh(p, p.examples[:p.kept])
		l.solve(p, p.kept, 0, l.epochs)
	}
}

func (l *marginLearner) finish() {
	for _, p := range l.problems {
		if knob("FULL", 0) > 0 {
			l.weigh(p, p.examples)
			l.solve(p, len(p.examples), 0, l.epochs)
			continue
		}
		l.solve(p, len(p.examples), l.epochs, l.epochs+finishingEpochs)
	}
}

// rows returns the set bits of each window of a line, in dst's storage.
func (l *marginLearner) rows(s *scratch, dst []uint32, t *table, text string) []uint32 {
	dst = dst[:0]
	l.eachCodes(s, &l.model.encoder, text, t.scripts, func(codes []hdc.Code) {
		s.set.Bundle(t.dim(), codes)
		dst = append(dst, s.set.Bits()...)
	})
	return dst
}

// weigh scales each row by its rarity and by how far it leans to one label.
func (l *marginLearner) weigh(p *problem, examples []marginExample) {
	s := borrow()
	defer s.release()
	dim := p.table.dim()
	for g := range p.groups {
		p.groups[g] = labelGroup{weights: make([][groupLabels]int32, dim), duals: make([][groupLabels]float32, len(p.examples))}
	}
	// The weights are not needed yet, so they hold the counts meanwhile.
	count := func(row, column int) float64 {
		return float64(p.groups[column/groupLabels].weights[row][column%groupLabels])
	}
	shares := make([]float64, len(p.table.labels))
	var rows []uint32
	var total float64
	for _, e := range examples {
		rows = l.rows(s, rows, p.table, e.text)
		counts := p.groups[e.column/groupLabels].weights
		for _, row := range rows {
			counts[row][e.column%groupLabels]++
		}
		shares[e.column] += float64(len(rows))
		total += float64(len(rows))
	}
	for column := range shares {
		shares[column] = (shares[column] + 1) / (total + float64(len(shares)))
	}
	selected := selectRows(l.options.Select, dim, shares, count)
	p.gains = make([]uint16, dim)
	kI, kL, kS, kP := knob("IDF", 1), knob("LEAN", 1), knob("LS", 3), knob("LP", 0.5)
	gain := func(lines, lean float64) uint16 {
		idf := 1.0
		if !l.options.NoIDF {
			idf = math.Pow((1+math.Log((1+float64(len(examples)))/(1+lines)))/(1+math.Log(1+float64(len(examples)))), kI)
		}
		scale := idf * math.Pow(kP+lean, kL)
		return uint16(min(scale*scale*gainUnit+1, math.MaxUint16))
	}
	unseen := gain(0, 0)
	for row := range dim {
		var lines, lean float64
		for column := range shares {
			lines += count(row, column)
		}
		if selected != nil && !selected[row] {
			continue
		}
		if lines == 0 {
			p.gains[row] = unseen
			continue
		}
		for column, share := range shares {
			n := count(row, column)
			lean = max(lean, (n+kS*share)/(lines-n+kS*(1-share))*(1-share)/share)
		}
		p.gains[row] = gain(lines, math.Log(max(lean, 1)))
	}
	l.stressWords(s, p)
	for g := range p.groups {
		clear(p.groups[g].weights)
	}
	const slice = 256
	l.parallel((len(p.examples)+slice-1)/slice, func(s *scratch, k int) {
		var rows []uint32
		for i := k * slice; i < min((k+1)*slice, len(p.examples)); i++ {
			e, sum := &p.examples[i], int64(0)
			rows = l.rows(s, rows, p.table, e.text)
			for _, row := range rows {
				sum += int64(p.gains[row])
			}
			e.length, e.root = float32(math.Sqrt(float64(sum)/gainUnit)), float32(isqrt(len(rows)))
		}
	})
}

// costs returns, by column, what an error on one of the label's lines costs.
// Rare labels count for somewhat more, and a sample stands for all of its label.
func (l *marginLearner) costs(p *problem) []float32 {
	var lines, sampled float64
	kept := make([]float64, len(p.table.labels))
	for _, e := range p.examples {
		kept[e.column] += float64(e.times)
		sampled += float64(e.times)
	}
	for _, label := range p.table.labels {
		lines += float64(l.classes[label].lines)
	}
	costs := make([]float32, len(kept))
	for column, label := range p.table.labels {
		share := float64(l.classes[label].lines) / lines
		balance := math.Pow(1/(share*float64(len(kept))), knob("BAL", 0.4))
		costs[column] = float32(knob("C", 0.5) * balance * l.classWeight(label) * share * sampled / max(kept[column], 1))
	}
	return costs
}

// solve makes passes over the first n examples, and rounds the result.
func (l *marginLearner) solve(p *problem, n, firstEpoch, endEpoch int) {
	costs := l.costs(p)
	l.parallel(len(p.groups), func(s *scratch, g int) {
		var rows []uint32
		for epoch := firstEpoch; epoch < endEpoch; epoch++ {
			for _, i := range l.random(epoch).Perm(n) {
				if e := &p.examples[i]; e.length > 0 {
					rows = l.rows(s, rows, p.table, e.text)
					p.step(g, i, rows, costs[e.column]*float32(e.times))
				}
			}
			l.advance(1)
		}
	})
	p.quantise(l.model.Planes)
}

var kBias = float32(knob("BIAS", 0.1))

// step makes example i's margins right, for the labels of group g.
func (p *problem) step(g, i int, rows []uint32, cost float32) {
	group, e := &p.groups[g], &p.examples[i]
	var sums [groupLabels]int64
	for _, row := range rows {
		w := &group.weights[row]
		sums[0], sums[1], sums[2], sums[3] = sums[0]+int64(w[0]), sums[1]+int64(w[1]), sums[2]+int64(w[2]), sums[3]+int64(w[3])
		sums[4], sums[5], sums[6], sums[7] = sums[4]+int64(w[4]), sums[5]+int64(w[5]), sums[6]+int64(w[6]), sums[7]+int64(w[7])
	}
	constant, slack := e.root/e.length, 0.5/cost
	for k := range min(groupLabels, len(p.table.labels)-g*groupLabels) {
		sign := float32(-1)
		if int(e.column) == g*groupLabels+k {
			sign = 1
		}
		dual := &group.duals[i][k]
		score := float32(sums[k])/weightUnit/e.length + group.biases[k]*constant
		change := max((1-sign*score-slack**dual)/(1+kBias*constant*constant+slack), -*dual)
		if math.Abs(float64(change)) < 0.005 {
			continue
		}
		*dual += change
		group.biases[k] += sign * change * kBias * constant
		step := int64(sign * change / e.length * weightUnit)
		for _, row := range rows {
			group.weights[row][k] += int32((step*int64(p.gains[row]) + gainUnit/2) >> 10)
		}
	}
}

// quantise sets each lack to how far the label's weight is below the row's highest.
func (p *problem) quantise(planes uint8) {
	t := p.table
	weights := make([]int32, len(p.groups)*groupLabels)
	spread := func(row int) (highest, lowest int32) {
		for g := range p.groups {
			copy(weights[g*groupLabels:], p.groups[g].weights[row][:])
		}
		return slices.Max(weights[:len(t.labels)]), slices.Min(weights[:len(t.labels)])
	}
	// With few planes it pays to clip the widest rows, for finer steps in the rest.
	var widest, squares, used float64
	for row := range t.dim() {
		if highest, lowest := spread(row); highest > lowest {
			width := float64(highest) - float64(lowest)
			widest, squares, used = max(widest, width), squares+width*width, used+1
		}
	}
	top := float64(int(1)<<planes - 1)
	full := max(min(widest, math.Sqrt(squares/max(used, 1))*math.Pow(top, 0.5)*knob("Q", 2)), 1)
	for row := range t.dim() {
		highest, lowest := spread(row)
		if highest == lowest && t.sparse.Lack(0, row) == 0 && p.gains[row] == 0 {
			continue
		}
		for column, w := range weights[:len(t.labels)] {
			t.sparse.SetLack(column, row, level(int16(min((float64(highest)-float64(w))/full, 1)*fullLack), row, planes))
		}
	}
	for column := range t.labels {
		t.offsets[column] = float32(-float64(p.groups[column/groupLabels].biases[column%groupLabels]) * weightUnit / full * top)
	}
	p.unit = full / top
}

// stressWords raises the scale of the rows of whole words and pairs, which a
// word's many n-grams would otherwise drown.
func (l *marginLearner) stressWords(s *scratch, p *problem) {
	if l.coded || l.model.Words == NoWords {
		return
	}
	words := l.model.settings
	words.Orders = 0
	if knob("PAIRS", 1) == 0 {
		words.Words = SingleWords
	}
	e, stressed := newEncoder(words), make([]bool, len(p.gains))
	for _, example := range p.examples {
		l.eachCodes(s, &e, example.text, p.table.scripts, func(codes []hdc.Code) {
			for _, code := range codes {
				stressed[hdc.SparseBit(code, len(stressed))] = true
			}
		})
	}
	for row, gain := range p.gains {
		if stressed[row] {
			p.gains[row] = uint16(min(float64(gain)*knob("WG", 1), math.MaxUint16))
		}
	}
}
