package simd

import (
	"encoding/binary"
	"unsafe"
)

// A Vote is one word's gains for the columns of a table.
type Vote struct {
	gains  *byte
	Weight uint16 // from 1 to 4
	Part   uint16 // a Tally counts the votes of one
	Kind   VoteKind
	next   uint16 // in a Tally's list
}

// A VoteKind says how a vote's gains are laid out.
type VoteKind uint16

// The kinds. A full vote has a byte for each column. A sparse one has a few
// little-endian pairs of 16 bits: a column, above a gain. Zeros fill it up.
const (
	Full    VoteKind = iota
	Long             // sparse, in LongBytes
	Short            // sparse, in ShortBytes
	Unread           // it has no gains yet
	Spelled          // as Full, but from the word's spelling
)

// The limits of votes.
const (
	LongBytes  = 24
	ShortBytes = 8

	GainBits   = 5
	MaxGain    = 1<<GainBits - 1
	MaxColumns = 1 << (16 - GainBits)
	// MaxVotes is the most in a window.
	MaxVotes = 160
)

// IsFull reports whether the kind has a gain for every column.
func (k VoteKind) IsFull() bool { return k&3 == Full }

// Set gives v gains of a kind.
func (v *Vote) Set(kind VoteKind, gains []byte) { v.Kind, v.gains = kind, &gains[0] }

// Gains returns v's gains, in a table of so many columns.
func (v *Vote) Gains(width int) []byte {
	return unsafe.Slice(v.gains, [...]int{width, LongBytes, ShortBytes, 0}[v.Kind&3])
}

// pairs returns the ith four of a sparse vote's.
func (v *Vote) pairs(i int) uint64 {
	return binary.LittleEndian.Uint64((*[ShortBytes]byte)(unsafe.Add(unsafe.Pointer(v.gains), i*ShortBytes))[:])
}

// Gain returns v's gain for a column of its table.
func (v *Vote) Gain(column int) uint8 {
	var found uint64
	switch v.Kind {
	case Full, Spelled:
		return unsafe.Slice(v.gains, column+1)[column]
	case Long:
		found = gainAmong(v.pairs(0), column) | gainAmong(v.pairs(1), column) | gainAmong(v.pairs(2), column)
	case Short:
		found = gainAmong(v.pairs(0), column)
	}
	return uint8(found * eachPair >> 48)
}

const eachPair = 0x0001000100010001

// gainAmong clears all of four pairs but the gain of a column. A search would mispredict.
func gainAmong(pairs uint64, column int) uint64 {
	differences := pairs>>GainBits&((MaxColumns-1)*eachPair) ^ uint64(column)*eachPair
	same := (MaxColumns*eachPair - differences) / MaxColumns & eachPair
	return pairs & (same * MaxGain)
}
