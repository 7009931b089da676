package vote

import (
	"cmp"
	"encoding/binary"
	"iter"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/simd"
)

// A vote is one word's, in a text.
type vote = simd.Vote

// A Source says where a word's vote came from.
type Source uint8

// The sources.
const (
	Unread     Source = iota // the word is unknown, and its spelling has not been needed
	Remembered               // the word memory
	Spelled                  // the profiles
)

func sourceOf(v *vote) Source {
	switch v.Kind {
	case simd.Unread:
		return Unread
	case simd.Spelled:
		return Spelled
	}
	return Remembered
}

// A sparseVote has gains for a few columns, the most useful first. Each takes 16
// bits, little-endian: 11 for the column, above 5 for the gain. Zeros fill it up
// to one of two sizes.
type sparseVote []byte

const (
	shortGains, shortBytes = simd.ShortBytes / 2, simd.ShortBytes
	longGains, longBytes   = simd.LongBytes / 2, simd.LongBytes
	maxColumns             = simd.MaxColumns
)

// all yields each column with its gain.
func (v sparseVote) all() iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		for ; len(v) >= 2; v = v[2:] {
			pair := binary.LittleEndian.Uint16(v)
			if pair == 0 || !yield(int(pair>>simd.GainBits), uint8(pair&maxGain)) {
				return
			}
		}
	}
}

// kind returns the kind of a vote that has one of the two sizes.
func (v sparseVote) kind() simd.VoteKind {
	if len(v) == shortBytes {
		return simd.Short
	}
	return simd.Long
}

// filled returns v, which has at most longGains, in the least size that holds it.
func (v sparseVote) filled() sparseVote {
	if len(v) <= shortBytes {
		return v.fitted(shortBytes)
	}
	return v.fitted(longBytes)
}

// with appends a gain, unless that is 0.
func (v sparseVote) with(column int, gain uint8) sparseVote {
	if gain == 0 {
		return v
	}
	return binary.LittleEndian.AppendUint16(v, uint16(column)<<simd.GainBits|uint16(gain))
}

// fitted returns v cut or filled to a size in bytes.
func (v sparseVote) fitted(size int) sparseVote {
	return append(v[:min(len(v), size)], make([]byte, max(size-len(v), 0))...)
}

// A columnGain is a gain in bits, before it is rounded.
type columnGain struct {
	column int
	bits   float32
}

func (g columnGain) rounded() uint8 { return uint8(float32(g.bits*gainsPerBit) + 0.5) }

// appendMostUseful appends the k highest gains, with some regard to the priors.
func (t *table) appendMostUseful(dst sparseVote, gains []columnGain, k int) sparseVote {
	const priorShare = 0.5
	usefulness := func(g columnGain) float32 { return g.bits + float32(priorShare*t.trainedPriors[g.column]) }
	kept := make([]columnGain, 0, longGains)
	for _, g := range gains {
		kept = best.Insert(kept, k, g, func(a, b columnGain) int { return cmp.Compare(usefulness(b), usefulness(a)) })
	}
	for _, g := range kept {
		dst = dst.with(g.column, g.rounded())
	}
	return dst
}
