// Package lexicon is the word memory: it maps a word's 64-bit code to a small
// number, in four bytes a word and one fetch from memory.
//
// The code's high half picks a bucket of eight slots. A slot holds a 14-bit
// fingerprint from the code's low half, and the word's value. No word's text is
// kept, so an unknown word matches by chance, once in 2,048 times at most.
//
// A full bucket has no overflow area. Words are offered in order of worth, and
// one that finds its bucket full is left out, so the memory fills completely
// and loses only its least useful words.
package lexicon

import (
	"encoding/binary"

	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// Slots is how many words a bucket holds.
	Slots = BucketBytes / 4
	// BucketBytes is the size of a bucket.
	BucketBytes = simd.BucketBytes
	// MaxValue is the highest value. The lowest is 1, since 0 means unknown.
	MaxValue = simd.MaxValue
)

// A Memory is its buckets, end to end, as a file holds them. It needs at least one.
type Memory []byte

// New returns an empty memory with the given number of buckets.
func New(buckets int) Memory { return make(Memory, buckets*BucketBytes) }

// Buckets returns the number of buckets.
func (m Memory) Buckets() int { return len(m) / BucketBytes }

func (m Memory) bucket(code uint64) *[BucketBytes]byte { return simd.Bucket(m, code) }

func fingerprint(code uint64) uint32 { return uint32(code) &^ MaxValue }

// Find returns a word's value, or 0 if the word is unknown.
func (m Memory) Find(code uint64) uint32 {
	if number := simd.Search(m.bucket(code), code); number < MaxValue {
		return number + 1
	}
	return 0
}

// Add remembers a word, and reports whether it could. It cannot if the bucket
// is full, or has an earlier word with the same fingerprint.
func (m Memory) Add(code uint64, value uint32) bool {
	return add(m.bucket(code), fingerprint(code)|value)
}

func add(bucket *[BucketBytes]byte, entry uint32) bool {
	for i := 0; i < BucketBytes; i += 4 {
		slot := binary.LittleEndian.Uint32(bucket[i:])
		if slot == 0 {
			binary.LittleEndian.PutUint32(bucket[i:], entry)
			return true
		}
		if slot^entry <= MaxValue {
			break
		}
	}
	return false
}

// Place returns how many words of its bucket were added before a word, or Slots
// if it is unknown. Since the worthiest come first, a low place suggests a common word.
func (m Memory) Place(code uint64) int {
	bucket := m.bucket(code)
	for place := range Slots {
		if entry := binary.LittleEndian.Uint32(bucket[4*place:]); entry != 0 && entry^fingerprint(code) <= MaxValue {
			return place
		}
	}
	return Slots
}

// Shrink returns a smaller memory of the words for which revalue gives a new
// value, and not 0. The codes are gone, so it can only merge buckets: a run of k
// becomes one, which is where a memory with 1/k as many sends those codes.
func (m Memory) Shrink(revalue func(uint32) uint32) Memory {
	entries := make([]uint32, len(m)/4)
	words := 0
	for i := range entries {
		if entry := binary.LittleEndian.Uint32(m[4*i:]); entry != 0 {
			if value := revalue(entry & MaxValue); value != 0 {
				entries[i] = entry&^MaxValue | value
				words++
			}
		}
	}
	// A bucket may be offered a word more than it holds, since it is the least worthy that find no slot.
	k := max(min(m.Buckets()*(Slots+1)/max(words, 1), m.Buckets()), 1)
	for m.Buckets()%k != 0 {
		k--
	}
	small := New(m.Buckets() / k)
	for place := range Slots {
		for bucket := range m.Buckets() {
			if entry := entries[bucket*Slots+place]; entry != 0 {
				add((*[BucketBytes]byte)(small[bucket/k*BucketBytes:]), entry)
			}
		}
	}
	return small
}

// Divisible returns nearly as many buckets as n, in a number that Shrink can divide in many ways.
func Divisible(n int) int {
	for _, multiple := range []int{2520, 360, 60, 12} {
		if n >= 32*multiple {
			return n / multiple * multiple
		}
	}
	return n
}
