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
	grams     simd.Grams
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

// measure sets s.distances from a folded word, and returns their scale.
func (s *speller) measure(t *table, word []byte) uint16 {
	t.spelling.Bind(&s.grams, word)
	rows := s.grams.Rows
	simd.SumRows(s.sums(t), t.spelling.Table, t.spelling.Width, t.spelling.Planes, rows)
	s.distances = s.distances[:t.width()]
	clear(s.distances[len(t.labels):])
	return t.scaleOf(rows)
}

// sums returns the room that adding up t's rows takes.
func (s *speller) sums(t *table) []int32 {
	s.distances = slices.Grow(s.distances[:0], simd.Columns(t.spelling.Width, t.spelling.Planes))
	return s.distances[:cap(s.distances)]
}

// scaleOf returns the cost of a unit of a word's distances, in the terms of
// simd.Conversion. N-grams overlap, so each says less the more there are.
func (t *table) scaleOf(rows []uint32) uint16 {
	return uint16(float32(t.scale) * simd.Exp2(-simd.Log2(float32(max(len(rows), 1)))/2))
}

// vote returns the vote of a word's rows, which is valid until reset.
func (s *speller) vote(t *table, rows []uint32) []byte {
	start := len(s.votes)
	s.votes = slices.Grow(s.votes, t.width())[:start+t.width()]
	t.spelling.Vote(s.votes[start:], s.sums(t), rows, t.scaleOf(rows), &t.conversion)
	return s.votes[start:]
}
