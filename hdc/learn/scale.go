package learn

import (
	"cmp"
	"math"
	"slices"
)

// selectRows marks the k rows whose counts differ most, by chi-squared, from
// the labels' shares of the data. It returns nil if that would be all of them.
func selectRows(k, rows int, shares []float64, count func(row, label int) float64) []bool {
	if k == 0 || k >= rows {
		return nil
	}
	scores, order := make([]float64, rows), make([]int32, rows)
	for row := range rows {
		order[row] = int32(row)
		var total float64
		for label := range shares {
			total += count(row, label)
		}
		for label, share := range shares {
			if expected := total * share; expected > 0 {
				gap := count(row, label) - expected
				scores[row] += gap * gap / expected
			}
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	selected := make([]bool, rows)
	for _, row := range order[:k] {
		selected[row] = true
	}
	return selected
}

// scaleRows sets each row's gain by its rarity and by how far it leans to one label.
func (l *marginLearner) scaleRows() {
	shares := l.countRows()
	selected := selectRows(l.Select, l.dim(), shares, func(row, label int) float64 {
		return float64(l.groups[label/groupLabels].weights[row][label%groupLabels])
	})
	rarest := 1 + math.Log(1+float64(l.kept))
	gain := func(lines, odds float64) uint16 {
		gain := 0.5 + math.Log(odds)
		if !l.NoIDF {
			gain *= math.Pow(1-math.Log(1+lines)/rarest, 2.4)
		}
		return uint16(min(gain*gainUnit+1, math.MaxUint16))
	}
	l.gains = slices.Repeat([]uint16{gain(0, 1)}, l.dim())
	var counts []int32
	for row := range l.gains {
		if selected == nil && l.untouched(row) {
			continue
		}
		counts = l.weights(counts, row)
		var lines float64
		for _, n := range counts {
			lines += float64(n)
		}
		if selected != nil && !selected[row] {
			l.gains[row] = 0
		} else if lines > 0 {
			const smoothing = 0.6 // lines, spread over the labels
			odds := 1.0           // of the label that the row favours, against its odds at large
			for label, share := range shares {
				if n := float64(counts[label]); n > 0 && share < 1 {
					odds = max(odds, (n/share+smoothing)/((lines-n)/(1-share)+smoothing))
				}
			}
			l.gains[row] = gain(lines, odds)
		}
	}
	for g := range l.groups {
		clear(l.groups[g].weights)
	}
}

// countRows counts the lines of each label that have each row, and returns the
// labels' shares of the total. The weights are not needed yet, so they hold the counts.
func (l *marginLearner) countRows() []float64 {
	s := &l.scores[0]
	shares := slices.Repeat([]float64{1}, len(l.labels))
	total := float64(len(shares))
	var rows []uint32
	for _, e := range l.examples[:l.kept] {
		rows = l.rows(s, rows, e.example)
		counts := l.groups[e.label/groupLabels].weights
		for _, row := range rows {
			counts[row][e.label%groupLabels]++
		}
		shares[e.label] += float64(len(rows))
		total += float64(len(rows))
	}
	for label := range shares {
		shares[label] /= total
	}
	return shares
}

// measureExamples finds the length of each example's scaled vector.
func (l *marginLearner) measureExamples() {
	const slice = 256
	l.parallel((len(l.examples)+slice-1)/slice, func(s *Scores, k int) {
		var rows []uint32
		for i := k * slice; i < min((k+1)*slice, len(l.examples)); i++ {
			e, sum := &l.examples[i], int64(0)
			rows = l.rows(s, rows, e.example)
			for _, row := range rows {
				sum += int64(l.gains[row])
			}
			e.length, e.root = float32(math.Sqrt(float64(sum)/gainUnit)), float32(isqrt(len(rows)))
		}
	})
}
