package profile

import (
	"sync"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
)

const (
	// maxLineBytes divides a long document, so that no one line crowds out a sample.
	maxLineBytes = 32 << 10
	// maxHeldBytes is about the most that an intake holds back.
	maxHeldBytes = 32 << 10
)

// An intake takes some texts of one label into a Trainer. It holds back what
// they add to the label's class, so that goroutines seldom meet at its lock.
type intake struct {
	*Trainer
	class         *class
	label, others string
	scratch       scratch

	cut     uint64 // the label's sample has no room for a line whose hash is at least this
	census  census
	dropped backlog          // such lines
	value   container.Writer // of the line in hand, if it is pending
}

var intakes sync.Pool

// addTexts adds texts whose labels are split as sample.SplitLabels does.
func (t *Trainer) addTexts(c *class, label, others string, texts ...string) {
	in, ok := intakes.Get().(*intake)
	if !ok {
		in = new(intake)
	}
	in.Trainer, in.class, in.label, in.others, in.cut = t, c, label, others, sample.Uncut
	if t.options.countsOnly() {
		in.cut = t.samples.CutOf(label)
	}
	for _, text := range texts {
		for len(text) > maxLineBytes {
			end := fold.Cut(text, maxLineBytes)
			in.addLine(text[:end])
			text = text[end:]
		}
		in.addLine(text)
	}
	in.flush()
	in.Trainer, in.class = nil, nil
	intakes.Put(in)
}

func (in *intake) addLine(text string) {
	script, scripts := fold.Common, uint32(commonScript)
	// The hash is of the folded text, so that two spellings of a line are held out together.
	var hash uint64
	in.counter.windows(&in.scratch, text, func(w window) {
		script, scripts, hash = w.dominant(), scripts|w.scripts, sample.Hash(hash, w.chars)
		in.rare.addWindow(w)
	})
	if hash == 0 {
		hash = sample.HashText(text)
	}
	in.census.lines++
	in.census.bytes += int64(len(text))
	in.census.scripts |= scripts
	in.census.dominant[script]++

	line := sample.Item[string]{Hash: hash, Value: text, Others: in.others, Bytes: len(text), Times: 1}
	if !in.options.countsOnly() {
		in.samples.Add(in.label, line)
		return
	}
	in.value = appendPending(in.value[:0], line)
	line.Value = asString(in.value) // the sample and the backlog both copy it
	if hash < in.cut {
		in.samples.Add(in.label, line)
		in.cut = in.samples.CutOf(in.label)
		return
	}
	in.dropped.add(line.Value, line.Times)
	if len(in.dropped.Writer) >= maxHeldBytes {
		in.flush()
	}
}

// flush adds what was held back to the class.
func (in *intake) flush() {
	c := in.class
	c.mu.Lock()
	c.add(&in.census)
	full := in.makeRoom(&c.rest, len(in.dropped.Writer))
	c.rest.backlog.Writer = append(c.rest.backlog.Writer, in.dropped.Writer...)
	c.mu.Unlock()
	in.handOver(&c.rest, full)
	in.census, in.dropped.Writer = census{}, in.dropped.Writer[:0]
}
