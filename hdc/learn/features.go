package learn

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/parallel"
)

// features are the rows that any example has, numbered without gaps, so that a
// machine's weights are few enough to stay in the cache.
type features struct {
	rows      []uint32 // by feature
	featureOf []uint32 // by row
	examples  []int32  // by feature: how many have it, of those that are not held out
	gains     []uint16 // by feature: its squared scale, in gainUnit
}

const (
	gainBits = 10
	gainUnit = 1 << gainBits

	// cachedFeatures is how many features of examples are kept, in 1.6 GB. The
	// examples past those are encoded afresh each time.
	cachedFeatures = 400e6
	// exampleSlice is how many examples a goroutine takes at a time.
	exampleSlice = 256
	// featureSlice is the same for features.
	featureSlice = 1024
)

const (
	// oddsSmoothing is a number of examples, spread over the labels, that each feature is taken to have.
	oddsSmoothing = 0.6
	// evenGain is the gain of a feature that leans to no label, beside the logarithm of its odds.
	evenGain = 1
)

// findFeatures encodes the examples, scales their features and gives each machine its weights.
func (l *marginLearner) findFeatures() {
	l.numberRows(l.encodeAll())
	l.eachExampleSlice(len(l.examples), func(_ *Scores, e *marginExample, _ int) {
		for i, row := range e.features {
			e.features[i] = l.featureOf[row]
		}
	})
	l.setGains(l.countByLabel())
	l.parallel(len(l.machines), func(_ *Scores, label int) { clear(l.machines[label].weights) })
	l.eachExampleSlice(len(l.examples), func(s *Scores, e *marginExample, _ int) {
		features, total := l.featuresOf(s, e), int64(0)
		for _, f := range features {
			total += int64(l.gains[f])
		}
		e.length = float32(math.Sqrt(float64(total) / gainUnit))
		e.constant = float32(isqrt(len(features))) / max(e.length, 1.0/gainUnit)
	})
}

func (l *marginLearner) eachExampleSlice(n int, work func(s *Scores, e *marginExample, i int)) {
	l.parallelRange(n, exampleSlice, func(s *Scores, start, end int) {
		for i := start; i < end; i++ {
			work(s, &l.examples[i], i)
		}
	})
}

// encode returns the set bits of each piece of an example, in s.
func (l *marginLearner) encode(s *Scores, e example) []uint32 {
	s.rows = s.rows[:0]
	l.classes[e.class].Encode(int(e.index), func(in Input) {
		s.set.Bundle(l.dim(), in.Codes)
		s.rows = append(s.rows, s.set.Bits()...)
	})
	return s.rows
}

func (l *marginLearner) featuresOf(s *Scores, e *marginExample) []uint32 {
	if e.features != nil {
		return e.features
	}
	rows := l.encode(s, e.example)
	for i, row := range rows {
		rows[i] = l.featureOf[row]
	}
	return rows
}

// encodeAll keeps the examples' rows, as far as there is room. It returns counts
// that add up, for each row, to twice the examples that have it and are not held
// out. A count is odd if a held-out example has the row.
func (l *marginLearner) encodeAll() (counts [][]int32) {
	const mostWorkers = 8 // as each has a count for every row
	workers := min(len(l.scores), mostWorkers)
	counts = make([][]int32, workers)
	var cached atomic.Int64
	parallel.For(workers, (len(l.examples)+exampleSlice-1)/exampleSlice, func(worker, slice int) {
		if counts[worker] == nil {
			counts[worker] = make([]int32, l.dim())
			prefault(counts[worker])
		}
		own, keep := counts[worker], cached.Load() < cachedFeatures
		for i := slice * exampleSlice; i < min((slice+1)*exampleSlice, len(l.examples)); i++ {
			rows := l.encode(&l.scores[worker], l.examples[i].example)
			for _, row := range rows {
				if i < l.kept {
					own[row] += 2
				} else {
					own[row] |= 1
				}
			}
			if keep {
				l.examples[i].features = slices.Clone(rows)
				cached.Add(int64(len(rows)))
			}
		}
	})
	return slices.DeleteFunc(counts, func(c []int32) bool { return c == nil })
}

// prefault writes to each page of new memory. One that is first read and then
// written faults twice, and the second time interrupts every core.
func prefault(fresh []int32) { clear(fresh) }

func (l *marginLearner) numberRows(counts [][]int32) {
	const block = 1 << 14 // rows
	if len(counts) == 0 {
		return
	}
	total := counts[0]
	firsts := make([]int, (len(total)+block-1)/block+1) // by block: its first feature
	l.parallelRange(len(total), block, func(_ *Scores, start, end int) {
		used := 0
		for _, own := range counts[1:] {
			for row := start; row < end; row++ {
				total[row] = (total[row] + own[row]&^1) | own[row]&1
			}
		}
		for _, count := range total[start:end] {
			used += int(min(count, 1))
		}
		firsts[start/block+1] = used
	})
	for i := range firsts[1:] {
		firsts[i+1] += firsts[i]
	}
	n := firsts[len(firsts)-1]
	l.features = features{rows: make([]uint32, n), featureOf: make([]uint32, len(total)), examples: make([]int32, n)}
	l.parallelRange(len(total), block, func(_ *Scores, start, end int) {
		f := firsts[start/block]
		for row := start; row < end; row++ {
			if total[row] != 0 {
				l.featureOf[row], l.rows[f], l.features.examples[f] = uint32(f), uint32(row), total[row]/2
				f++
			}
		}
	})
}

// countByLabel sets each machine's weights, which are not needed yet, to how many
// of its label's examples have each feature. It returns the labels' shares of all features.
func (l *marginLearner) countByLabel() (shares []float64) {
	own := make([][]int32, len(l.machines))
	for i, e := range l.examples[:l.kept] {
		for _, label := range e.labels {
			own[label] = append(own[label], int32(i))
		}
	}
	shares = make([]float64, len(l.machines))
	l.parallel(len(l.machines), func(s *Scores, label int) {
		counts, total := make([]int32, len(l.rows)), 1
		prefault(counts)
		for _, i := range own[label] {
			features := l.featuresOf(s, &l.examples[i])
			for _, f := range features {
				counts[f]++
			}
			total += len(features)
		}
		l.machines[label] = machine{weights: counts, own: len(own[label])}
		shares[label] = float64(total)
	})
	total := float64(len(shares))
	for _, n := range l.features.examples {
		total += float64(n)
	}
	for label := range shares {
		shares[label] /= total
	}
	return shares
}

// setGains scales each feature by its rarity, and by how far it leans to one label.
func (l *marginLearner) setGains(shares []float64) {
	selected := selectRows(l.Select, len(l.rows), shares, func(f, label int) float64 { return float64(l.machines[label].weights[f]) })
	l.gains = make([]uint16, len(l.rows))
	power := l.rarityPower()
	l.parallelRange(len(l.rows), featureSlice, func(_ *Scores, start, end int) {
		// The odds of the label that each feature favours, against its odds at large.
		odds := slices.Repeat([]float64{1}, end-start)
		for label, share := range shares {
			for i, count := range l.machines[label].weights[start:end] {
				if count > 0 && share < 1 {
					own, others := float64(count), float64(l.features.examples[start+i]-count)
					odds[i] = max(odds[i], (own/share+oddsSmoothing)/(others/(1-share)+oddsSmoothing))
				}
			}
		}
		for f := start; f < end; f++ {
			gain := evenGain + math.Log(odds[f-start])
			if !l.NoIDF {
				gain *= math.Pow(1-l.commonness(f), power)
			}
			if selected == nil || selected[f] {
				l.gains[f] = uint16(min(float64(gain*gainUnit)+1, math.MaxUint16))
			}
		}
	})
}

// commonness runs from 0, for a feature that no example has, to nearly 1.
func (l *marginLearner) commonness(f int) float64 {
	return math.Log(1+float64(l.features.examples[f])) / (1 + math.Log(1+float64(l.kept)))
}

// rarityPower returns the power of the inverse document frequency that a gain has.
// Plain TF-IDF is 2. Cross-validation favours less for short examples, in which
// even common features tell, and more for long ones, which have them all.
func (l *marginLearner) rarityPower() float64 {
	const usualPower, usualSize, perDoubling = 1.8, 250, 0.6
	var total float64
	for _, n := range l.features.examples {
		total += float64(n)
	}
	doublings := math.Log2(max(total, 1) / float64(max(l.kept, 1)) / usualSize)
	return min(max(usualPower+float64(perDoubling*doublings), 1.4), 3)
}
