package simd

import "unicode/utf8"

// An ASCIITable is the part of a FoldTable that folds a byte to a byte, whatever its
// neighbours. Each entry has the folded character in its low byte, and above that a
// bit for its script, so that a character takes one load and no test.
type ASCIITable [256]uint64

const (
	asciiScripts = 8       // the shift of the script's bit
	asciiStops   = 1 << 63 // the byte needs the FoldTable
)

// ASCII returns t's ASCIITable. Symbols are kept as by Decode.
func (t *FoldTable) ASCII(symbols bool) (ascii ASCIITable) {
	for c := range rune(len(ascii)) {
		entry := t.Entry(c)
		folded := uint64(entry & FoldRune)
		if entry&FoldSymbol != 0 && !symbols {
			folded = ' '
		}
		if c >= utf8.RuneSelf || folded >= utf8.RuneSelf || entry&(FoldStops|FoldOpens) != 0 {
			ascii[c] = asciiStops
		} else {
			ascii[c] = folded | 1<<(asciiScripts+entry>>FoldScript&31)
		}
	}
	return ascii
}

// ASCIIPays reports whether an ASCIITable is worth trying on a text of n bytes.
// With AVX-512, the function Decode is faster still.
func ASCIIPays(n int) bool { return n >= 16 && active != AVX512 }

// Decode does the start of what the function Decode does, in a third of the time.
// It reads n bytes and writes n characters, and the function can go on from there.
func (t *ASCIITable) Decode(dst []rune, src string) (n int, scripts uint32) {
	_ = t[0] // one check for nil, not one a character
	var seen uint64
	for dst = dst[:len(src)]; n < len(src)-7; n += 8 {
		in, out := src[n:n+8], (*[8]rune)(dst[n:n+8])
		a, b, c, d := t[in[0]], t[in[1]], t[in[2]], t[in[3]]
		out[0], out[1], out[2], out[3] = rune(byte(a)), rune(byte(b)), rune(byte(c)), rune(byte(d))
		all := a | b | c | d
		a, b, c, d = t[in[4]], t[in[5]], t[in[6]], t[in[7]]
		out[4], out[5], out[6], out[7] = rune(byte(a)), rune(byte(b)), rune(byte(c)), rune(byte(d))
		all |= a | b | c | d
		if all&asciiStops != 0 {
			break
		}
		seen |= all
	}
	return n, uint32(seen >> asciiScripts)
}
