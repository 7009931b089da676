package profile

import (
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
)

const (
	// maxLineBytes divides a long document, so that no one line crowds out a sample.
	maxLineBytes = 32 << 10
	// maxHeldCodes is about the most that an intake holds back.
	maxHeldCodes = 1 << 20
)

// An intake takes some texts of one label into a Trainer. It holds back what
// they add to the label's class, so that goroutines seldom meet at its lock, and
// its counts seldom move from one core's cache to another's.
type intake struct {
	*Trainer
	class         *class
	label, others string
	scratch       scratch

	cut    uint64 // the label's sample has no room for a line whose hash is at least this
	census census
	codes  []hdc.Code // of such lines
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
	var last window
	in.counter.windows(&in.scratch, text, func(w window) {
		script, scripts, hash = w.dominant(), scripts|w.scripts, sample.Hash(hash, w.chars)
		in.rare.addWindow(w)
		last = w
	})
	if hash == 0 {
		hash = sample.HashText(text)
	}
	in.census.lines++
	in.census.bytes += int64(len(text))
	in.census.scripts |= scripts
	in.census.dominant[script]++

	line := sample.Item[string]{Hash: hash, Value: text, Others: in.others, Bytes: len(text), Times: 1}
	switch {
	case !in.options.countsOnly():
		in.samples.Add(in.label, line)
	case hash < in.cut:
		in.samples.Add(in.label, pending(line))
		in.cut = in.samples.CutOf(in.label)
	case len(text) <= fold.Window: // its only window is still at hand
		in.count(last)
	default:
		in.counter.windows(&in.scratch, text, in.count)
	}
}

// count takes a window of a line that the sample has no room for.
func (in *intake) count(w window) {
	if w.empty() {
		return
	}
	in.codes = in.counter.binder(w).AppendCodes(in.codes, w.chars)
	if len(in.codes) >= maxHeldCodes {
		in.flush()
	}
}

// flush adds what was held back to the class.
func (in *intake) flush() {
	in.class.mu.Lock()
	defer in.class.mu.Unlock()
	in.class.add(&in.census)
	if len(in.codes) > 0 {
		in.class.rest.add(learn.Input{Codes: in.codes}, 1, in.options.Dim)
	}
	in.census, in.codes = census{}, in.codes[:0]
}
