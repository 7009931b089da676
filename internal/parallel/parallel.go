// Package parallel shares a loop among goroutines.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// maxWorkers bounds the memory that callers keep for each worker.
const maxWorkers = 256

// Workers returns how many goroutines a setting for threads allows. The setting 0 is GOMAXPROCS.
func Workers(threads int) int { return min(cmp.Or(threads, runtime.GOMAXPROCS(0)), maxWorkers) }

// For calls work for each i below n, and waits. Calls that may overlap get
// different workers, which are numbered below Workers(threads).
func For(threads, n int, work func(worker, i int)) {
	var next atomic.Int64
	run := func(worker int) {
		for {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			work(worker, i)
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(Workers(threads), n); worker++ {
		wg.Go(func() { run(worker) })
	}
	run(0)
	wg.Wait()
}
