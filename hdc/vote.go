package hdc

// A majority of an even number of vectors has ties: half of all bits, for two.
// If one fixed vector broke them, unrelated bundles would share its bits. So the
// tied bits are drawn from a generator seeded by the outcome of the whole vote,
// which is the same in whatever order the votes came.

import (
	"math"
	"sync"

	"github.com/hdlang/hdlang/internal/simd"
)

// A vote is the working space of one majority. Its buffers are padded to the
// counter's width.
type vote struct {
	counter simd.Counter
	above   []uint64 // the bits that more than half of the vectors have
	atLeast []uint64 // and those that at least half have
	terms   []uint64 // vectors made only to be counted
}

var votes sync.Pool

// borrowVote returns an empty vote on vectors of width words, for votes.Put.
func borrowVote(width int) *vote {
	v, ok := votes.Get().(*vote)
	if !ok {
		v = new(vote)
	}
	v.reset(width)
	return v
}

func (v *vote) reset(width int) {
	width = simd.CounterWidth(width)
	v.counter.Reset(width)
	if cap(v.above) < width {
		v.above, v.atLeast = simd.AlignedWords(width), simd.AlignedWords(width)
	}
	v.above, v.atLeast = v.above[:width], v.atLeast[:width]
}

// majority sets dst to the bundle of what was counted.
func (v *vote) majority(dst, ties Vector) {
	n := v.counter.Len()
	switch {
	case n%2 == 1:
		v.counter.Exceeds(v.above, n/2)
		copy(dst.words, v.above)
		return
	case n > 0:
		v.counter.Exceeds(v.above, n/2)
		v.counter.Exceeds(v.atLeast, n/2-1)
	default:
		for i := range v.above {
			v.above[i], v.atLeast[i] = 0, math.MaxUint64
		}
	}
	v.breakTies(dst, ties)
}

// breakTies sets dst from v.above and v.atLeast. Where they differ it copies from
// ties, or draws the bit if ties is the zero Vector. Saved models depend on the draw.
func (v *vote) breakTies(dst, ties Vector) {
	above, atLeast := v.above[:len(dst.words)], v.atLeast[:len(dst.words)]
	if ties.words != nil {
		ties.mustHaveDim(dst.Dim())
		for i, tie := range ties.words {
			dst.words[i] = above[i] | atLeast[i]&tie
		}
		return
	}
	simd.DrawTies(dst.words, above, atLeast)
}
