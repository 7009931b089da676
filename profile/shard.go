package profile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

// CountsMagic is how a shard of counts starts.
const CountsMagic = "HDLCOUNT"

// maxCount is far above any real count, and leaves room to add shards.
const maxCount = 1 << 48

// WriteCounts writes a shard: the counts of all the texts added so far, the
// settings that they depend on, and a few of each label's lines for calibration.
// Word lists are not part of it. The Trainer must be sparse, with NoRefinement.
func (t *Trainer) WriteCounts(w io.Writer) error {
	if err := t.checkCounting(); err != nil {
		return err
	}
	classes := slices.DeleteFunc(t.settle(), func(c *class) bool { return c.lines == 0 })
	pieces := make([][]byte, 1+len(classes))
	pieces[0] = appendCount(appendCount(appendFixed(nil, &t.counter.settings), hdc.SparseSlots(t.options.Dim)), len(classes))
	parallel(t.threads(), len(classes), func(_ *scratch, i int) { pieces[1+i] = classes[i].appendCounts(nil) })
	_, err := seal(w, CountsMagic, pieces...)
	return err
}

func (t *Trainer) checkCounting() error {
	if t.options.Dense || t.options.Epochs != NoRefinement || t.coded {
		return errors.New("shards hold counts alone: they need sparse profiles of texts, and no refinement (--epochs 0)")
	}
	return nil
}

func (c *class) appendCounts(b []byte) []byte {
	number := func(x uint64) { b = binary.AppendUvarint(b, x) }
	b = appendBytes(b, c.name)
	number(uint64(c.lines))
	number(uint64(c.bytes))
	number(uint64(c.scripts))
	for _, n := range c.dominant {
		number(uint64(n))
	}
	number(c.sample.cut)
	b = appendCount(b, len(c.sample.lines))
	for _, l := range c.sample.lines {
		number(l.hash)
		b = appendBytes(b, l.text)
		number(uint64(l.times))
	}
	if c.tally != nil {
		next := uint32(0)
		for slot, count := range c.tally.counts() {
			number(count)
			number(uint64(slot - next))
			next = slot + 1
		}
	}
	return append(b, 0)
}

// ReadCounts adds a shard from WriteCounts, just as if its texts were added. It
// refuses one that was counted with other settings, and on any error adds nothing.
func (t *Trainer) ReadCounts(r io.Reader) error {
	if err := t.checkCounting(); err != nil {
		return err
	}
	data, err := readSealed(r, CountsMagic, 0)
	if err != nil {
		return err
	}
	c, err := unseal(data, CountsMagic)
	if err != nil {
		return err
	}
	theirs, slots := readEncoder(c).settings, c.count(hdc.MaxSparseDim)
	if ours := hdc.SparseSlots(t.options.Dim); c.err == nil && (theirs != t.counter.settings || slots != ours) {
		return fmt.Errorf("the shard was counted with other settings (%s) than these (%s)", theirs.describe(slots), t.counter.describe(ours))
	}
	labels := c.count(MaxLabels)
	// The first pass only checks.
	check, names := *c, map[string]bool{}
	for range labels {
		name := string(check.bytes())
		check.require(checkLabel(name) == nil, "label")
		names[name] = true
		readClass(&check, slots, nil)
	}
	if err := check.finish(); err != nil {
		return err
	}
	t.mu.RLock()
	for name := range t.classes {
		names[name] = true
	}
	t.mu.RUnlock()
	if len(names) > MaxLabels {
		return errTooManyLabels
	}
	for range labels {
		class, limit, err := t.class(string(c.bytes()), false)
		if err != nil {
			return err
		}
		class.mu.Lock()
		readClass(c, slots, class)
		class.mu.Unlock()
		t.shrink(class, limit)
	}
	return nil
}

func (s *settings) describe(slots int) string {
	return fmt.Sprintf("seed %d, n-grams %v, words %s, fold %s, dimension up to %d", s.Seed, s.orders(), s.Words, s.Fold, slots)
}

// readClass adds one label's part of a shard to into, unless that is nil.
func readClass(c *cursor, slots int, into *class) {
	counted := census{lines: int64(c.number(maxCount)), bytes: int64(c.number(maxCount)), scripts: uint32(c.number(math.MaxUint32))}
	for script := range counted.dominant {
		counted.dominant[script] = int64(c.number(maxCount))
		c.require(counted.dominant[script] == 0 || counted.scripts>>script&1 != 0, "scripts")
	}
	if cut := c.number(math.MaxUint64); into != nil {
		into.add(&counted)
		into.sample.cut = min(into.sample.cut, cut)
	}
	for range c.count(calibrationBytes) {
		if hash, text, times := c.number(math.MaxUint64), c.bytes(), int64(c.number(maxCount)); into != nil {
			into.sample.keep(line{hash, string(text), times})
		}
	}
	next := 0
	for count := c.number(maxCount); count > 0; count = c.number(maxCount) {
		slot := next + c.count(slots)
		if next = slot + 1; c.require(slot < slots, "slot") && into != nil {
			if into.tally == nil {
				into.tally = newTally(slots)
			}
			into.tally.addSlot(uint32(slot), count)
		}
	}
}
