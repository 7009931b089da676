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

// seriate orders n items as the leaves of their average-linkage tree. It follows
// a chain of nearest neighbours until two clusters are each other's, which takes
// n² steps in all.
func seriate(n int, similarity func(a, b int) float32) []int {
	clusters, between := make([][]int, n), make([][]float32, n)
	for a := range n {
		clusters[a], between[a] = []int{a}, make([]float32, n)
		for b := range n {
			between[a][b] = similarity(a, b)
		}
	}
	var chain []int
	for left := n; left > 1; {
		if len(chain) == 0 {
			chain = append(chain, 0) // a merger keeps the lower index, so this one lasts
		}
		a, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		b := previous // which wins a tie, so that the chain ends
		for c := range n {
			if c != a && clusters[c] != nil && (b < 0 || between[a][c] > between[a][b]) {
				b = c
			}
		}
		if b != previous {
			chain = append(chain, b)
			continue
		}
		a, b = min(a, b), max(a, b)
		share := float32(len(clusters[b])) / float32(len(clusters[a])+len(clusters[b]))
		for c := range n {
			between[a][c] += share * (between[b][c] - between[a][c])
			between[c][a] = between[a][c]
		}
		clusters[a], clusters[b] = join(clusters[a], clusters[b], similarity), nil
		chain, left = chain[:len(chain)-2], left-1
	}
	if n == 0 {
		return nil
	}
	return clusters[0]
}

// join puts the larger run first, and turns each so that their most alike ends meet.
func join(a, b []int, similarity func(a, b int) float32) []int {
	if len(b) > len(a) {
		a, b = b, a
	}
	nearest := func(end int) float32 { return max(similarity(end, b[0]), similarity(end, b[len(b)-1])) }
	if nearest(a[0]) > nearest(a[len(a)-1]) {
		slices.Reverse(a)
	}
	if end := a[len(a)-1]; similarity(end, b[len(b)-1]) > similarity(end, b[0]) {
		slices.Reverse(b)
	}
	return append(a, b...)
}
