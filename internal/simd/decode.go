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
	_ = table[0] // one check for nil, not one a character
	stop := uint32(FoldStops)
	for read < len(src) {
		r, next := uint32(src[read]), read+1
		if r >= utf8.RuneSelf {
			// Spelt out because a call to package utf8 would halve the speed.
			if next >= len(src) || src[next]&0xC0 != 0x80 {
				break
			}
			r, next = (r-0xC0)<<6|uint32(src[next]&0x3F), next+1
			if r-0x80 >= 0x800-0x80 {
				if next >= len(src) || src[next]&0xC0 != 0x80 {
					break
				}
				r, next = (r-0x800)<<6|uint32(src[next]&0x3F), next+1
				if r-0x800 >= 0x10000-0x800 {
					break
				}
			}
		}
		entry := table.Entry(rune(r))
		if entry&stop != 0 {
			break
		}
		read, stop = next, FoldStops|entry&FoldOpens<<1
		scripts |= 1 << (entry >> FoldScript & 31)
		folded := rune(entry & FoldRune)
		if folded == 0 {
			continue
		}
		if entry&blank != 0 {
			folded = ' '
		}
		dst[written] = folded
		written++
	}
	return read, written, scripts
}

// Squeeze shortens, in place, each run of spaces and each run of three or more of
// any character to one, and returns the rest. chars must end with a space, have
// no 0, and have capacity for Slack more.
func Squeeze(chars []rune) []rune {
	_ = chars[:len(chars)+Slack]
	return chars[:squeeze(chars)]
}

func squeezePortable(chars []rune) int {
	var n int
	var last, beforeLast rune
	for i, c := range chars {
		if c != last || c != ' ' && c != beforeLast && c != chars[i+1] {
			chars[n] = c
			n++
		}
		last, beforeLast = c, last
	}
	return n
}
