package profile

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A part is the share of a text that one table can judge.
type part struct {
	table    *table
	evidence float32
	n        int // the bits in its sparse vectors, or the n-grams in its dense one

	codes []hdc.Code // of a window that is yet to be compared
	set   hdc.Sparse

	// A label's distance is base + distances[column]. Only a text of several
	// windows has a base, and needs totals.
	base      int64
	distances []int32
	totals    []int64

	simd.Standing
	costs []float32 // in bits
}

// measure sets s.parts to the distances from text to the profiles. Its stages
// are apart so that ClassifyAll can take several texts through each.
func (m *Model) measure(s *scratch, text string) {
	m.read(s, text)
	s.fold()
	m.route(s, s.first, text[:s.firstBytes])
	s.bundle()
	s.prefetch()
	m.finish(s, text)
}

func (m *Model) read(s *scratch, text string) {
	s.reset()
	s.firstBytes = s.folder.Read(text, fold.Mode(m.Fold))
}

func (s *scratch) fold() { s.first.chars, s.first.scripts = s.folder.Chars() }

func (s *scratch) reset() { s.parts, s.unknown = s.parts[:0], 0 }

// finish completes the distances. A bundle by OR would saturate, so a long text
// is measured a window at a time.
func (m *Model) finish(s *scratch, text string) {
	s.compare()
	rest := text[s.firstBytes:]
	if rest == "" {
		return
	}
	s.first = window{} // its buffer is about to be reused
	if m.Dense {
		m.measureLongDense(s, text)
		return
	}
	for s.spill(); rest != ""; s.spill() {
		w, after := m.next(s, rest)
		m.route(s, w, rest[:len(rest)-len(after)])
		s.bundle()
		s.compare()
		rest = after
	}
	for i := range s.parts {
		p := &s.parts[i]
		p.base = slices.Min(p.totals)
		for column, total := range p.totals {
			p.distances[column] = int32(min(total-p.base, 1<<30))
		}
	}
}

// route hands each table its scripts' share of a window of source.
func (m *Model) route(s *scratch, w window, source string) {
	if w.empty() {
		return
	}
	first := firstScript(w.scripts &^ commonScript)
	if i := m.tableOf[first]; i >= 0 && w.scripts&^(m.tables[i].scripts|commonScript) == 0 {
		m.bind(s, &m.tables[i], w, float32(len(w.chars)-2)*weight(first))
		return
	}
	m.routeMixed(s, w, source)
}

func (m *Model) routeMixed(s *scratch, w window, source string) {
	e := w.evidence()
	if w.scripts&^commonScript != 0 {
		e[fold.Common] = 0 // beside letters, it says nothing
	}
	if e[fold.Latin] > 0 {
		e[fold.Latin] *= nameDiscount(source)
	}
	var byTable evidence
	for set := w.scripts | commonScript; set != 0; set &= set - 1 {
		script := firstScript(set)
		if i := m.tableOf[script]; i >= 0 {
			byTable[i] += e[script]
		} else if m.Open {
			s.unknown += e[script]
		}
	}
	for i := range m.tables {
		if t := &m.tables[i]; byTable[i] > 0 {
			m.bind(s, t, w.only(s, t.scripts), byTable[i])
		}
	}
}

// bind encodes a window for a table.
func (m *Model) bind(s *scratch, t *table, w window, evidence float32) {
	if m.Dense {
		s.compareDense(t, m.encodeDense(s, w), evidence)
		return
	}
	p := s.part(t, evidence)
	p.codes = m.binder(w).AppendCodes(p.codes, w.chars)
	if len(p.codes) == 0 && p.n == 0 {
		s.parts = s.parts[:len(s.parts)-1] // too short for any n-gram
	}
}

// bundle makes the sparse vector of each part's codes.
func (s *scratch) bundle() {
	for i := range s.parts {
		if p := &s.parts[i]; len(p.codes) > 0 {
			p.set.Bundle(p.table.sparse.Shape().Dim, p.codes)
			p.n += min(p.set.Len(), math.MaxInt-p.n)
		}
	}
}

func (s *scratch) prefetch() {
	for i := range s.parts {
		if p := &s.parts[i]; len(p.codes) > 0 {
			p.table.sparse.Prefetch(&p.set)
		}
	}
}

// compare measures each vector that bundle made.
func (s *scratch) compare() {
	for i := range s.parts {
		if p := &s.parts[i]; len(p.codes) > 0 {
			p.distances, p.codes = p.table.sparse.Distances(p.distances, &p.set), p.codes[:0]
		}
	}
}

// measureCodes is measure for a text that is already encoded.
func (s *scratch) measureCodes(t *table, codes []hdc.Code) {
	if s.reset(); len(codes) > 0 {
		p := s.part(t, 1)
		p.codes = append(p.codes, codes...)
		s.bundle()
		s.compare()
	}
}

func (s *scratch) compareDense(t *table, n int, evidence float32) {
	if n == 0 {
		return
	}
	p := s.part(t, evidence)
	p.n = n
	p.distances = slices.Grow(p.distances[:0], len(t.biases))[:len(t.labels)]
	t.dense.Distances(p.distances, s.vector)
}

// measureLongDense bundles the windows' vectors into one.
func (m *Model) measureLongDense(s *scratch, text string) {
	if s.bundler == nil || len(s.bundler.Counts()) != int(m.DenseDim) {
		s.bundler = hdc.NewBundler(int(m.DenseDim))
	}
	s.bundler.Reset()
	s.reset()
	t, total := &m.tables[0], 0
	m.windows(s, text, func(w window) {
		if n := m.encodeDense(s, w.only(s, t.scripts)); n > 0 {
			s.bundler.AddWeighted(s.vector, int32(isqrt(n)))
			total = max(total, n) // the vector is no sharper than its longest window's
		}
	})
	if total > 0 {
		s.bundler.Majority(s.vector)
		s.compareDense(t, total, 1)
	}
}

// part adds evidence to the table's part, reusing an old one's buffers.
func (s *scratch) part(t *table, evidence float32) *part {
	for i := range s.parts {
		if p := &s.parts[i]; p.table == t {
			p.evidence += evidence
			return p
		}
	}
	s.parts = slices.Grow(s.parts, 1)[:len(s.parts)+1]
	p := &s.parts[len(s.parts)-1]
	p.table, p.evidence, p.n, p.base, p.totals, p.codes = t, evidence, 0, 0, p.totals[:0], p.codes[:0]
	return p
}

// spill moves the last window's distances into the totals.
func (s *scratch) spill() {
	for i := range s.parts {
		p := &s.parts[i]
		if len(p.totals) == 0 {
			p.totals = slices.Grow(p.totals, len(p.distances))[:len(p.distances)]
			clear(p.totals)
		}
		for column, d := range p.distances {
			p.totals[column] += int64(d)
		}
		clear(p.distances)
	}
}

// rank turns the part's distances into costs, at scale bits for each unit.
func (p *part) rank(scale float32) {
	t := p.table
	if cap(p.costs) < len(t.biases) {
		p.costs = make([]float32, len(t.biases))
	}
	p.costs = p.costs[:len(t.labels)]
	simd.Nearest(&p.Standing, p.costs, p.distances, t.offsets, t.biases, float32(isqrt(p.n)), scale)
}

func (p *part) distance(column int) int {
	return int(min(p.base+int64(p.distances[column]), math.MaxInt))
}

func isqrt(n int) int { return int(math.Sqrt(float64(n))) }
