//go:build !unix

package simd

import "testing"

// guarded returns n zero values. Only on Unix does a guard page follow them.
func guarded[T comparable](_ testing.TB, n int) []T { return make([]T, n) }
