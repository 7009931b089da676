// Package best keeps the first few items of a stream, under some order.
package best

import "slices"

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
		l.Items = slices.Insert(l.Items[:min(len(l.Items), l.N-1)], i, item)
	}
	return &l.Items[i]
}
