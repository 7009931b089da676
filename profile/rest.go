package profile

import (
	"math"
	"sync"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/sample"
)

// A label's counts take megabytes, and a line adds to them at random places. Done
// a line at a time, that would miss the cache and keep goroutines waiting at the
// label's lock. So lines wait in a backlog. A full one is counted into spare sums,
// which are then added to the label's in one pass. A shard of small labels is
// written from their backlogs, and they never need sums of their own.

// rest is the lines that a label's sample has no room for.
type rest struct {
	backlog backlog // under the class's lock

	mu   sync.Mutex
	sums sums // of the lines that have left the backlog
}

// A backlog is lines that are still to be counted, each as a sample would hold it.
type backlog struct{ container.Writer }

func (b *backlog) add(value string, times int64) {
	b.Uint(uint64(times))
	b.Text(value)
}

// all yields the lines. Their values share the backlog's memory.
func (b *backlog) all(yield func(sample.Item[string]) bool) {
	r := container.NewReader("backlog", b.Writer)
	for r.Len() > 0 {
		times := int64(r.Uint(math.MaxInt64))
		if !yield(sample.Item[string]{Value: asString(r.Bytes()), Times: times}) {
			return
		}
	}
}

// asString shares the memory of b, which must not change while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// backlogBytes is a quarter of the size of a label's sums. Counting that much text
// takes far longer than the pass over them.
func (t *Trainer) backlogBytes() int {
	if dim := t.counter.DenseDim; dim > 0 {
		return 2 * dim
	}
	return hdc.SparseSlots(t.options.Dim) / 2
}

// drop takes a line that its label's sample has no room for.
func (t *Trainer) drop(label string, line sample.Item[string]) {
	c := t.classOfSample(label)
	c.mu.Lock()
	full := t.makeRoom(&c.rest, len(line.Value))
	c.rest.backlog.add(line.Value, line.Times)
	c.mu.Unlock()
	t.handOver(&c.rest, full)
}

// makeRoom readies a backlog for about so many more bytes. It returns the lines
// that had to leave, for the caller to hand over once it has unlocked the class.
func (t *Trainer) makeRoom(r *rest, bytes int) (full backlog) {
	const headroom = 16 // for a line's length and times
	if bytes == 0 || len(r.backlog.Writer)+bytes+headroom <= cap(r.backlog.Writer) {
		return backlog{}
	}
	spare, ok := t.spareBacklogs.Get().(*backlog)
	if !ok {
		spare = &backlog{make(container.Writer, 0, t.backlogBytes())}
	}
	full, r.backlog = r.backlog, *spare
	return full
}

// handOver has a full backlog counted, by another goroutine if there may be
// several. That takes milliseconds, and a caller that works in order would hold up
// others meanwhile. It waits only while every thread has a backlog already.
func (t *Trainer) handOver(r *rest, full backlog) {
	switch {
	case len(full.Writer) == 0:
	case cap(t.counters) == 1:
		t.count(r, full)
	default:
		t.counters <- struct{}{}
		t.counting.Go(func() {
			t.count(r, full)
			<-t.counters
		})
	}
}

// count adds lines to a label's sums, and keeps their memory for another backlog.
func (t *Trainer) count(r *rest, lines backlog) {
	t.withSums(lines, func(counted *sums) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.sums.empty() {
			r.sums, *counted = *counted, sums{}
		} else {
			r.sums.merge(counted)
		}
	})
	t.spareBacklogs.Put(&backlog{lines.Writer[:0]})
}

// settle counts a label's backlog, so that its sums are complete.
func (t *Trainer) settle(r *rest) {
	if len(r.backlog.Writer) > 0 {
		t.count(r, r.backlog)
		r.backlog = backlog{}
	}
}

// withSums counts lines into spare sums, and lends those to use.
func (t *Trainer) withSums(lines backlog, use func(*sums)) {
	spare, ok := t.spareSums.Get().(*sums)
	if !ok {
		spare = new(sums)
	}
	for line := range lines.all {
		t.lineInputs(line, func(in learn.Input) { spare.add(in, line.Times, t.options.Dim) })
	}
	use(spare)
	spare.clear()
	t.spareSums.Put(spare)
}
