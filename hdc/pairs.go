package hdc

// Near pairs are found by bit sampling (Indyk and Motwani's locality-sensitive
// hashing). A band is b random bit positions, and sorts the vectors into buckets
// by those bits. Two vectors that differ in a share q of their bits meet in a
// band with probability (1-q)^b, whichever bits those are. Enough bands give the
// recall that was asked for, and only vectors that meet are compared: first by a
// sketch of 256 more sampled bits, and then in full.
//
// The members of a tight cluster would meet in most bands. So the first few bands
// only put each vector in a group, under a leader that is near it. Every pair
// within a group is compared once, and the bands then pass over such pairs.

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Pair is two vectors' indexes in a Memory, the lower first, and their distance.
type Pair struct {
	First, Second int
	Distance      int
}

// NearPairs yields the pairs of vectors that are at most radius bits apart, each
// once and in no particular order. It avoids comparing every pair, and so may miss
// some: recall is the least probability of finding a pair at the radius, and nearer
// pairs are likelier. A recall of 1 compares every pair.
//
// It works on all cores, and finds the same pairs each time. The memory must not
// change until the loop ends.
func (m *Memory) NearPairs(radius int, recall float64) iter.Seq[Pair] {
	if !(recall > 0 && recall <= 1) {
		panic(fmt.Sprintf("hdc: a recall of %v is not above 0 and at most 1", recall))
	}
	return func(yield func(Pair) bool) {
		if radius < 0 || m.Len() < 2 {
			return
		}
		s := &pairSearch{memory: m, radius: min(radius, m.Dim()), found: make(chan []Pair, 16)}
		go s.run(recall)
		defer s.stop()
		for pairs := range s.found {
			for _, pair := range pairs {
				if !yield(pair) {
					return
				}
			}
		}
	}
}

const (
	sketchWords   = 4
	bandsAtOnce   = 16 // their keys are read in one pass over the memory
	groupingBands = 2 * bandsAtOnce
	pairBatch     = 4096
)

type pairSearch struct {
	memory  *Memory
	radius  int
	found   chan []Pair
	stopped atomic.Bool

	bands        [][]uint32 // bit positions
	sketches     []sketch
	sketchRadius int32
	groups       []int32 // each vector's leader
}

type sketch [sketchWords]uint64

func (s *pairSearch) run(recall float64) {
	defer close(s.found)
	random := newStream(0, pairStream)
	s.bands = planBands(s.memory, s.radius, recall, &random)
	if len(s.bands) == 0 {
		s.compareAll(s.memory, nil)
		return
	}
	s.takeSketches(&random)
	s.formGroups()
	s.compareGroups()
	s.eachBand(len(s.bands), s.compareBand)
}

// stop ends the search, and waits until nothing reads the memory.
func (s *pairSearch) stop() {
	s.stopped.Store(true)
	for range s.found {
		continue
	}
}

// report adds a pair to a worker's batch, and sends that on when it is full.
func (s *pairSearch) report(batch []Pair, pair Pair) []Pair {
	if len(batch) < pairBatch {
		return append(batch, pair)
	}
	s.found <- batch
	return append(make([]Pair, 0, pairBatch), pair)
}

func (s *pairSearch) distance(a, b int32) int {
	return Distance(s.memory.At(int(a)), s.memory.At(int(b)))
}

// takeSketches also sets how far apart the sketches of a near pair can be.
func (s *pairSearch) takeSketches(random *splitMix) {
	positions := drawPositions(random, 64*sketchWords, s.memory.Dim())
	s.sketches = make([]sketch, s.memory.Len())
	s.eachVector(func(i int, words []uint64) {
		for w := range sketchWords {
			s.sketches[i][w] = sampleBits(words, positions[64*w:][:64])
		}
	})
	s.sketchRadius = int32(sketchRadius(float64(s.radius) / float64(s.memory.Dim())))
}

// formGroups gives each vector the earliest near vector that heads one of its
// buckets as its leader, or itself.
func (s *pairSearch) formGroups() {
	leaders := make([]atomic.Int32, s.memory.Len())
	for i := range leaders {
		leaders[i].Store(int32(i))
	}
	s.eachBand(min(groupingBands, len(s.bands)), func(_ int, b *buckets) {
		for bucket := range b.shared() {
			head := bucket[0]
			for _, i := range bucket[1:] {
				if s.sketches[head].distance(&s.sketches[i]) <= s.sketchRadius && head < leaders[i].Load() && s.distance(head, i) <= s.radius {
					lower(&leaders[i], head)
				}
			}
		}
	})
	s.groups = make([]int32, len(leaders))
	for i := range s.groups {
		leader := leaders[i].Load()
		// Join the leader's own group, if that is led by a near vector too.
		if next := s.groups[leader]; int(leader) < i && s.distance(next, int32(i)) <= s.radius {
			leader = next
		}
		s.groups[i] = leader
	}
}

func lower(value *atomic.Int32, to int32) {
	for {
		old := value.Load()
		if old <= to || value.CompareAndSwap(old, to) {
			return
		}
	}
}

func (a *sketch) distance(b *sketch) int32 {
	distance := 0
	for i := range a {
		distance += bits.OnesCount64(a[i] ^ b[i])
	}
	return int32(distance)
}

func (s *pairSearch) compareGroups() {
	var groups buckets
	groups.sort(s.groups, len(s.groups))
	members := NewMemory(s.memory.Dim())
	for group := range groups.shared() {
		members.words = members.words[:0]
		for _, i := range group {
			members.Add(s.memory.At(int(i)))
		}
		s.compareAll(members, group)
	}
}

// compareAll compares every two of the vectors. Their indexes in the searched
// memory are given, unless they are that memory.
func (s *pairSearch) compareAll(vectors *Memory, indexes []int32) {
	n, block := vectors.Len(), max(blockWords/vectors.width, 1)
	parallel.For(0, (n+blockQueries-1)/blockQueries, func(_, task int) {
		var batch []Pair
		near, end := selection{nil, math.MaxInt, s.radius}, min((task+1)*blockQueries, n)
		for first := 0; first < end && !s.stopped.Load(); first += block {
			for second := task * blockQueries; second < end; second++ {
				near.found = near.found[:0]
				near = near.scan(vectors, vectors.At(second), first, min(first+block, second))
				for _, match := range near.found {
					pair := Pair{match.Index, second, match.Distance}
					if indexes != nil {
						pair.First, pair.Second = int(indexes[pair.First]), int(indexes[second])
					}
					batch = s.report(batch, pair)
				}
			}
		}
		s.found <- batch
	})
}

// compareBand reports the near pairs of different groups that first meet in band.
func (s *pairSearch) compareBand(band int, b *buckets) {
	var batch []Pair
	var sketches []uint64
	var distances []int32
	for bucket := range b.shared() {
		if len(bucket) > searchBatch {
			// Put each group together, so that its pairs can be passed over unseen.
			slices.SortFunc(bucket, func(a, b int32) int { return int(s.groups[a] - s.groups[b]) })
		}
		sketches, distances = sketches[:0], slices.Grow(distances[:0], len(bucket))
		for _, i := range bucket {
			sketches = append(sketches, s.sketches[i][:]...)
		}
		others := 0 // members before the run of this one's group
		for k := 1; k < len(bucket) && !s.stopped.Load(); k++ {
			if len(bucket) <= searchBatch || s.groups[bucket[k]] != s.groups[bucket[k-1]] {
				others = k
			}
			distances = distances[:others]
			simd.HammingMany(distances, sketches[k*sketchWords:][:sketchWords], sketches[:others*sketchWords])
			if others == 0 || simd.Least(distances) > s.sketchRadius {
				continue
			}
			for j, distance := range distances {
				if distance <= s.sketchRadius && s.groups[bucket[j]] != s.groups[bucket[k]] {
					batch = s.verify(batch, band, min(bucket[j], bucket[k]), max(bucket[j], bucket[k]))
				}
			}
		}
	}
	s.found <- batch
}

// verify reports two vectors if they are near, and met in no earlier band.
func (s *pairSearch) verify(batch []Pair, band int, first, second int32) []Pair {
	a, b := s.memory.At(int(first)), s.memory.At(int(second))
	distance := Distance(a, b)
	met := func(positions []uint32) bool { return agree(a.words, b.words, positions) }
	if distance > s.radius || slices.ContainsFunc(s.bands[:band], met) {
		return batch
	}
	return s.report(batch, Pair{int(first), int(second), distance})
}

// eachBand sorts the vectors into the buckets of each of the first n bands.
func (s *pairSearch) eachBand(n int, visit func(band int, b *buckets)) {
	keys, sorted := make([][]int32, min(bandsAtOnce, n)), make([]buckets, bandsAtOnce)
	for i := range keys {
		keys[i] = make([]int32, s.memory.Len())
	}
	for first := 0; first < n && !s.stopped.Load(); first += bandsAtOnce {
		bands := s.bands[first:min(first+bandsAtOnce, n)]
		s.eachVector(func(i int, words []uint64) {
			for k, positions := range bands {
				keys[k][i] = int32(sampleBits(words, positions))
			}
		})
		parallel.For(0, len(bands), func(worker, k int) {
			sorted[worker].sort(keys[k], 1<<len(bands[k]))
			visit(first+k, &sorted[worker])
		})
	}
}

func (s *pairSearch) eachVector(visit func(i int, words []uint64)) {
	const share = 4096
	n := s.memory.Len()
	parallel.For(0, (n+share-1)/share, func(_, task int) {
		for i := task * share; i < min((task+1)*share, n); i++ {
			visit(i, s.memory.At(i).words)
		}
	})
}
