package simd

import (
	"encoding/binary"
	"unicode/utf8"
)

// A FoldTable has a little-endian 32-bit entry for each character of the Basic
// Multilingual Plane: the character that it folds to (0 to leave it out), its
// script, and flags. No ASCII character may be left out.
type FoldTable [4 << 16]byte

// The parts of a FoldTable entry.
const (
	FoldRune   = 1<<21 - 1
	FoldSymbol = 1 << 21 // a space, unless symbols are kept
	FoldOpens  = 1 << 22 // see FoldCloses
	FoldCloses = 1 << 23 // stops Decode if it follows FoldOpens
	FoldScript = 24      // the shift of a number under 32
	FoldStops  = 1 << 31 // always stops Decode
)

// Slack is how many elements past its results a kernel may write, and how many
// bytes past a table's last row it may read. Whole vectors are cheaper than tails.
const Slack = 32

// Entry returns the entry of r, which must be in the plane.
func (t *FoldTable) Entry(r rune) uint32 {
	return binary.LittleEndian.Uint32(t[4*int(uint16(r)):])
}

// Decode folds the UTF-8 in src into dst, which needs room for len(src)+Slack.
// It stops before a character that the flags stop at, that is outside the plane
// or that is malformed. scripts has a bit for the script of each character read.
func Decode(dst []rune, src string, table *FoldTable, symbols bool) (read, written int, scripts uint32) {
	blank := uint32(FoldSymbol)
	if symbols {
		blank = 0
	}
	return decode(dst[:len(src)+Slack], src, table, blank)
}

func decodePortable(dst []rune, src string, table *FoldTable, blank uint32) (read, written int, scripts uint32) {
	stop := uint32(FoldStops)
	for read < len(src) {
		r, size := rune(src[read]), 1
		if r >= utf8.RuneSelf {
			// Spelt out because a call to package utf8 would halve the speed.
			switch rest := src[read+1:]; {
			case r&0xE0 == 0xC0 && len(rest) > 0 && rest[0]&0xC0 == 0x80 && r >= 0xC2:
				r, size = r&0x1F<<6|rune(rest[0]&0x3F), 2
			case r&0xF0 == 0xE0 && len(rest) > 1 && rest[0]&0xC0 == 0x80 && rest[1]&0xC0 == 0x80:
				if r, size = r&0x0F<<12|rune(rest[0]&0x3F)<<6|rune(rest[1]&0x3F), 3; r < 0x800 {
					return read, written, scripts
				}
			default:
				return read, written, scripts
			}
		}
		entry := table.Entry(r)
		if entry&stop != 0 {
			break
		}
		stop = FoldStops | entry&FoldOpens<<1
		scripts |= 1 << (entry >> FoldScript & 31)
		folded := rune(entry & FoldRune)
		if entry&blank != 0 {
			folded = ' '
		}
		dst[written] = folded
		if folded != 0 {
			written++
		}
		read += size
	}
	return read, written, scripts
}

// Squeeze removes, in place, each space that follows a space and each character
// that follows two of its like, and returns the rest. No character may be 0.
// It needs capacity for Slack more.
func Squeeze(chars []rune) []rune {
	_ = chars[:len(chars)+Slack]
	return chars[:squeeze(chars)]
}

func squeezePortable(chars []rune) int {
	var n int
	var last, unwanted rune
	for _, c := range chars {
		chars[n] = c
		if c != unwanted {
			n++
		}
		unwanted = 0
		if c == last {
			unwanted = c
		}
		if c == ' ' {
			unwanted = c
		}
		last = c
	}
	return n
}
