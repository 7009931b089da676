package hdc_test

import (
	"flag"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/race"
	"github.com/hdlang/hdlang/internal/simd"
)

// A fixed seed makes every run try the same cases. -rapid.seed overrides it.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// checkOnEachKernel tests a property on every kernel that this CPU has.
func checkOnEachKernel(t *testing.T, property func(*rapid.T)) {
	for _, k := range simd.Available() {
		t.Run(k.String(), func(t *testing.T) {
			defer simd.Use(k)()
			rapid.Check(t, property)
		})
	}
}

// drawDim covers vectors below, at and across the kernels' widths.
func drawDim(t *rapid.T) int { return 64 * rapid.IntRange(1, 35).Draw(t, "words") }

func drawVector(t *rapid.T, dim int) hdc.Vector {
	return hdc.Random(dim, rapid.Uint64().Draw(t, "seed"))
}

func wantNoAllocation(t *testing.T, name string, f func()) {
	t.Helper()
	if race.Enabled() {
		t.Skip("the race detector makes sync.Pool drop what it holds")
	}
	if n := testing.AllocsPerRun(20, f); n != 0 {
		t.Errorf("%s allocates %v times", name, n)
	}
}
