package report

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/profile"
)

// byKinship returns the labels with like profiles side by side, and those that
// the model lacks last.
func byKinship(m *profile.Model, labels []string) []string {
	var known, unknown []string
	var rows []int
	all := m.Labels()
	for _, label := range labels {
		if meanings, err := m.Resolve(label); err == nil {
			known, rows = append(known, label), append(rows, slices.Index(all, meanings[0]))
		} else {
			unknown = append(unknown, label)
		}
	}
	similarities := m.ProfileSimilarities()
	// A profile from much text is somewhat like every other, and one from little is
	// not. What counts is likeness beyond each one's usual.
	usual := make([]float32, len(rows))
	for a, row := range rows {
		var sum, n float32
		for other, s := range similarities[row] {
			if other != row && !math.IsNaN(float64(s)) {
				sum, n = sum+s, n+1
			}
		}
		usual[a] = sum / max(n, 1)
	}
	var ordered []string
	for _, i := range seriate(len(known), func(a, b int) float32 {
		if s := similarities[rows[a]][rows[b]]; !math.IsNaN(float64(s)) {
			return s - usual[a] - usual[b]
		}
		return -4 // below any of those
	}) {
		ordered = append(ordered, known[i])
	}
	return append(ordered, unknown...)
}

// seriate orders n items so that like ones stand together. The next is the one
// most like those that are placed, of which the latest count most.
func seriate(n int, similarity func(a, b int) float32) []int {
	const memory = 0.7 // how much of a placed item's pull outlasts each step
	order, pull := make([]int, n), make([]float32, n)
	for i := range order {
		order[i] = i
	}
	for placed := 1; placed < n; placed++ {
		rest, next := order[placed:], 0
		for i, item := range rest {
			pull[item] = memory*pull[item] + similarity(order[placed-1], item)
			if pull[item] > pull[rest[next]] {
				next = i
			}
		}
		rest[0], rest[next] = rest[next], rest[0]
	}
	return order
}
