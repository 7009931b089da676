// Package ngram has the set of n-gram orders, in the form that kernels and files use.
package ngram

import "fmt"

// MaxOrder is the length of the longest n-gram.
const MaxOrder = 16

// Orders is a set of n-gram lengths. Bit n-1 stands for order n.
type Orders uint16

// Check returns an error unless each order is from 1 to MaxOrder.
func Check(orders []int) error {
	for _, n := range orders {
		if n < 1 || n > MaxOrder {
			return fmt.Errorf("n-gram orders must be from 1 to %d, not %d", MaxOrder, n)
		}
	}
	return nil
}

// Of returns the set of orders that pass Check.
func Of(orders ...int) (set Orders) {
	for _, n := range orders {
		set |= 1 << (n - 1)
	}
	return set
}

// Has reports whether order n is in the set.
func (set Orders) Has(n int) bool { return set>>(n-1)&1 != 0 }

// List returns the orders, ascending.
func (set Orders) List() []int {
	var orders []int
	for n := 1; n <= MaxOrder; n++ {
		if set.Has(n) {
			orders = append(orders, n)
		}
	}
	return orders
}
