// Package simd holds the engine's inner loops, once for each instruction set.
//
// The portable Go version of each loop is its specification: every other
// version gives the same bits. One instruction set is chosen at start-up, the
// best that the CPU has unless HDLANG_KERNEL names another. The purego build
// tag leaves the assembly out.
package simd

import (
	"fmt"
	"os"
	"slices"
)

// A Kernel names an instruction set.
type Kernel uint8

// The kernels. Each architecture's supported function lists those it can run.
const (
	Portable Kernel = iota
	NEON
	AVX2
	AVX512
)

func (k Kernel) String() string {
	return [...]string{"portable", "neon", "avx2", "avx512"}[k]
}

var active, errForced = choose(os.Getenv("HDLANG_KERNEL"), Available())

func useSIMD() bool { return active != Portable }

// Available lists the kernels that this CPU and build can run, fastest first.
func Available() []Kernel { return append(supported(), Portable) }

// Active returns the kernel in use. If HDLANG_KERNEL names one that cannot run
// here, the fastest is in use instead and the error says so.
func Active() (Kernel, error) { return active, errForced }

// Use switches to k, one of Available, until restore is called. It is for tests
// and benchmarks: nothing else may be running a kernel meanwhile.
func Use(k Kernel) (restore func()) {
	previous := active
	active = k
	return func() { active = previous }
}

func choose(name string, available []Kernel) (Kernel, error) {
	if name == "" {
		return available[0], nil
	}
	if i := slices.IndexFunc(available, func(k Kernel) bool { return k.String() == name }); i >= 0 {
		return available[i], nil
	}
	return available[0], fmt.Errorf("HDLANG_KERNEL=%s cannot run here: choose from %v", name, available)
}
