package vote

import (
	"cmp"
	"encoding/binary"
	"iter"

	"github.com/hdlang/hdlang/internal/best"
)

// A vote is one word's, in a text.
type vote struct {
	gains   []byte // one for each column if isFull, or else a sparseVote
	isFull  bool
	source  Source
	bundled bool // the ballot has its word's vector
	weight  int16
	part    int // the index of the part of the text that it is in
}

// A Source says where a word's vote came from.
type Source uint8

// The sources.
const (
	Unread     Source = iota // the word is unknown, and its spelling has not been needed
	Remembered               // the word memory
	Spelled                  // the profiles
)

func (v *vote) gain(column int) uint8 {
	if v.isFull {
		return v.gains[column]
	}
	return sparseVote(v.gains).gain(column)
}

// A sparseVote has gains for a few columns, the most useful first. Each takes 16
// bits, little-endian: 11 for the column, above 5 for the gain. Zeros fill it up
// to one of two sizes.
type sparseVote []byte

const (
	shortGains, shortBytes = 4, 8
	longGains, longBytes   = 12, 24
	maxColumns             = 1 << 11
)

// all yields each column with its gain.
func (v sparseVote) all() iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		for ; len(v) >= 2; v = v[2:] {
			pair := binary.LittleEndian.Uint16(v)
			if pair == 0 || !yield(int(pair>>5), uint8(pair&maxGain)) {
				return
			}
		}
	}
}

// gain looks at four gains at a time, since a search would mispredict.
func (v sparseVote) gain(column int) uint8 {
	const each = 0x0001000100010001
	var found uint64
	for ; len(v) >= shortBytes; v = v[shortBytes:] {
		pairs := binary.LittleEndian.Uint64(v)
		differences := pairs>>5&((maxColumns-1)*each) ^ uint64(column)*each
		same := (maxColumns*each - differences) / maxColumns & each
		found |= pairs & (same * maxGain)
	}
	return uint8(found * each >> 48)
}

// addTo adds weight times each gain to its column's total.
func (v sparseVote) addTo(totals []int16, weight int16) {
	add := func(pair uint16) {
		if column := int(pair >> 5); column < len(totals) { // as it is, unless the file was damaged
			totals[column] += int16(pair&maxGain) * weight
		}
	}
	for ; len(v) >= shortBytes; v = v[shortBytes:] {
		pairs := binary.LittleEndian.Uint64(v)
		add(uint16(pairs))
		add(uint16(pairs >> 16))
		add(uint16(pairs >> 32))
		add(uint16(pairs >> 48))
	}
}

// with appends a gain, unless that is 0.
func (v sparseVote) with(column int, gain uint8) sparseVote {
	if gain == 0 {
		return v
	}
	return binary.LittleEndian.AppendUint16(v, uint16(column)<<5|uint16(gain))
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
