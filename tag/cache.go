package tag

import (
	"encoding/binary"
	"math/bits"
)

// A cache keeps the costs of recent short words, since a few hundred words are
// most of any text. Each word has one slot, which it shares with others.
type cache struct {
	keys      []cacheKey
	rows      []cost // one for each key, and a last for words that are too long
	languages int
}

// A cacheKey is a word, padded, and then its length. No word has the zero key.
type cacheKey [16]byte

const (
	cacheSlots = 2048
	cacheCosts = 1 << 18 // bounds the rows, where there are many languages
)

func newCache(languages int) cache {
	slots := min(cacheSlots, 1<<(bits.Len(uint(cacheCosts/languages))-1))
	return cache{make([]cacheKey, slots), make([]cost, (slots+1)*languages), languages}
}

// row returns the row for a word. Unless it is known, the caller must fill it.
func (m *cache) row(word string) (row []cost, known bool) {
	slot := len(m.keys)
	var key cacheKey
	if len(word) < len(key) {
		copy(key[:], word)
		key[len(key)-1] = byte(len(word))
		le := binary.LittleEndian
		hash := (le.Uint64(key[:])*0x9E3779B97F4A7C15 + le.Uint64(key[8:])) * 0xD6E8FEB86659FD93
		slot = int(hash >> 32 * uint64(len(m.keys)) >> 32)
		known, m.keys[slot] = m.keys[slot] == key, key
	}
	return m.rows[slot*m.languages:][:m.languages], known
}
