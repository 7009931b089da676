package tag

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
)

// A cache keeps the costs of recent short words, since a few thousand words are
// most of any text. Each word has one slot, which it shares with others.
type cache struct {
	keys      []cacheKey
	rows      []cost // one for each key
	languages int

	// These are by token, of the text in hand.
	wanted []cacheKey
	slots  []uint32
}

// A cacheKey is a word of 1 to keyBytes bytes, padded, and then its length.
// Longer words have the zero key, which matches nothing.
type cacheKey struct{ low, high uint64 }

const (
	keyBytes   = 15
	cacheSlots = 1 << 15
	cacheCosts = 1 << 20 // bounds the rows, where there are many languages
)

func newCache(languages int) cache {
	slots := min(cacheSlots, 1<<(bits.Len(uint(cacheCosts/languages))-1))
	return cache{keys: make([]cacheKey, slots), rows: make([]cost, slots*languages), languages: languages}
}

// keyOf returns the key of the first n bytes of text. It reads past them and masks
// the rest off, since a loop or a copy of their length would be mispredicted.
func keyOf(text string, n int) cacheKey {
	if n > keyBytes {
		return cacheKey{}
	}
	var padded [keyBytes + 1]byte
	if len(text) >= len(padded) {
		copy(padded[:], text[:len(padded)])
	} else {
		copy(padded[:], text)
	}
	low := binary.LittleEndian.Uint64(padded[:]) & (1<<uint(8*n) - 1)
	high := binary.LittleEndian.Uint64(padded[8:]) & (1<<uint(8*max(n-8, 0)) - 1)
	return cacheKey{low, high | uint64(n)<<56}
}

// locate finds the slots of a text's tokens, and starts to load them all at once.
func (c *cache) locate(text string, tokens []Span) {
	c.wanted, c.slots = c.wanted[:0], slices.Grow(c.slots[:0], len(tokens)+simd.Slack)
	for i := range tokens {
		key := keyOf(text[tokens[i].Start:], len(tokens[i].Text))
		hash := (key.low*0x9E3779B97F4A7C15 + key.high) * 0xD6E8FEB86659FD93
		c.wanted = append(c.wanted, key)
		c.slots = append(c.slots, uint32(hash>>32*uint64(len(c.keys))>>32))
	}
	prefetch(c.keys, 1, c.slots)
	prefetch(c.rows, c.languages, c.slots)
}

// prefetch starts to load some rows of a table, each of so many elements.
func prefetch[T cacheKey | cost](table []T, width int, rows []uint32) {
	size := int(unsafe.Sizeof(table[0]))
	simd.PrefetchRows(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), size*len(table)), size*width, rows)
}

// row returns the row for a token that was located. Unless it is known, the caller must fill it.
func (c *cache) row(token int) (row []cost, known bool) {
	key, slot := c.wanted[token], int(c.slots[token])
	known = key == c.keys[slot] && key != cacheKey{}
	c.keys[slot] = key
	return c.rows[slot*c.languages:][:c.languages], known
}
