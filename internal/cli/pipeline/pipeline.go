// Package pipeline works through a reader's blocks on many cores and writes the
// results in the order of the input, in bounded memory.
//
// There is no reading or writing goroutine to hand over to. Each worker reads a
// block, works on it while it is in its own cache, and writes it when its turn
// comes. So one thread costs no more than a plain loop.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/hdlang/hdlang/internal/cli/record"
)

// budget is the most input in flight, beside the block last read.
const budget = record.MaxRecord

// Work reads a block's records once, and appends their output to out.Bytes.
// That is written even if it returns an error.
type Work func(out *Output, b *record.Block) error

// An Output is where the output of one block gathers.
type Output struct {
	Bytes []byte

	pipeline *pipeline
	turn     chan struct{} // closed once the blocks before are written
}

// Flush waits for the block's turn and writes Bytes. A Work needs it only where
// the output may be too large to hold. If it fails the run ends.
func (o *Output) Flush() error {
	p := o.pipeline
	select {
	case <-o.turn:
	case <-p.ctx.Done():
	}
	if p.ctx.Err() == nil && len(o.Bytes) > 0 {
		if _, err := p.out.Write(o.Bytes); err != nil {
			p.stop(err)
		}
	}
	o.Bytes = o.Bytes[:0]
	return context.Cause(p.ctx)
}

type pipeline struct {
	ctx           context.Context
	stop          context.CancelCauseFunc
	cores, memory *semaphore.Weighted
	out           io.Writer

	reading sync.Mutex
	in      *record.Reader
	turn    chan struct{} // that of the next block to be read
	readErr error
}

// Run works on threads of in's blocks at a time, writes their output to out, and
// closes in. Each worker gets its own Work from newWork.
// Run returns the earliest error in the order of the input.
func Run(in *record.Reader, out io.Writer, threads int, newWork func() Work) error {
	p := &pipeline{in: in, out: out, turn: make(chan struct{})}
	close(p.turn)
	p.cores, p.memory = semaphore.NewWeighted(int64(threads)), semaphore.NewWeighted(budget)
	p.ctx, p.stop = context.WithCancelCause(context.Background())
	// Spare workers keep the cores busy while others wait for their turn to write.
	for range 3*threads - 2 {
		go p.loop(newWork())
	}
	<-p.ctx.Done()
	// This waits for every Work to return, and not for a worker that is blocked on input.
	_ = p.cores.Acquire(context.Background(), int64(threads))
	go func() {
		p.reading.Lock()
		defer p.reading.Unlock()
		_ = in.Close() // nothing was written to it
	}()
	if err := context.Cause(p.ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// loop is one worker.
func (p *pipeline) loop(work Work) {
	var block record.Block
	out := Output{pipeline: p}
	for p.ctx.Err() == nil {
		done := make(chan struct{})
		weight, err := p.next(&block, &out, done)
		if err == nil {
			err = work(&out, &block)
			p.cores.Release(1)
		}
		if err := cmp.Or(out.Flush(), err); err != nil {
			p.stop(err)
			return
		}
		close(done)
		block.Shrink()
		if block.Size() == 0 {
			out.Bytes = nil
		}
		p.memory.Release(weight)
	}
}

// next reads a block, whose successor will wait for done, and takes a core and
// memory for it. Blocks take those in order, so none waits for a later one.
func (p *pipeline) next(b *record.Block, out *Output, done chan struct{}) (weight int64, err error) {
	p.reading.Lock()
	defer p.reading.Unlock()
	out.turn, p.turn = p.turn, done
	if p.readErr == nil && p.ctx.Err() == nil {
		p.readErr = p.in.Next(b)
	}
	weight = int64(min(b.Size(), budget))
	if err := cmp.Or(p.readErr, p.memory.Acquire(p.ctx, weight)); err != nil {
		return 0, err
	}
	return weight, p.cores.Acquire(p.ctx, 1)
}
