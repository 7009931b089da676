package vote

import (
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/ngram"
	"github.com/hdlang/hdlang/internal/simd"
)

// A speller is the working space for comparing words with the profiles.
type speller struct {
	chars     []rune
	codes     []hdc.Code
	grams     simd.Grams
	distances []int32
	votes     []byte // all that were made since reset
	spelled   uint   // words
}

func (s *speller) reset() { s.votes = s.votes[:0] }

// encode sets s.codes to those of a folded word's n-grams.
func (s *speller) encode(t *table, word []byte) {
	s.chars = append(s.chars[:0], ' ')
	for len(word) > 0 {
		r, size := utf8.DecodeRune(word)
		s.chars = append(s.chars, r)
		word = word[size:]
	}
	s.chars = append(s.chars, ' ')
	s.codes = t.encoder.AppendCodes(s.codes[:0], s.chars)
}

// measure sets s.distances from a folded word, and returns the bits in a unit of them.
func (s *speller) measure(t *table, word []byte) float32 {
	t.spelling.Load().Bind(&s.grams, word)
	s.distances = t.spelling.Load().Distances(&s.grams)[:t.width()]
	clear(s.distances[len(t.labels):])
	return float32(t.scaleOf(&s.grams)) / (256 * costsPerBit)
}

// newVote returns room for a full vote, which is valid until reset.
func (s *speller) newVote(t *table) []byte {
	start := len(s.votes)
	s.votes = slices.Grow(s.votes, t.width())[:start+t.width()]
	return s.votes[start:]
}

// vote returns the vote of a word's n-grams, which is valid until reset.
func (s *speller) vote(t *table, g *simd.Grams) []byte {
	s.spelled++
	if s.spelled%alignAfter == 0 {
		t.spelling.align()
	}
	gains := s.newVote(t)
	t.spelling.Load().Vote(gains, g, t.scaleOf(g), &t.conversion)
	return gains
}

// scaleOf returns the cost of a unit of a word's distances, in the terms of
// simd.Conversion. N-grams overlap, so each says less the more there are.
func (t *table) scaleOf(g *simd.Grams) uint16 {
	return uint16(float32(t.scale) * simd.Exp2(-simd.Log2(float32(max(len(g.Rows), 1)))/2))
}

// setSpelling makes the kernels' view of the profiles.
func (t *table) setSpelling(seed uint64) {
	shape := t.profiles.Shape()
	t.seed = seed
	t.spelling = newSharedSpelling(&simd.Spelling{
		Table: t.profiles.Bytes(), Width: shape.RowBytes(), Planes: shape.Planes,
		Dim: uint32(shape.Dim), SlotMask: simd.SlotMask(shape.Dim),
		Recipe: simd.Recipe{Seed: simd.RecipeSeed(seed), Orders: uint32(ngram.Of(t.features.Orders...))},
	})
}
