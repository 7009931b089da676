package profile

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A label's confidence is what its table's classifier gives, times the
// probability that the text belongs to that table, by the evidence of the scripts.

func (b *bundles) classify(text string) Result {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	return s.answer()
}

func (b *bundles) classifySet(dst []Result, text string) []Result {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	if p := s.leader(); p != nil {
		for _, column := range p.Chosen() {
			dst = append(dst, s.result(p, column))
		}
	}
	return dst
}

func (s *scratch) answer() Result {
	if p := s.leader(); p != nil {
		return s.result(p, p.Best())
	}
	return Result{Label: Und}
}

// leader returns the part that the answer comes from, or nil if the answer is Und.
func (s *scratch) leader() *part {
	var best *part
	for i := range s.parts {
		if p := &s.parts[i]; len(p.table.candidates) > 0 && (best == nil || p.evidence > best.evidence) {
			best = p
		}
	}
	if best == nil || best.evidence < s.unknown || best.Foreign() {
		return nil
	}
	return best
}

func (s *scratch) result(p *part, column int) Result {
	return Result(p.Result(column, p.Familiarity()*s.tableShare(p)))
}

// tableShare returns the probability that the text belongs to p's table.
func (s *scratch) tableShare(p *part) float32 {
	if len(s.parts) == 1 && s.unknown == 0 {
		return 1
	}
	// The cube makes a fair lead in evidence nearly certain.
	cube := func(x float32) float32 { return float32(x * x * x) }
	total := cube(s.unknown / p.evidence)
	for i := range s.parts {
		total += cube(s.parts[i].evidence / p.evidence)
	}
	return 1 / total
}

func (b *bundles) rank(dst []Result, text string, k int) []Result {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	leader := s.leader()
	if leader == nil {
		return append(dst, Result{Label: Und})
	}
	ranked := s.appendNearest(s.ranked[:0], leader, k)
	if len(s.parts) > 1 {
		for i := range s.parts {
			if p := &s.parts[i]; p != leader {
				ranked = s.appendNearest(ranked, p, k)
			}
		}
		slices.SortStableFunc(ranked[1:], func(a, b Result) int { return cmp.Compare(b.Confidence, a.Confidence) })
	}
	s.ranked = ranked
	return append(dst, ranked[:min(k, len(ranked))]...)
}

func (s *scratch) appendNearest(dst []Result, p *part, k int) []Result {
	for _, column := range p.Nearest(k) {
		dst = append(dst, s.result(p, column))
	}
	return dst
}

func (b *bundles) probability(text string, labels []string) (sum float64) {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	for _, label := range labels {
		index, _ := slices.BinarySearch(b.labels, label)
		for i := range s.parts {
			if column, found := slices.BinarySearch(s.parts[i].table.labels, index); found {
				sum += s.result(&s.parts[i], column).Confidence
			}
		}
	}
	return sum
}

func (b *bundles) costs(dst []float32, text string) (found bool) {
	s := borrow()
	defer s.release()
	b.measure(s, text)
	for i := range dst {
		dst[i] = float32(math.Inf(1))
	}
	for i := range s.parts {
		p := &s.parts[i]
		scriptCost := -simd.Log2(s.tableShare(p))
		for _, column := range p.table.candidates {
			dst[p.table.labels[column]], found = p.Cost(column)+scriptCost, true
		}
	}
	return found
}
