package vote

import (
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A speller is the working space for comparing words with the profiles.
type speller struct {
	chars     []rune
	codes     []hdc.Code
	vector    hdc.Sparse
	distances []int32
	votes     []byte // all that were made since reset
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

// bundle sets v to the vector of a folded word.
func (s *speller) bundle(v *hdc.Sparse, t *table, word []byte) {
	s.encode(t, word)
	v.Bundle(t.profiles.Shape().Dim, s.codes)
}

// measure sets s.distances from a word's vector, and returns the cost of a unit of
// distance, in the terms of simd.Conversion.
func (s *speller) measure(v *hdc.Sparse, t *table) (scale int32) {
	s.distances = t.profiles.Distances(s.distances, v)
	s.distances = s.distances[:t.width()]
	clear(s.distances[len(t.labels):])
	// N-grams overlap, so each says less the more there are.
	return int32(float32(t.scale) * simd.Exp2(-simd.Log2(float32(max(v.Len(), 1)))/2))
}

// vote returns the vote of a word's vector, which is valid until reset.
func (s *speller) vote(v *hdc.Sparse, t *table) []byte {
	scale := s.measure(v, t)
	start := len(s.votes)
	s.votes = slices.Grow(s.votes, t.width())[:start+t.width()]
	simd.ToVote(s.votes[start:], s.distances, scale, &t.conversion)
	return s.votes[start:]
}
