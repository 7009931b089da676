package inspect

import (
	"strings"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
)

const (
	sampleBytes = 32 << 20 // shared equally among the labels
	pieceBytes  = 1 << 10  // a longer text is sampled in pieces
)

// A Sample keeps the distinct texts of each label, or as many as fit in its share of memory.
type Sample struct{ pieces sample.Set[string] }

// NewSample returns an empty sample.
func NewSample() *Sample {
	limit := func(labels int) int { return sampleBytes / labels }
	return &Sample{sample.Set[string]{Limit: limit, Compare: strings.Compare, Clone: strings.Clone}}
}

// Add offers the sample a text. It is safe for concurrent use.
func (s *Sample) Add(label, text string) {
	for text != "" {
		piece := text
		if len(text) > pieceBytes {
			piece = text[:fold.Cut(text, pieceBytes)]
		}
		s.pieces.Add(label, sample.Item[string]{Hash: sample.HashText(piece), Value: piece, Bytes: len(piece)})
		text = text[len(piece):]
	}
}
