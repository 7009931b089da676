package hdc

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// What the steps of a search for pairs cost, in comparisons of one word. They
// need only be roughly right: they choose among plans with the same recall.
const (
	bandCost    = 400 // to put one vector in a bucket
	meetingCost = 12  // to compare two sketches in a bucket
)

// sketchLoss is the share of near pairs that their sketches may hide.
const sketchLoss = 1e-4

// planBands returns the bands that reach the recall at the least cost, or none if
// it is cheaper to compare every pair. Wider bands make fewer far vectors meet,
// but more of them are needed. A sample of pairs tells how many would meet.
func planBands(m *Memory, radius int, recall float64, random *splitMix) [][]uint32 {
	const samples = 1024
	n, dim := m.Len(), float64(m.Dim())
	var agreements []float64 // of the pairs that are not near
	for range samples {
		if distance := Distance(m.At(random.below(n)), m.At(random.below(n))); distance > radius {
			agreements = append(agreements, 1-float64(distance)/dim)
		}
	}
	pairs, loss := float64(n)*float64(n-1)/2, 1-recall-sketchLoss
	least, width, count := pairs*float64(m.width), 0, 0
	near, far := 1.0, slices.Repeat([]float64{1}, len(agreements)) // the chances of meeting in a band
	for b := 1; b <= min(bits.Len(uint(n))+2, 24) && loss > 0 && n <= math.MaxInt32; b++ {
		near *= 1 - float64(radius)/dim
		meetings := 0.0
		for i, agreement := range agreements {
			far[i] *= agreement
			meetings += far[i] * pairs / samples
		}
		bands := max(math.Ceil(math.Log(loss)/math.Log1p(-near)), 1)
		if cost := (bands + 2) * (bandCost*float64(n) + meetingCost*meetings); near > 0 && cost < least {
			least, width, count = cost, b, int(bands)
		}
	}
	bands := make([][]uint32, count)
	for i := range bands {
		bands[i] = drawPositions(random, width, m.Dim())
	}
	return bands
}

// sketchRadius returns the distance that sketches exceed with probability
// sketchLoss at most, if their vectors differ in the given share of bits.
func sketchRadius(share float64) int {
	const n = 64 * sketchWords
	tail, ways := 0.0, 1.0 // of the binomial distribution
	for distance := n; distance > 0; distance-- {
		tail += ways * math.Pow(share, float64(distance)) * math.Pow(1-share, float64(n-distance))
		if tail > sketchLoss {
			return distance
		}
		ways *= float64(distance) / float64(n-distance+1)
	}
	return 0
}

func drawPositions(random *splitMix, n, dim int) []uint32 {
	positions := make([]uint32, n)
	for i := range positions {
		positions[i] = uint32(random.below(dim))
	}
	return positions
}

// sampleBits packs the bits at up to 64 positions into a word.
func sampleBits(words []uint64, positions []uint32) (sample uint64) {
	for _, p := range positions {
		sample = 2*sample + words[p/64]>>(p%64)&1
	}
	return sample
}

// agree reports whether a and b have the same bit at each position.
func agree(a, b []uint64, positions []uint32) bool {
	var differ uint64
	for i, p := range positions {
		differ |= (a[p/64] ^ b[p/64]) >> (p % 64)
		if i%8 == 7 && differ&1 != 0 { // a test at each bit would often be mispredicted
			break
		}
	}
	return differ&1 == 0
}

// buckets holds indexes, sorted by a key and then by index.
type buckets struct {
	indexes []int32
	ends    []int32 // by key
}

// sort is a counting sort of the indexes of keys, which are all below limit.
func (b *buckets) sort(keys []int32, limit int) {
	b.indexes = slices.Grow(b.indexes[:0], len(keys))[:len(keys)]
	b.ends = append(b.ends[:0], make([]int32, limit)...)
	for _, key := range keys {
		b.ends[key]++
	}
	var start int32
	for key, size := range b.ends {
		b.ends[key] = start
		start += size
	}
	for i, key := range keys {
		b.indexes[b.ends[key]] = int32(i)
		b.ends[key]++
	}
}

// shared yields the buckets that hold two indexes or more.
func (b *buckets) shared() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var start int32
		for _, end := range b.ends {
			if end-start > 1 && !yield(b.indexes[start:end]) {
				return
			}
			start = end
		}
	}
}
