package pipeline

import (
	"cmp"

	"github.com/hdlang/hdlang/internal/cli/record"
)

// A worker takes one block after another through its Work.
type worker struct {
	*pipeline
	work    Work
	output  Output
	stopped bool

	block  record.Block  // the one in hand
	weight int64         // its share of the budget
	done   chan struct{} // its successor waits for this
	err    error         // why there is no block, if there is none
}

func (p *pipeline) newWorker(work Work) *worker {
	return &worker{pipeline: p, work: work, output: Output{pipeline: p}}
}

// read takes the next block, and a core and memory for it. Blocks take those in
// order, so none waits for a later one.
func (w *worker) read() {
	w.reading.Lock()
	defer w.reading.Unlock()
	w.done = make(chan struct{})
	w.output.turn, w.turn = w.turn, w.done
	if w.readErr == nil && w.ctx.Err() == nil {
		w.readErr = w.in.Next(&w.block)
	}
	w.weight = int64(min(w.block.Size(), budget))
	w.err = cmp.Or(w.readErr, w.memory.Acquire(w.ctx, w.weight))
	if w.err == nil {
		w.err = w.cores.Acquire(w.ctx, 1)
	}
}

// step works on the block in hand, writes its output and reads the next.
func (w *worker) step() {
	err := w.err
	if err == nil {
		err = w.work(&w.output, &w.block)
		w.cores.Release(1)
	}
	if err := cmp.Or(w.output.Flush(), err); err != nil {
		w.stop(err)
		w.stopped = true
		return
	}
	close(w.done)
	w.block.Shrink()
	if w.block.Size() == 0 {
		w.output.Bytes = nil
	}
	w.memory.Release(w.weight)
	w.read()
}

// loop steps until the run ends.
func (w *worker) loop() {
	for !w.stopped {
		w.step()
	}
}
