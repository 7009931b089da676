package profile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/migrate"
	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/sample"
)

const (
	// countsVersion 1 held the lines of its samples as text.
	countsVersion = 2
	// maxCount is far above any real count, and leaves room to add shards.
	maxCount = 1 << 48
)

// WriteCounts writes a shard: the counts of all the texts added so far, the
// settings that they depend on, and the hashed features of a few of each label's
// lines, for calibration. It holds no readable text but the labels, and no word
// lists. The Trainer must be sparse, with NoRefinement.
func (t *Trainer) WriteCounts(w io.Writer) error {
	if err := t.checkCounting(); err != nil {
		return err
	}
	corpora := t.corpora()
	pieces := make([]container.Writer, 1+len(corpora))
	pieces[0].Int(countsVersion)
	pieces[0].Int(hdc.SparseSlots(t.options.Dim))
	pieces[0].Int(len(corpora))
	// Growing each piece by itself would leave several times its size in garbage.
	buffers := make([]container.Writer, parallel.Workers(t.options.Threads))
	parallel.For(t.options.Threads, len(corpora), func(worker, i int) {
		buffer := buffers[worker][:0]
		t.writeCorpus(&buffer, corpora[i])
		pieces[1+i], buffers[worker] = slices.Clone(buffer), buffer
	})
	f := container.File{Magic: container.ShardMagic, Folding: container.FirstFolding, Sections: map[string][]byte{
		container.Encoding: t.counter.section(),
	}}
	f.SetPieces(container.Counts, pieces)
	t.rare.list(&f)
	_, err := f.WriteTo(w)
	return err
}

func (t *Trainer) checkCounting() error {
	if !t.options.countsOnly() || t.codes != nil {
		return errors.New("shards hold counts alone: they need sparse profiles of texts, and no refinement (--epochs 0)")
	}
	return nil
}

func (t *Trainer) writeCorpus(w *container.Writer, c corpus) {
	w.Text(c.Label)
	w.Uint(uint64(c.lines))
	w.Uint(uint64(c.bytes))
	w.Texts(scriptNames(c.scripts))
	for set := c.scripts; set != 0; set &= set - 1 {
		w.Uint(uint64(c.dominant[firstScript(set)]))
	}
	w.Uint(c.Cut)
	w.Int(len(c.Items))
	var h hasher
	for _, line := range c.Items {
		w.Uint(line.Hash)
		w.Bytes(h.hash(t, line.Value))
		w.Uint(uint64(line.Times))
		w.Int(line.Bytes)
	}
	t.withSums(c.rest.backlog, func(total *sums) {
		total.merge(&c.rest.sums)
		writeSlots(w, &total.slots)
	})
}

// writeSlots writes each count with the gap before its slot, and then a 0.
func writeSlots(w *container.Writer, counts *slotCounts) {
	next := uint32(0)
	for slot, count := range counts.all {
		w.Uint(count)
		w.Uint(uint64(slot - next))
		next = slot + 1
	}
	w.Uint(0)
}

// ReadCounts adds a shard from WriteCounts, just as if its texts were added. It
// refuses one that was counted with other settings, and on any error adds nothing.
func (t *Trainer) ReadCounts(r io.Reader) error {
	if err := t.checkCounting(); err != nil {
		return err
	}
	data, err := container.ReadAll(r, container.ShardMagic)
	if err != nil {
		return err
	}
	f, err := migrate.Open(data, container.ShardMagic)
	if err != nil {
		return err
	}
	shard, err := t.readShard(f)
	if err != nil {
		return err
	}
	rare, _, err := readRareScripts(f)
	if err != nil {
		return err
	}
	t.mu.RLock()
	labels := maps.Clone(t.classes)
	t.mu.RUnlock()
	for _, counted := range shard {
		labels[counted.label] = nil
	}
	if err := learn.CheckShape(len(labels), t.options.Dim); err != nil {
		return err
	}
	for _, counted := range shard {
		t.rare.addShard(rare, counted.scripts)
		if err := t.merge(counted); err != nil {
			return err
		}
	}
	return nil
}

// counted is one label's part of a shard.
type counted struct {
	label string
	census
	cut   uint64
	items []sample.Item[string]
	slots container.Reader // at its counts, which are too many to unpack beforehand
}

// readShard checks all of a shard, and that it suits the Trainer.
func (t *Trainer) readShard(f *container.File) ([]counted, error) {
	theirs, err := readSettings(f)
	r := f.Reader(container.Counts)
	version := r.Version(countsVersion)
	slots, ourSlots := r.Int(hdc.MaxSparseDim), hdc.SparseSlots(t.options.Dim)
	if err := errors.Join(checkFolding(f), err, r.Err()); err != nil {
		return nil, err
	}
	if theirs != t.counter.settings || slots != ourSlots {
		return nil, fmt.Errorf("the shard was counted with other settings (%s) than these (%s)", theirs.describe(slots), t.counter.describe(ourSlots))
	}
	shard := make([]counted, r.Int(MaxLabels))
	for i := range shard {
		shard[i] = t.readCounted(r, version)
		readSlots(r, slots, func(uint32, uint64) {})
	}
	return shard, r.Close()
}

func (s settings) describe(slots int) string {
	return fmt.Sprintf("seed %d, n-grams %v, words %s, fold %s, dimension up to %d", s.Seed, s.Orders.List(), s.Words, s.Fold, slots)
}

// readCounted leaves r at the label's counts.
func (t *Trainer) readCounted(r *container.Reader, version int) (c counted) {
	c.label = r.Text()
	r.Require(learn.CheckLabel(c.label) == nil, "label")
	c.lines, c.bytes = int64(r.Uint(maxCount)), int64(r.Uint(maxCount))
	for _, name := range r.Texts(fold.Scripts) {
		script := readScript(r, name)
		c.scripts |= 1 << script
		c.dominant[script] = int64(r.Uint(maxCount))
	}
	c.cut = r.Uint(math.MaxUint64)
	for range r.Int(min(calibrationBytes, r.Len())) {
		line := sample.Item[string]{Hash: r.Uint(math.MaxUint64), Value: r.Text(), Times: int64(r.Uint(maxCount))}
		if version == 1 {
			line.Bytes = len(line.Value)
			line.Value = string(appendPending(nil, line))
		} else {
			line.Bytes = r.Int(maxLineBytes)
		}
		c.items = append(c.items, line)
	}
	c.slots = *r
	return c
}

// readSlots visits each of a label's slots that has a count.
func readSlots(r *container.Reader, slots int, visit func(slot uint32, count uint64)) {
	next := 0
	for {
		count := r.Uint(maxCount)
		if count == 0 {
			return
		}
		slot := next + r.Int(slots)
		if r.Require(slot < slots, "slot") {
			visit(uint32(slot), count)
		}
		next = slot + 1
	}
}

func (t *Trainer) merge(from counted) error {
	c, err := t.class(from.label)
	if err != nil {
		return err
	}
	c.mu.Lock()
	c.add(&from.census)
	c.mu.Unlock()
	c.rest.mu.Lock()
	readSlots(&from.slots, hdc.SparseSlots(t.options.Dim), func(slot uint32, count uint64) {
		c.rest.sums.counts(t.options.Dim).add(slot, count)
	})
	c.rest.mu.Unlock()
	t.samples.Cut(from.label, from.cut)
	for _, line := range from.items {
		t.samples.Add(from.label, line)
	}
	return nil
}
