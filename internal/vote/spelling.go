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
		r, size := rune(word[0]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(word)
		}
		s.chars = append(s.chars, r)
		word = word[size:]
	}
	s.chars = append(s.chars, ' ')
	s.codes = t.encoder.AppendCodes(s.codes[:0], s.chars)
}

// measure sets s.distances from s.codes, and returns the cost of a unit of
// distance, in the terms of simd.Conversion.
func (s *speller) measure(t *table) (scale int32) {
	s.vector.Bundle(t.profiles.Shape().Dim, s.codes)
	s.distances = t.profiles.Distances(s.distances, &s.vector)
	s.distances = s.distances[:t.width()]
	clear(s.distances[len(t.labels):])
	// N-grams overlap, so each says less the more there are.
	return int32(float32(t.conversion.Scale) * simd.Exp2(-simd.Log2(float32(max(s.vector.Len(), 1)))/2))
}

// vote returns the vote of a folded word's spelling, which is valid until reset.
func (s *speller) vote(t *table, word []byte) []byte {
	s.encode(t, word)
	conversion := t.conversion
	conversion.Scale = s.measure(t)
	start := len(s.votes)
	s.votes = slices.Grow(s.votes, t.width())[:start+t.width()]
	simd.ToVote(s.votes[start:], s.distances, &conversion)
	return s.votes[start:]
}
