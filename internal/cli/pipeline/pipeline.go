// Package pipeline works through a reader's blocks on many cores and writes the
// results in the order of the input, in bounded memory.
//
// There is no reading or writing goroutine to hand over to. Each worker reads a
// block, works on it while it is in its own cache, and writes it when its turn
// comes. So one thread costs no more than a plain loop.
package pipeline

import (
	"context"
	"errors"
	"io"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/hdlang/hdlang/internal/cli/record"
)

const (
	// budget is the most input in flight, beside the block last read.
	budget = record.MaxRecord
	// soloBytes is how much input Run's caller works on alone, since waking other
	// threads takes longer than answering a few lines.
	soloBytes = 4 << 10
)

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
	first := p.newWorker(newWork())
	first.read()
	for taken := first.weight; !first.stopped && (threads == 1 || taken < soloBytes); taken += first.weight {
		first.step()
	}
	if first.stopped {
		p.closeInput()
	} else {
		p.share(first, threads, newWork)
	}
	if err := context.Cause(p.ctx); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// share gives the rest of the run to first and to new workers, each on a
// goroutine of its own. It waits for every Work to return, and not for a worker
// that is blocked on input.
func (p *pipeline) share(first *worker, threads int, newWork func() Work) {
	go first.loop()
	// Spare workers keep the cores busy while others wait for their turn to write.
	for range 3 * (threads - 1) {
		w := p.newWorker(newWork())
		go func() {
			w.read()
			w.loop()
		}()
	}
	<-p.ctx.Done()
	_ = p.cores.Acquire(context.Background(), int64(threads))
	go p.closeInput()
}

func (p *pipeline) closeInput() {
	p.reading.Lock()
	defer p.reading.Unlock()
	_ = p.in.Close() // nothing was written to it
}
