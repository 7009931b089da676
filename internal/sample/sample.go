// Package sample chooses among examples by their hashes. The choice then depends
// on neither their order nor how they were divided among goroutines or machines,
// and copies of an example stay together.
package sample

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// Hash continues the hash h, which starts at 0, over data. The result is the
// same on every machine, as shards need, and is under 2^63.
func Hash[T byte | rune](h uint64, data []T) uint64 {
	mix := func(h uint64) uint64 {
		h *= 0x9E3779B97F4A7C15
		return h ^ h>>29
	}
	for ; len(data) >= 4; data = data[4:] {
		h = mix(h ^ uint64(data[0]) ^ uint64(data[1])<<16 ^ uint64(data[2])<<32 ^ uint64(data[3])<<48)
	}
	for _, c := range data {
		h = mix(h ^ uint64(c))
	}
	return mix(mix(h+1)) >> 1
}

// HashText returns the Hash of a string's bytes.
func HashText(text string) uint64 {
	return Hash(0, unsafe.Slice(unsafe.StringData(text), len(text)))
}

// Fold returns which of k folds, in cross-validation, has the example with this hash.
func Fold(hash uint64, k int) int { return int(hash>>40) % k }

// An Item is an example, with how often it was added.
type Item[T comparable] struct {
	Hash   uint64
	Value  T
	Others string // its further labels, from SplitLabels
	Bytes  int    // that the value takes
	Times  int64
}

// itemBytes is what keeping an item is taken to cost, beside its value.
const itemBytes = 32

// Uncut is the Cut of a sample that has every item.
const Uncut = math.MaxUint64

// A Sample is those of one label's items that have the lowest hashes.
type Sample[T comparable] struct {
	Label string
	Items []Item[T]
	Cut   uint64 // every item whose hash is at least this has been dropped

	mu    sync.Mutex
	bytes int
}

// A Set keeps a Sample for each label, in bounded memory. Its fields must be set
// before its first use, and then its methods are safe for concurrent use.
type Set[T comparable] struct {
	// Limit returns the most bytes for each label, given how many labels there are.
	Limit func(labels int) int
	// Compare orders values whose hashes are equal, and returns 0 for copies.
	Compare func(a, b T) int
	// Clone copies a value that is to be kept.
	Clone func(T) T
	// Drop, if it is set, is given each item that is not kept.
	Drop func(label string, item Item[T])

	mu      sync.RWMutex
	samples map[string]*Sample[T]
}

// Add offers an item to the label's sample.
func (s *Set[T]) Add(label string, item Item[T]) {
	sample, limit := s.sample(label)
	sample.mu.Lock()
	kept := item.Hash < sample.Cut
	if kept {
		item.Value = s.Clone(item.Value)
		sample.Items = append(sample.Items, item)
		sample.bytes += item.Bytes + itemBytes
	}
	over := sample.bytes > limit
	sample.mu.Unlock()
	if kept && over {
		s.shrink(sample, limit)
	} else if !kept && s.Drop != nil {
		s.Drop(label, item)
	}
}

// CutOf returns the Cut of the label's sample, which can only fall.
func (s *Set[T]) CutOf(label string) uint64 {
	sample, _ := s.sample(label)
	sample.mu.Lock()
	defer sample.mu.Unlock()
	return sample.Cut
}

// Cut notes that the label's items with at least this hash are not all known, as
// when a sample from elsewhere is merged in.
func (s *Set[T]) Cut(label string, hash uint64) {
	sample, _ := s.sample(label)
	sample.mu.Lock()
	defer sample.mu.Unlock()
	sample.Cut = min(sample.Cut, hash)
}

// Samples returns the samples by label, each sorted by hash with its copies
// merged. They are valid until the next Add or Cut.
func (s *Set[T]) Samples() []*Sample[T] {
	s.mu.RLock()
	defer s.mu.RUnlock()
	samples := slices.SortedFunc(maps.Values(s.samples), func(a, b *Sample[T]) int { return strings.Compare(a.Label, b.Label) })
	for _, sample := range samples {
		s.trim(sample, s.Limit(len(samples)), -1)
	}
	return samples
}

// sample returns the label's sample, and its limit.
func (s *Set[T]) sample(label string) (*Sample[T], int) {
	s.mu.RLock()
	sample, labels := s.samples[label], len(s.samples)
	s.mu.RUnlock()
	if sample != nil {
		return sample, s.Limit(labels)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.samples == nil {
		s.samples = map[string]*Sample[T]{}
	}
	if s.samples[label] == nil {
		label = strings.Clone(label)
		s.samples[label] = &Sample[T]{Label: label, Cut: Uncut}
	}
	limit := s.Limit(len(s.samples))
	for _, other := range s.samples {
		s.shrink(other, limit)
	}
	return s.samples[label], limit
}

// shrink trims a sample once it is well over the limit, so as to sort seldom.
func (s *Set[T]) shrink(sample *Sample[T], limit int) { s.trim(sample, limit, limit+limit/4) }

// trim cuts a sample of more than tolerated bytes down to the limit.
func (s *Set[T]) trim(sample *Sample[T], limit, tolerated int) {
	var dropped []Item[T]
	sample.mu.Lock()
	if sample.bytes > tolerated {
		sample.merge(s.Compare)
		dropped = sample.cut(limit)
	}
	sample.mu.Unlock()
	if s.Drop != nil {
		for _, item := range dropped {
			s.Drop(sample.Label, item)
		}
	}
}

// merge sorts the items and joins the copies.
func (s *Sample[T]) merge(compare func(a, b T) int) {
	order := func(a, b Item[T]) int {
		if a.Hash != b.Hash {
			return cmp.Compare(a.Hash, b.Hash)
		}
		return cmp.Or(compare(a.Value, b.Value), a.Bytes-b.Bytes, strings.Compare(a.Others, b.Others))
	}
	sortAgain(s.Items, order)
	merged := s.Items[:0]
	for _, item := range s.Items {
		if last := len(merged) - 1; last >= 0 && order(merged[last], item) == 0 {
			merged[last].Times += item.Times
		} else {
			merged = append(merged, item)
		}
	}
	clear(s.Items[len(merged):])
	s.Items = merged
}

// sortAgain sorts items that begin with a sorted run, as the last trim leaves them.
func sortAgain[T comparable](items []T, order func(a, b T) int) {
	old := min(len(items), 1)
	for old < len(items) && order(items[old-1], items[old]) <= 0 {
		old++
	}
	added := slices.Clone(items[old:])
	slices.SortFunc(added, order)
	for len(added) > 0 {
		last := len(added) - 1
		if old > 0 && order(items[old-1], added[last]) > 0 {
			items[old+last] = items[old-1]
			old--
		} else {
			items[old+last] = added[last]
			added = added[:last]
		}
	}
}

// cut removes and returns the sorted items that are past the limit or the Cut.
func (s *Sample[T]) cut(limit int) []Item[T] {
	s.bytes = 0
	for _, item := range s.Items {
		s.bytes += item.Bytes + itemBytes
		if s.bytes > limit {
			s.Cut = min(s.Cut, item.Hash)
		}
	}
	n, _ := slices.BinarySearchFunc(s.Items, s.Cut, func(item Item[T], cut uint64) int { return cmp.Compare(item.Hash, cut) })
	dropped := slices.Clone(s.Items[n:])
	s.Items = slices.Delete(s.Items, n, len(s.Items))
	for _, item := range dropped {
		s.bytes -= item.Bytes + itemBytes
	}
	return dropped
}

// Times returns how often each item was added.
func (s *Sample[T]) Times() []int64 {
	times := make([]int64, len(s.Items))
	for i, item := range s.Items {
		times[i] = item.Times
	}
	return times
}

// SplitLabels returns the label whose sample takes an example with these labels,
// or "" if it has none, and its Item.Others. Labels cannot hold a tab.
func SplitLabels(labels []string) (first, others string) {
	if len(labels) < 2 {
		return strings.Join(labels, ""), ""
	}
	labels = slices.Compact(slices.Sorted(slices.Values(labels)))
	return labels[0], strings.Clone(strings.Join(labels[1:], "\t"))
}

// Others returns the further labels of item i.
func (s *Sample[T]) Others(i int) []string {
	return strings.FieldsFunc(s.Items[i].Others, func(r rune) bool { return r == '\t' })
}

// TrainingLimit is the Set.Limit of examples that are kept for refinement: the
// labels share 384 MB, and none has more than a quarter.
func TrainingLimit(labels int) int { return 384 << 20 / max(labels, 4) }
