// Package pipeline works through a reader's blocks on many cores and writes the
// results in the order of the input, in bounded memory.
//
// There is no reading or writing goroutine to hand over to. Each worker reads a
// block, works on it while it is in its own cache, and writes whatever is next in
// order. So one thread costs no more than a plain loop, and while one worker
// waits on a slow pipe another is already writing the last answer.
package pipeline

import (
	"context"
	"errors"
	"io"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/hdlang/hdlang/internal/cli/record"
)

// budget is the most input in flight, beside the block last read.
const budget = record.MaxRecord

// Work calls b.Each once, and appends its output for the block to out. What it
// returns with an error is still written.
type Work func(out []byte, b *record.Block) ([]byte, error)

type slot struct {
	block  record.Block
	index  int
	weight int64
	out    []byte
	err    error
}

type pipeline struct {
	ctx    context.Context
	stop   context.CancelCauseFunc
	free   chan *slot
	memory *semaphore.Weighted

	// working is held for reading by every call of a Work, so that Run can wait
	// for those and not for a worker that is blocked on input.
	working sync.RWMutex

	reading sync.Mutex
	in      *record.Reader
	read    int
	ended   bool

	writing  sync.Mutex
	out      io.Writer
	finished []*slot // by index, modulo its length
	written  int
}

// Run gives each of in's blocks to one of threads workers, writes their output
// to out, and closes in. It calls newWork once for each worker, before any starts.
// It returns the earliest error in the order of the input.
func Run(in *record.Reader, out io.Writer, threads int, newWork func() Work) error {
	// Spare slots let a worker go on when its block finishes out of turn.
	slots := 3*threads - 2
	p := &pipeline{in: in, out: out, free: make(chan *slot, slots), finished: make([]*slot, slots), memory: semaphore.NewWeighted(budget)}
	p.ctx, p.stop = context.WithCancelCause(context.Background())
	for range slots {
		p.free <- new(slot)
	}
	works := make([]Work, threads)
	for i := range works {
		works[i] = newWork()
	}
	var workers sync.WaitGroup
	for _, work := range works {
		workers.Go(func() {
			for s := p.next(); s != nil; s = p.next() {
				if s.out = s.out[:0]; s.err == nil {
					s.out, s.err = work(s.out, &s.block)
				}
				p.deliver(s)
				p.working.RUnlock()
			}
		})
	}
	<-p.ctx.Done()
	p.working.Lock()
	defer p.working.Unlock()
	if err := context.Cause(p.ctx); !errors.Is(err, io.EOF) {
		go func() {
			workers.Wait()
			_ = in.Close() // the first error is the one to report
		}()
		return err
	}
	return nil
}

// next returns a slot with the next block or the reader's error, and holds
// p.working; or it returns nil if there is no more to do.
func (p *pipeline) next() *slot {
	var s *slot
	select {
	case s = <-p.free:
	case <-p.ctx.Done():
		return nil
	}
	p.reading.Lock()
	defer p.reading.Unlock()
	if p.ended || p.ctx.Err() != nil {
		return nil
	}
	s.err = p.in.Next(&s.block)
	s.index, s.weight = p.read, int64(min(s.block.Size(), budget))
	p.read, p.ended = p.read+1, s.err != nil
	if p.memory.Acquire(p.ctx, s.weight) != nil {
		return nil
	}
	if p.working.RLock(); p.ctx.Err() != nil {
		p.working.RUnlock()
		return nil
	}
	return s
}

// deliver files s, and writes all that is now next in order.
func (p *pipeline) deliver(s *slot) {
	p.writing.Lock()
	defer p.writing.Unlock()
	p.finished[s.index%len(p.finished)] = s
	for p.ctx.Err() == nil {
		first := &p.finished[p.written%len(p.finished)]
		if s, *first = *first, nil; s == nil {
			return
		}
		if len(s.out) > 0 {
			if _, err := p.out.Write(s.out); err != nil {
				s.err = err
			}
		}
		if s.err != nil {
			p.stop(s.err)
			return
		}
		if s.block.Shrink(); s.block.Size() == 0 {
			s.out = nil
		}
		p.written++
		p.memory.Release(s.weight)
		p.free <- s
	}
}
