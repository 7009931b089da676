package record

// A line of JSON must be validated, searched for a field, and have that field
// unescaped. gjson does those in three passes of a byte at a time, which take
// twice as long as classifying the text. This does them in one, a word at a time,
// and leaves paths into nested values to gjson. encoding/json is its oracle.

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const invalid = -1

// A jsonScanner reads one value of UTF-8. Its methods take the index at which
// something starts, and return the index after it, or invalid.
type jsonScanner struct {
	s       string
	last    string // what the last string stands for
	decoded []byte // grows to hold the strings that have escapes
}

// A jsonValue is as written and, if it is a string, as meant.
type jsonValue struct{ raw, text string }

// members visits the members of s, and reports whether s is exactly one object.
func (p *jsonScanner) members(s string, visit func(key string, value jsonValue)) bool {
	p.s = s
	return p.at(0) == '{' && p.container(0, 1, visit) == len(s)
}

// unquote returns what a valid string stands for.
func (p *jsonScanner) unquote(s string) string {
	p.s = s
	p.string(0)
	return p.last
}

// at returns 0, which is valid nowhere, outside the text.
func (p *jsonScanner) at(i int) byte {
	if uint(i) < uint(len(p.s)) {
		return p.s[i]
	}
	return 0
}

// token skips white space, and also returns the byte that it stops at.
func (p *jsonScanner) token(i int) (int, byte) {
	for ; ; i++ {
		if c := p.at(i); c > ' ' || c != ' ' && c != '\t' && c != '\r' && c != '\n' {
			return i, c
		}
	}
}

// container reads an object or an array.
func (p *jsonScanner) container(i, depth int, visit func(string, jsonValue)) int {
	if depth > MaxJSONDepth {
		return invalid
	}
	closing := p.s[i] + ('}' - '{') // and so from [ to ]
	i, c := p.token(i + 1)
	if c == closing {
		return i + 1
	}
	for {
		var key string
		if closing == '}' {
			if c != '"' {
				return invalid
			}
			if i, c = p.token(p.string(i)); c != ':' {
				return invalid
			}
			key = p.last
			i, c = p.token(i + 1)
		}
		var end int
		switch c {
		case '"':
			end = p.string(i)
		case '{', '[':
			end = p.container(i, depth+1, nil)
		default:
			end = p.scalar(i)
		}
		if end != invalid && visit != nil {
			visit(key, jsonValue{p.s[i:end], p.last})
		}
		if i, c = p.token(end); c == closing {
			return i + 1
		} else if c != ',' {
			return invalid
		}
		i, c = p.token(i + 1)
	}
}

// Python writes the last three, though JSON has no such numbers.
var jsonWords = []string{"null", "true", "false", "NaN", "Infinity", "-Infinity"}

func (p *jsonScanner) scalar(start int) int {
	i := start
	if p.at(i) == '-' {
		i++
	}
	if p.at(i) == '0' {
		i++
	} else if i = p.digits(i); i == invalid {
		for _, word := range jsonWords {
			if strings.HasPrefix(p.s[start:], word) {
				return start + len(word)
			}
		}
	}
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 == 'e' {
		if i++; p.at(i) == '+' || p.at(i) == '-' {
			i++
		}
		i = p.digits(i)
	}
	return i
}

func (p *jsonScanner) digits(start int) int {
	i := start
	for p.at(i)-'0' < 10 {
		i++
	}
	if i == start {
		return invalid
	}
	return i
}

// load returns the eight bytes at i, with zeros past the end.
func load(s string, i int) uint64 {
	if i+8 <= len(s) {
		return binary.LittleEndian.Uint64([]byte(s[i : i+8]))
	}
	if len(s) >= 8 {
		return binary.LittleEndian.Uint64([]byte(s[len(s)-8:])) >> uint(8*(i+8-len(s)))
	}
	var padded [8]byte
	copy(padded[:], s[i:])
	return binary.LittleEndian.Uint64(padded[:])
}

// ordinary counts the bytes of word before the first quote, backslash or control character.
func ordinary(word uint64) int {
	const ones = 0x0101010101010101
	// A byte that borrows sets its top bit, and can only disturb later bytes.
	borrows := ((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones) | (word - ' '*ones)
	return bits.TrailingZeros64(borrows&^word&(0x80*ones)) / 8
}

func (p *jsonScanner) string(quote int) int {
	s, i := p.s, quote+1
	for ; i+8 <= len(s); i += 8 {
		if ordinary(binary.LittleEndian.Uint64([]byte(s[i:i+8]))) < 8 {
			break
		}
	}
	if i += ordinary(load(s, i)); p.at(i) == '"' {
		p.last = s[quote+1 : i]
		return i + 1
	}
	return p.unescape(quote + 1)
}

// unescape reads a string from its first byte into p.decoded.
func (p *jsonScanner) unescape(i int) int {
	s, start := p.s, len(p.decoded)
	out := slices.Grow(p.decoded, len(s)-i+8)
	out, n := out[:cap(out)], start
	for {
		word := load(s, i)
		if uint16(word) == '\\'|'u'<<8 {
			r := hex4(uint32(word >> 16))
			if i += 6; r < 0 {
				return invalid
			}
			if utf16.IsSurrogate(r) {
				if word = load(s, i); uint16(word) == '\\'|'u'<<8 {
					if pair := utf16.DecodeRune(r, hex4(uint32(word>>16))); pair != utf8.RuneError {
						r, i = pair, i+6
					}
				}
			}
			n += utf8.EncodeRune(out[n:], r)
			continue
		}
		if run := ordinary(word); run > 0 {
			binary.LittleEndian.PutUint64(out[n:], word)
			i, n = i+run, n+run
			continue
		}
		if byte(word) == '"' {
			p.decoded, p.last = out[:n], view(out[start:n])
			return i + 1
		}
		escape := strings.IndexByte(`"\/nrtbf`, byte(word>>8))
		if byte(word) != '\\' || escape < 0 {
			return invalid
		}
		out[n] = "\"\\/\n\r\t\b\f"[escape]
		i, n = i+2, n+1
	}
}

var hexDigits = func() (values [256]int8) {
	for c := range values {
		values[c] = int8(strings.IndexByte("0123456789abcdef", byte(c)|byte(c)>>1&0x20))
	}
	return values
}()

// hex4 reads four hexadecimal digits, the first in the low byte. It is negative if they are not.
func hex4(x uint32) rune {
	return rune(hexDigits[byte(x)])<<12 | rune(hexDigits[byte(x>>8)])<<8 | rune(hexDigits[byte(x>>16)])<<4 | rune(hexDigits[x>>24])
}
