package hdc

import (
	"fmt"
	"unsafe"

	"github.com/hdlang/hdlang/internal/simd"
)

// Bundle returns the per-bit majority of one or more vectors, which is near each
// of them. Where the vote is even, the bit is pseudo-random, drawn from a hash of
// the whole vote: the same vectors in any order give the same bundle.
func Bundle(vectors ...Vector) Vector {
	v := newLike(vectors)
	v.SetBundle(vectors...)
	return v
}

// SetBundle sets v to Bundle(vectors...). It may be one of them.
func (v Vector) SetBundle(vectors ...Vector) {
	words := v.wordsOf(vectors)
	switch {
	case len(words) == 3:
		simd.MajorityOfThree(v.words, words[0], words[1], words[2])
	case v.fillsCounter():
		vote := borrowVote(len(v.words))
		vote.counter.AddVectors(words)
		vote.majority(v, Vector{})
		votes.Put(vote)
	default:
		v.bundleTerms(len(words), func(term Vector, i int) { copy(term.words, words[i]) })
	}
}

// Record returns the Bundle of each key bound to its value. Binding a record to
// one of its keys gives a vector near that key's value.
func Record(keys, values []Vector) Vector {
	v := newLike(keys)
	v.SetRecord(keys, values)
	return v
}

// SetRecord sets v to Record(keys, values). It may be one of them.
func (v Vector) SetRecord(keys, values []Vector) {
	if len(keys) != len(values) {
		panic(fmt.Sprintf("hdc: a record has %d keys and %d values", len(keys), len(values)))
	}
	if !v.fillsCounter() {
		v.bundleTerms(len(keys), func(term Vector, i int) { term.SetBind(keys[i], values[i]) })
		return
	}
	vote := borrowVote(len(v.words))
	vote.counter.AddBound(v.wordsOf(keys), v.wordsOf(values))
	vote.majority(v, Vector{})
	votes.Put(vote)
}

// Sequence returns the Bundle of the vectors, each permuted by its distance from
// the end. Permute(sequence, -k) is near the vector k places before the last.
func Sequence(vectors ...Vector) Vector {
	v := newLike(vectors)
	v.SetSequence(vectors...)
	return v
}

// SetSequence sets v to Sequence(vectors...). It may be one of them.
func (v Vector) SetSequence(vectors ...Vector) {
	v.bundleTerms(len(vectors), func(term Vector, i int) { term.SetPermute(vectors[i], len(vectors)-1-i) })
}

// bundleTerms sets v to the bundle of the n vectors that set makes. It has them
// made a few at a time, in a table that stays in the cache.
func (v Vector) bundleTerms(n int, set func(term Vector, i int)) {
	var starts [16]uint32
	vote := borrowVote(len(v.words))
	stride := len(vote.above)
	if size := min(n, len(starts)) * stride; len(vote.terms) < size {
		vote.terms = simd.AlignedWords(size)
	}
	for first := 0; first < n; first += len(starts) {
		batch := starts[:min(len(starts), n-first)]
		for i := range batch {
			batch[i] = uint32(i * stride)
			set(Vector{vote.terms[i*stride:][:len(v.words)]}, first+i)
		}
		vote.counter.AddGrams(vote.terms, batch, 1)
	}
	vote.majority(v, Vector{})
	votes.Put(vote)
}

// fillsCounter reports whether a simd.Counter can read vectors like v in place.
func (v Vector) fillsCounter() bool { return len(v.words) == simd.CounterWidth(len(v.words)) }

// wordsOf checks that the vectors have v's dimension, and views them as slices.
func (v Vector) wordsOf(vectors []Vector) [][]uint64 {
	for i := range vectors {
		vectors[i].mustHaveDim(v.Dim())
	}
	return unsafe.Slice((*[]uint64)(unsafe.Pointer(unsafe.SliceData(vectors))), len(vectors))
}

func newLike(vectors []Vector) Vector {
	if len(vectors) == 0 {
		panic("hdc: a bundle needs at least one vector")
	}
	return New(vectors[0].Dim())
}
