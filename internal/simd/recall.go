package simd

import (
	"encoding/binary"
	"unsafe"
)

// The layout of a word memory, which package lexicon describes.
const (
	BucketBytes = 32
	MaxValue    = 1<<18 - 1
)

// lineBytes is the size of a cache line.
const lineBytes = 8 * BlockWords

// Bucket returns the one of a word memory's buckets that a code picks.
func Bucket(buckets []byte, code uint64) *[BucketBytes]byte {
	index := code >> 32 * uint64(len(buckets)/BucketBytes) >> 32
	return (*[BucketBytes]byte)(buckets[index*BucketBytes:])
}

// Search returns one less than the value that a bucket has for a code, or
// MaxValue or more if it has none.
func Search(bucket *[BucketBytes]byte, code uint64) uint32 {
	// Where the fingerprints cancel, only the value is left. Subtracting 1 sends
	// an empty slot to the top with the slots that do not match.
	fingerprint := uint32(code) &^ MaxValue
	slot := func(i int) uint32 { return binary.LittleEndian.Uint32(bucket[4*i:]) ^ fingerprint - 1 }
	return min(min(slot(0), slot(1), slot(2), slot(3)), min(slot(4), slot(5), slot(6), slot(7)))
}

// A VoteIndex leads from a word's code to its vote. Its arrays are by VoteKind.
type VoteIndex struct {
	buckets []byte
	votes   [Unread + 1]*byte
	sizes   [Unread + 1]uint32
	firsts  [Unread + 1]uint32 // the number of each kind's first vote
}

// NewVoteIndex returns the index of a word memory whose values number the full
// votes, each of width bytes, then the long ones and then the short.
func NewVoteIndex(buckets []byte, width int, full, long, short []byte) *VoteIndex {
	x := &VoteIndex{buckets: buckets, sizes: [...]uint32{uint32(width), LongBytes, ShortBytes, 0}}
	for kind, votes := range [][]byte{full, long, short} {
		x.votes[kind] = unsafe.SliceData(votes)
		x.firsts[kind+1] = min(x.firsts[kind]+uint32(len(votes))/x.sizes[kind], MaxValue)
	}
	x.votes[Unread] = &buckets[0] // so that every vote has an address to fetch
	return x
}

// Numbered sets v's gains to those of the vote that has a number, from 0. The
// kind of a word's vote cannot be predicted, so it has no branch on that.
func (x *VoteIndex) Numbered(v *Vote, number uint32) {
	precedes := func(kind VoteKind) uint64 { return (uint64(number) - uint64(x.firsts[kind])) >> 63 }
	kind := (uint64(Unread) - precedes(Long) - precedes(Short) - precedes(Unread)) & 3
	v.gains = (*byte)(unsafe.Add(unsafe.Pointer(x.votes[kind]), (number-x.firsts[kind])*x.sizes[kind]))
	v.Kind = VoteKind(kind)
}

// Find sets v's gains to those of the word with a code, or its kind to Unread.
func (x *VoteIndex) Find(v *Vote, code uint64) { x.Numbered(v, Search(Bucket(x.buckets, code), code)) }

// Indexes has one for each script, and no nil.
type Indexes [1 << 8]*VoteIndex

// A Census counts a window's words.
type Census struct {
	// Names has a bit for each of the last 64 that is Capitalised, the lowest for the last.
	Names uint64
	Roles [4]uint8 // how many have each
	Kinds uint8    // has a bit for each kind of vote
	Mixed bool     // they are in several scripts
}

// Recall sets a vote for each word, in part 0 and with the weight of its role,
// and starts to load its gains.
func Recall[S, R ~uint8](votes *[MaxVotes]Vote, words []Word[S, R], x *Indexes, weights *[4]int16, c *Census) {
	_ = votes[:len(words)]
	recall(votes, untyped(words), x, weights, c)
}

func recallPortable(all *[MaxVotes]Vote, words []word, x *Indexes, weights *[4]int16, c *Census) {
	// Short loops let the waits for memory overlap. They leave a byte that they load in next.
	votes := all[:len(words)]
	for k := range words {
		bucket := Bucket(x[words[k].Script].buckets, words[k].Code)
		votes[k].gains, votes[k].next = &bucket[0], uint16(bucket[0]^bucket[BucketBytes-1])
	}
	for k := range votes {
		v := &votes[k]
		x[words[k].Script].Numbered(v, Search((*[BucketBytes]byte)(unsafe.Pointer(v.gains)), words[k].Code))
	}
	*c = Census{}
	var names uint64
	var kinds, scripts uint8
	for k := range votes {
		v, role := &votes[k], words[k].Role&3
		v.Weight, v.Part, v.next = uint16(weights[role]), 0, uint16(*v.gains)
		c.Roles[role]++
		names = names<<1 | 1<<Capitalised>>role&1
		kinds |= 1 << (v.Kind & 3)
		scripts |= words[k].Script ^ words[0].Script
	}
	c.Names, c.Kinds, c.Mixed = names, kinds, scripts != 0
}
