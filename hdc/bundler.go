package hdc

import (
	"math"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Bundler bundles a stream of weighted vectors. Its counts are exact, so the
// order of additions and merges does not matter; it panics rather than let one
// overflow 32 bits. Goroutines should each fill their own, then Merge them.
type Bundler struct {
	counts []int32
	bound  int64 // no count is further from zero
}

// NewBundler returns an empty bundler for vectors of dim bits.
func NewBundler(dim int) *Bundler {
	return &Bundler{counts: alignedInts(64 * wordsFor(dim))}
}

// alignedInts returns n zeros that start on a cache line.
func alignedInts(n int) []int32 {
	return unsafe.Slice((*int32)(unsafe.Pointer(&simd.AlignedWords((n + 1) / 2)[0])), n)
}

// Add gives v one vote.
func (b *Bundler) Add(v Vector) { b.AddWeighted(v, 1) }

// AddWeighted gives v weight votes. A negative weight takes votes away.
func (b *Bundler) AddWeighted(v Vector, weight int32) {
	v.mustHaveDim(len(b.counts))
	b.makeRoom(magnitude(weight))
	simd.AddSigned(b.counts, v.words, weight)
}

// Merge adds all of other's votes to b.
func (b *Bundler) Merge(other *Bundler) {
	if len(other.counts) != len(b.counts) {
		panicDim(len(other.counts), len(b.counts))
	}
	step := other.bound
	if b.bound+step > math.MaxInt32 {
		step = other.largest()
	}
	b.makeRoom(step)
	counts := b.counts[:len(other.counts)]
	for i, count := range other.counts {
		counts[i] += count
	}
}

// Majority sets dst to the bundle of the votes so far. Ties break as in Bundle.
func (b *Bundler) Majority(dst Vector) { b.MajorityWithTies(dst, Vector{}) }

// MajorityWithTies is Majority, but copies from ties the bits whose vote is even.
// All bundles that share one such vector resemble each other. The zero Vector
// stands for the ties of Majority.
func (b *Bundler) MajorityWithTies(dst, ties Vector) {
	dst.mustHaveDim(len(b.counts))
	v := borrowVote(len(dst.words))
	simd.Signs(v.above[:len(dst.words)], v.atLeast[:len(dst.words)], b.counts)
	v.breakTies(dst, ties)
	votes.Put(v)
}

// Counts returns, for each bit, the votes for one less the votes for zero. The
// slice is b's own: it follows later votes, and is not to be changed.
func (b *Bundler) Counts() []int32 { return b.counts }

// Reset discards all votes.
func (b *Bundler) Reset() {
	clear(b.counts)
	b.bound = 0
}

// makeRoom checks that every count can move by step. Votes mostly cancel, so it
// looks at the counts themselves only when the running bound is used up.
func (b *Bundler) makeRoom(step int64) {
	if b.bound+step > math.MaxInt32 {
		b.bound = b.largest()
		if b.bound+step > math.MaxInt32 {
			panic("hdc: a Bundler's counts would overflow 32 bits")
		}
	}
	b.bound += step
}

func (b *Bundler) largest() int64 {
	var largest int64
	for _, count := range b.counts {
		largest = max(largest, magnitude(count))
	}
	return largest
}

func magnitude(n int32) int64 { return max(int64(n), -int64(n)) }
