package learn

import (
	"cmp"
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
