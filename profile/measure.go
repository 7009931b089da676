package profile

import (
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
)

// A part is the share of a text that one table can judge.
type part struct {
	learn.Scores
	table    *table
	evidence float32
	buffers  inputBuffers
	pending  learn.Input // a window that is encoded, and not yet added to the Scores
}

// measure sets s.parts to the comparisons of text with the profiles. Its steps
// are apart so that classifyAll can take several texts through each.
func (b *bundles) measure(s *scratch, text string) {
	b.read(s, text)
	s.fold()
	b.route(s, s.first, text[:s.firstBytes])
	s.bundle()
	s.prefetch()
	b.finish(s, text)
}

// batchSize is how many texts classifyAll has in hand at once.
const batchSize = 16

var batches sync.Pool

func (b *bundles) classifyAll(dst []Result, texts []string) []Result {
	batch, ok := batches.Get().(*[batchSize]scratch)
	if !ok {
		batch = new([batchSize]scratch)
	}
	defer batches.Put(batch)
	for texts := range slices.Chunk(texts, batchSize) {
		b.measureAll(batch[:len(texts)], texts)
		for i := range texts {
			dst = append(dst, batch[i].answer())
		}
	}
	return dst
}

func (b *bundles) measureAll(batch []scratch, texts []string) {
	for i, text := range texts {
		b.read(&batch[i], text)
	}
	for i := range batch {
		batch[i].fold()
	}
	for i, text := range texts {
		b.route(&batch[i], batch[i].first, text[:batch[i].firstBytes])
	}
	for i := range batch {
		batch[i].bundle()
	}
	for i := range batch {
		batch[i].prefetch()
	}
	for i, text := range texts {
		b.finish(&batch[i], text)
	}
}

func (b *bundles) read(s *scratch, text string) {
	s.reset()
	s.firstBytes = s.folder.Read(text, fold.Mode(b.Fold))
}

func (s *scratch) reset() { s.parts, s.unknown = s.parts[:0], 0 }

func (s *scratch) fold() { s.first.chars, s.first.scripts = s.folder.Chars() }

// route hands each table its scripts' share of a window of source.
func (b *bundles) route(s *scratch, w window, source string) {
	if w.scripts&otherScript != 0 {
		w = b.withoutUnmet(s, w)
	}
	if w.empty() {
		return
	}
	first := firstScript(w.scripts &^ commonScript)
	if i := b.tableOf[first]; i >= 0 && w.scripts&^(b.tables[i].scripts|commonScript) == 0 {
		b.bind(s, &b.tables[i], w, float32(float32(len(w.chars)-2)*weight(first)))
		return
	}
	b.routeMixed(s, w, source)
}

func (b *bundles) routeMixed(s *scratch, w window, source string) {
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
		if i := b.tableOf[script]; i >= 0 {
			byTable[i] += e[script]
		} else if b.open {
			s.unknown += e[script]
		}
	}
	for i := range b.tables {
		if t := &b.tables[i]; byTable[i] > 0 {
			b.bind(s, t, w.only(s, t.scripts), byTable[i])
		}
	}
}

// bind encodes a window for a table.
func (b *bundles) bind(s *scratch, t *table, w window, evidence float32) {
	p := s.part(t)
	p.Ties = b.ties
	p.evidence += evidence
	if !b.encode(&p.pending, &p.buffers, w) && p.Empty() {
		s.parts = s.parts[:len(s.parts)-1] // too short for any n-gram
	}
}

// part returns the table's part. A new one reuses an old one's memory.
func (s *scratch) part(t *table) *part {
	for i := range s.parts {
		if p := &s.parts[i]; p.table == t {
			return p
		}
	}
	s.parts = slices.Grow(s.parts, 1)[:len(s.parts)+1]
	p := &s.parts[len(s.parts)-1]
	p.table, p.evidence, p.pending = t, 0, learn.Input{}
	p.Reset(t.Classifier)
	return p
}

// bundle adds each part's pending window to its scores.
func (s *scratch) bundle() {
	for i := range s.parts {
		p := &s.parts[i]
		p.Add(p.pending)
		p.pending = learn.Input{}
	}
}

func (s *scratch) prefetch() {
	for i := range s.parts {
		s.parts[i].Prefetch()
	}
}

// finish adds the windows of text after its first, and ranks each part's labels.
func (b *bundles) finish(s *scratch, text string) {
	rest := text[s.firstBytes:]
	for rest != "" {
		s.first = window{} // its buffer is about to be reused
		w, after := b.next(s, rest)
		b.route(s, w, rest[:len(rest)-len(after)])
		s.bundle()
		rest = after
	}
	for i := range s.parts {
		s.parts[i].Finish()
	}
}
