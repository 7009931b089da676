package simd

import "testing"

// eachKernel runs test once on every kernel that this CPU has.
func eachKernel(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, k := range Available() {
		t.Run(k.String(), func(t *testing.T) {
			defer Use(k)()
			test(t)
		})
	}
}
