// Package best keeps the first k items of a stream, under some order.
package best

import "slices"

// Insert puts item in its place in sorted, after any equal items, and returns
// the first k of the result. It allocates only if sorted lacks room for k.
// An insertion moves the items behind it, so k should be hundreds at most.
func Insert[T comparable](sorted []T, k int, item T, compare func(a, b T) int) []T {
	at := len(sorted)
	for at > 0 && compare(item, sorted[at-1]) < 0 {
		at--
	}
	if at >= k {
		return sorted
	}
	if len(sorted) < k {
		sorted = append(sorted, item)
	}
	copy(sorted[at+1:], sorted[at:])
	sorted[at] = item
	return sorted
}

// A List holds the N least of the items that it was given, each once. If Compare
// is a total order, the result does not depend on the order of adding.
type List[T comparable] struct {
	N       int
	Compare func(a, b T) int
	Items   []T // sorted
}

// Admits reports whether item would be in the list after Add.
func (l *List[T]) Admits(item T) bool {
	return len(l.Items) < l.N || l.N > 0 && l.Compare(item, l.Items[l.N-1]) <= 0
}

// Add puts item in its place, if it has one, and returns the item that stands
// there, until the next call: an earlier one, if that compares as equal.
func (l *List[T]) Add(item T) *T {
	if !l.Admits(item) {
		return nil
	}
	i, found := slices.BinarySearchFunc(l.Items, item, l.Compare)
	if !found {
		l.Items = Insert(l.Items, l.N, item, l.Compare)
	}
	return &l.Items[i]
}
