package profile

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Result is a label for a text.
type Result struct {
	Label string `json:"label"`
	// Distance is the Hamming distance from the text to the label's profile. For a
	// sparse model it is masked, and covers the text that is in the label's scripts.
	Distance int `json:"distance"`
	// Confidence is the probability that the label is right.
	Confidence float64 `json:"confidence"`
}

// Classify returns the nearest label: the one with the least distance, once the
// model's offsets and priors are added. Of equals, the first in Labels wins. If text has
// nothing to encode, or is far from every profile, the label is Und and the
// confidence 0. Any bytes will do, and it does not allocate.
func (m *Model) Classify(text string) Result {
	s := borrow()
	m.measure(s, text)
	result := m.answer(s, m.leader(s))
	s.release()
	return result
}

// ClassifyBytes is Classify for a slice, which it neither copies nor keeps.
func (m *Model) ClassifyBytes(text []byte) Result {
	return m.Classify(unsafe.String(unsafe.SliceData(text), len(text)))
}

// leader ranks and returns the part that the answer comes from, if there is one.
func (m *Model) leader(s *scratch) *part {
	var best *part
	for i := range s.parts {
		if p := &s.parts[i]; len(p.table.columns) > 0 && (best == nil || p.evidence > best.evidence) {
			best = p
		}
	}
	if best == nil || best.evidence < s.unknown {
		return nil
	}
	best.rank(m.scale(best.n))
	return best
}

// trust returns the probability that the leader's table has the right label, or
// 0 if the answer is Und.
func (m *Model) trust(s *scratch, leader *part) float32 {
	if leader == nil {
		return 0
	}
	known := m.known(leader)
	if known < undBelow && leader.fit() > m.Far || known < mashBelow && isMash(s.first.chars) {
		return 0
	}
	return known * s.tableShare(leader)
}

func (m *Model) answer(s *scratch, leader *part) Result {
	if weight := m.trust(s, leader); weight > 0 {
		return m.result(leader, m.nearestCandidate(leader), weight)
	}
	return Result{Label: Und}
}

func (m *Model) isCandidate(label int32) bool {
	return m.candidates == nil || m.candidates.Test(uint(label))
}

func (m *Model) nearestCandidate(p *part) int {
	if m.isCandidate(p.table.labels[p.Best]) {
		return int(p.Best)
	}
	best := p.table.columns[0]
	for _, column := range p.table.columns {
		if p.costs[column] < p.costs[best] {
			best = column
		}
	}
	return int(best)
}

// rankedColumns returns up to k of a ranked part's candidate columns, nearest
// first, in s. Running the kernel again without the last one is quicker than any
// scalar selection.
func (m *Model) rankedColumns(s *scratch, p *part, k int) []int {
	t, inf := p.table, float32(math.Inf(1))
	n := len(t.biases)
	s.floats = slices.Grow(s.floats[:0], 2*n)[:2*n]
	biases, costs := s.floats[:n], s.floats[n:]
	if copy(biases, t.biases); len(t.columns) < len(t.labels) {
		fill(biases, inf)
		for _, column := range t.columns {
			biases[column] = t.biases[column]
		}
	}
	s.columns = append(s.columns[:0], m.nearestCandidate(p))
	var next simd.Standing
	for root, scale := float32(isqrt(p.n)), m.scale(p.n); len(s.columns) < min(k, len(t.columns)); {
		biases[s.columns[len(s.columns)-1]] = inf
		simd.Nearest(&next, costs, p.distances, t.offsets, biases, root, scale)
		s.columns = append(s.columns, int(next.Best))
	}
	return s.columns
}

func fill(dst []float32, x float32) {
	dst[0] = x
	for filled := 1; filled < len(dst); {
		filled += copy(dst[filled:], dst[:filled])
	}
}

func (m *Model) result(p *part, column int, weight float32) Result {
	return Result{m.labels[p.table.labels[column]], p.distance(column), float64(min(weight*p.Share(p.costs[column]), 1))}
}

// Rank appends the k nearest labels to dst. The first is what Classify gives,
// and if that is for want of an answer it is the only one. Labels in none of the
// text's scripts are left out. It allocates only if dst lacks room.
func (m *Model) Rank(dst []Result, text string, k int) []Result {
	if k < 1 {
		return dst
	}
	s := borrow()
	defer s.release()
	m.measure(s, text)
	leader := m.leader(s)
	weight := m.trust(s, leader)
	if weight == 0 {
		return append(dst, Result{Label: Und})
	}
	ranked := m.appendRanked(s.ranked[:0], s, leader, weight, k)
	if len(s.parts) > 1 {
		for i := range s.parts {
			if p := &s.parts[i]; p != leader && len(p.table.columns) > 0 {
				ranked = m.appendRanked(ranked, s, p, m.judge(s, p), k)
			}
		}
		slices.SortStableFunc(ranked[1:], func(a, b Result) int { return cmp.Compare(b.Confidence, a.Confidence) })
	}
	s.ranked = ranked
	return append(dst, ranked[:min(k, len(ranked))]...)
}

func (m *Model) appendRanked(dst []Result, s *scratch, p *part, weight float32, k int) []Result {
	for _, column := range m.rankedColumns(s, p, k) {
		dst = append(dst, m.result(p, column, weight))
	}
	return dst
}

// Probability returns how likely text is to have the given label, nearest or
// not. It takes the names that Resolve does.
func (m *Model) Probability(text, label string) (float64, error) {
	wanted, n := m.lookUp(label)
	if n == 0 {
		return 0, m.errUnknown(label)
	}
	s := borrow()
	defer s.release()
	m.measure(s, text)
	var sum float64
	for i := range s.parts {
		p := &s.parts[i]
		for _, label := range wanted[:n] {
			if column, ok := slices.BinarySearch(p.table.labels, label); ok {
				sum += m.result(p, column, m.judge(s, p)).Confidence
			}
		}
	}
	return min(sum, 1), nil
}

// Costs sets dst[i] to how many bits less likely Labels()[i] is for text than the
// nearest label, or to +Inf if it is no candidate or in none of the text's
// scripts. It reports whether any cost is finite. Costs are for adding to other
// evidence, so they leave out the priors from class weights, and one can be a
// little under 0. dst must have an element for each label.
func (m *Model) Costs(dst []float32, text string) bool {
	s := borrow()
	defer s.release()
	m.measure(s, text)
	return m.costs(dst, s)
}

// CodeCosts is Costs for a model that learned from Trainer.AddCodes. It panics
// if the model is dense.
func (m *Model) CodeCosts(dst []float32, codes []hdc.Code) bool {
	s := borrow()
	defer s.release()
	s.measureCodes(&m.tables[0], codes)
	return m.costs(dst, s)
}

func (m *Model) costs(dst []float32, s *scratch) (found bool) {
	dst = dst[:len(m.labels)]
	fill(dst, float32(math.Inf(1)))
	for i := range s.parts {
		p := &s.parts[i]
		p.rank(m.scale(p.n))
		base := p.Least - p.table.priors[p.Best] + simd.Log2(s.tableShare(p))
		for _, column := range p.table.columns {
			dst[p.table.labels[column]], found = p.costs[column]-p.table.priors[column]-base, true
		}
	}
	return found
}
