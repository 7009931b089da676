package inspect

import (
	"hash/fnv"
	"math/bits"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/internal/fold"
)

const (
	sampleBytes = 32 << 20 // shared equally among the labels
	pieceBytes  = 1 << 10  // a longer text is sampled in pieces
	entryBytes  = 48       // what keeping a piece costs, beside its text
)

// A Sample keeps the distinct texts of each label or, once they outgrow its
// share of memory, a half of them, then a quarter, and so on. A text's hash says
// whether it stays, so the order of adding does not matter. The zero value is
// ready, and Add is safe for concurrent use.
type Sample struct {
	mutex  sync.Mutex
	labels map[string]*pile
	budget int // in bytes, if not sampleBytes
}

type pile struct {
	pieces   map[uint64]string // by hash
	bytes    int
	halvings int
}

// Add offers the sample a text. It keeps label, and only a copy of text.
func (s *Sample) Add(label, text string) {
	for text != "" {
		end := len(text)
		if end > pieceBytes {
			end = fold.Cut(text, pieceBytes)
		}
		h := fnv.New64a()
		h.Write([]byte(text[:end]))
		s.add(label, text[:end], h.Sum64()*0x9e3779b97f4a7c15) // FNV's last bytes hardly reach its top bits
		text = text[end:]
	}
}

func (s *Sample) add(label, piece string, hash uint64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p := s.labels[label]
	if p == nil {
		if s.labels == nil {
			s.labels = map[string]*pile{}
		}
		p = &pile{pieces: map[uint64]string{}}
		s.labels[label] = p
		for _, other := range s.labels {
			s.thin(other)
		}
	}
	if _, seen := p.pieces[hash]; !seen && p.admits(hash) {
		p.pieces[hash] = strings.Clone(piece)
		p.bytes += len(piece) + entryBytes
		s.thin(p)
	}
}

func (p *pile) admits(hash uint64) bool { return bits.LeadingZeros64(hash) >= p.halvings }

func (s *Sample) thin(p *pile) {
	budget := s.budget
	if budget == 0 {
		budget = sampleBytes
	}
	for p.bytes > budget/len(s.labels) {
		p.halvings++
		kept := map[uint64]string{} // a map never gives memory back
		p.bytes = 0
		for hash, piece := range p.pieces {
			if p.admits(hash) {
				kept[hash] = piece
				p.bytes += len(piece) + entryBytes
			}
		}
		p.pieces = kept
	}
}
