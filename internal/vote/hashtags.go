package vote

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A hashtag runs its words together. Beside a sentence that hardly matters, but
// a text of hashtags alone has each divided into common words of one language.

const (
	leastTagChars, mostTagBytes = 7, 64
	mostPieces                  = 256
	// pieceBits is what each word of a division costs, beside the logarithm of its rank.
	pieceBits = 4
	// mostLetterBits bounds a division's cost for each letter, since short and rare words can spell anything.
	mostLetterBits = 5.5
	// A hashtag that is remembered whole needs a division that is so much cheaper.
	rememberedBits = 18
	// Only the languages within so many bits of the highest prior, and of the nearest spelling, are tried.
	triedPriorBits = 6
	mostMisfitBits = 6
)

// A piece is a remembered word inside a hashtag.
type piece struct {
	start, end uint8
	bits       float32
	vote       vote
}

// A division has, for each offset in a hashtag, where the word that ends there starts.
type division [mostTagBytes + 1]uint8

// splitHashtags divides the window's hashtags, and reports whether it changed any.
func (m *Model) splitHashtags(b *ballot) bool {
	s, count := &b.Scanner, len(b.Words)
	for k := len(b.Words) - 1; k >= 0; k-- {
		w := s.Words[k]
		t := m.table(w.Script)
		if t == nil || w.Chars < leastTagChars || w.End-w.Start > mostTagBytes {
			continue
		}
		d := t.divideHashtag(&b.speller, s.Text(w), w.Code)
		for start := d[w.End-w.Start]; start > 0 && len(s.Words) < fold.ScanWords; start = d[start] {
			s.Split(k, int(start))
		}
	}
	return len(s.Words) > count
}

// divideHashtag returns the cheapest division in any likely language. It is all zeros if there is none.
func (t *table) divideHashtag(s *speller, text []byte, code uint64) (best division) {
	chars := float32(utf8.RuneCount(text))
	reach, least := float32(triedPriorBits), mostLetterBits*chars
	if t.memory.Find(code) != 0 {
		// It is one word, unless it is plainly a phrase of the largest language that others have borrowed.
		reach, least = 0, least-rememberedBits
	}
	var room [mostPieces]piece
	pieces := t.appendPieces(room[:0], text)
	scale := s.measure(t, text)
	nearest := slices.Min(s.distances[:t.visible])
	highest := slices.Max(t.trainedPriors)
	for column, prior := range t.trainedPriors[:t.visible] {
		misfit := float32(s.distances[column]-nearest) * scale
		if highest-prior > reach || misfit > mostMisfitBits {
			continue
		}
		d, bits := cheapestDivision(pieces, len(text), column)
		bits += highest - prior + misfit
		if bits < least {
			best, least = d, bits
		}
	}
	return best
}

// appendPieces appends the remembered words in text, in the order of their ends, as far as dst has room.
func (t *table) appendPieces(dst []piece, text []byte) []piece {
	for end := 1; end <= len(text); end++ {
		for start := 0; start < end && len(dst) < cap(dst); start++ {
			if !utf8.RuneStart(text[start]) || end < len(text) && !utf8.RuneStart(text[end]) {
				continue
			}
			code := fold.Code(text[start:end])
			// The commonest words have the lowest values, so a value serves as a rank.
			if rank := t.memory.Find(code); rank != 0 {
				dst = append(dst, piece{start: uint8(start), end: uint8(end), bits: simd.Log2(float32(rank)) + pieceBits})
				t.find(&dst[len(dst)-1].vote, code)
			}
		}
	}
	return dst
}

// cheapestDivision covers size bytes with pieces that are a column's own. Its cost is +Inf if none do.
func cheapestDivision(pieces []piece, size, column int) (d division, bits float32) {
	var costs [mostTagBytes + 1]float32
	for end := 1; end <= size; end++ {
		costs[end] = float32(math.Inf(1))
	}
	for i := range pieces {
		p := &pieces[i]
		if cost := costs[p.start] + p.bits; cost < costs[p.end] && p.vote.Gain(column) >= ownGain {
			costs[p.end], d[p.end] = cost, p.start
		}
	}
	return d, costs[size]
}
