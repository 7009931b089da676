package simd

import (
	"encoding/binary"
	"unsafe"
)

// MatchBytes is how many bytes of text one mask of Matches stands for.
const MatchBytes = 64

// Matches sets bit j of masks[i] to whether byte i*MatchBytes+j of text is c, and
// returns the masks that text needs. Where matches are a few bytes apart, that
// is several times faster than a search for each.
func Matches(masks []uint64, text string, c byte) []uint64 {
	whole := len(text) / MatchBytes
	matches(masks[:whole], unsafe.Slice(unsafe.StringData(text), len(text)), c)
	rest := text[whole*MatchBytes:]
	if rest == "" {
		return masks[:whole]
	}
	var padded [MatchBytes]byte
	copy(padded[:], rest)
	matches(masks[whole:whole+1], padded[:], c)
	masks[whole] &= 1<<len(rest) - 1
	return masks[:whole+1]
}

func matches(masks []uint64, text []byte, c byte) {
	if useSIMD() && len(masks) > 0 {
		matchesSIMD(masks, &text[0], c)
	} else {
		matchesPortable(masks, text, c)
	}
}

func matchesPortable(masks []uint64, text []byte, c byte) {
	const (
		ones, lowBits = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
		gather        = 0x0002040810204081 // moves each byte's top bit into the last byte
	)
	for i := range masks {
		block := (*[MatchBytes]byte)(text[i*MatchBytes:])
		var mask uint64
		for j := 0; j < MatchBytes; j += 8 {
			differences := binary.LittleEndian.Uint64(block[j:]) ^ ones*uint64(c)
			equal := ^(differences&lowBits + lowBits | differences | lowBits)
			mask = mask>>8 | equal*gather&(0xFF<<56)
		}
		masks[i] = mask
	}
}
