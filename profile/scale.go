package profile

import (
	"cmp"
	"math"
	"slices"
)

// selectRows marks the k rows whose counts differ most, by chi-squared, from
// the labels' shares of the data. It returns nil if that would be all of them.
func selectRows(k, rows int, shares []float64, count func(row, column int) float64) []bool {
	if k == 0 || k >= rows {
		return nil
	}
	scores, order := make([]float64, rows), make([]int32, rows)
	for row := range rows {
		order[row] = int32(row)
		var total float64
		for column := range shares {
			total += count(row, column)
		}
		for column, share := range shares {
			if expected := total * share; expected > 0 {
				gap := count(row, column) - expected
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
func (l *marginLearner) scaleRows(p *problem) {
	shares := l.countRows(p)
	selected := selectRows(l.options.Select, p.table.dim(), shares, func(row, column int) float64 {
		return float64(p.groups[column/groupLabels].weights[row][column%groupLabels])
	})
	rarest := 1 + math.Log(1+float64(p.kept))
	gain := func(lines, odds float64) uint16 {
		gain := 0.5 + math.Log(odds)
		if !l.options.NoIDF {
			gain *= math.Pow(1-math.Log(1+lines)/rarest, 2.4)
		}
		return uint16(min(gain*gainUnit+1, math.MaxUint16))
	}
	p.gains = slices.Repeat([]uint16{gain(0, 1)}, p.table.dim())
	var counts []int32
	for row := range p.gains {
		if selected == nil && p.untouched(row) {
			continue
		}
		counts = p.weights(counts, row)
		var lines float64
		for _, n := range counts {
			lines += float64(n)
		}
		if selected != nil && !selected[row] {
			p.gains[row] = 0
		} else if lines > 0 {
			const smoothing = 0.6 // lines, spread over the labels
			odds := 1.0           // of the label that the row favours, against its odds at large
			for column, share := range shares {
				if n := float64(counts[column]); n > 0 && share < 1 {
					odds = max(odds, (n/share+smoothing)/((lines-n)/(1-share)+smoothing))
				}
			}
			p.gains[row] = gain(lines, odds)
		}
	}
	for g := range p.groups {
		clear(p.groups[g].weights)
	}
}

// countRows counts the lines of each label that have each row, and returns the
// labels' shares of the total. The weights are not needed yet, so they hold the counts.
func (l *marginLearner) countRows(p *problem) []float64 {
	s := borrow()
	defer s.release()
	shares := slices.Repeat([]float64{1}, len(p.table.labels))
	total := float64(len(shares))
	var rows []uint32
	for _, e := range p.examples[:p.kept] {
		rows = l.rows(s, rows, p.table, e.text)
		counts := p.groups[e.column/groupLabels].weights
		for _, row := range rows {
			counts[row][e.column%groupLabels]++
		}
		shares[e.column] += float64(len(rows))
		total += float64(len(rows))
	}
	for column := range shares {
		shares[column] /= total
	}
	return shares
}

// measureExamples finds the length of each example's scaled vector.
func (l *marginLearner) measureExamples(p *problem) {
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
