package vote

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/lexicon"
	"github.com/hdlang/hdlang/internal/ngram"
)

// The sections of a model's file. docs/model-file.md specifies them.
const (
	// Section describes the model and its tables. A file that has it holds word votes.
	Section = "votes"
	// Folding names the rules of fold.Scanner.
	Folding = "words-15.0"

	sectionVersion = 1
	// maxWeight bounds the weights of a calibration.
	maxWeight = 1e4
)

// tableSection names one of a table's large sections, which are used in place.
func tableSection(table int, content string) string {
	return Section + "/" + strconv.Itoa(table) + "/" + content
}

// Write gives f the model's sections. What Only, WithPriors and Flat did is not part of them.
func (m *Model) Write(f *container.File) {
	var w container.Writer
	w.Int(sectionVersion)
	w.Uint(m.seed)
	w.Bool(m.subset)
	m.writeCalibration(&w)
	w.Int(len(m.corrections))
	for _, code := range slices.Sorted(maps.Keys(m.corrections)) {
		w.Fixed(code, 8)
		w.Int(int(m.corrections[code] - None))
	}
	w.Int(len(m.tables))
	for i, t := range m.tables {
		t.write(&w)
		f.Sections[tableSection(i, "memory")] = t.memory
		f.Sections[tableSection(i, "full")] = t.fullVotes
		f.Sections[tableSection(i, "long")] = t.longVotes
		f.Sections[tableSection(i, "short")] = t.shortVotes
		f.Sections[tableSection(i, "profiles")] = t.profiles.Bytes()
	}
	f.Sections[Section] = w
}

// Open returns the model in f, which has so many labels.
func Open(f *container.File, labels int) (*Model, error) {
	if f.Folding != Folding {
		return nil, fmt.Errorf("%w: it folds text by the rules %.40q", container.ErrNewer, f.Folding)
	}
	r := f.Reader(Section)
	r.Version(sectionVersion)
	m := &Model{labels: labels, seed: r.Uint(math.MaxUint64), subset: r.Bool()}
	m.readCalibration(r)
	if n := r.Int(r.Len()); n > 0 {
		m.corrections = make(map[uint64]int32, n)
		for range n {
			code := r.Fixed(8)
			m.corrections[code] = int32(r.Int(labels) + None)
		}
	}
	tables := make([]table, r.Int(math.MaxUint8))
	for i := range tables {
		t := &tables[i]
		t.memory = f.Sections[tableSection(i, "memory")]
		t.fullVotes = f.Sections[tableSection(i, "full")]
		t.longVotes = f.Sections[tableSection(i, "long")]
		t.shortVotes = f.Sections[tableSection(i, "short")]
		t.read(r, m, f.Sections[tableSection(i, "profiles")])
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	m.setTables(tables)
	return m, nil
}

func (c *calibration) writeCalibration(w *container.Writer) {
	for _, weight := range c.weights {
		w.Int(int(weight))
	}
	w.Floats(c.sharpness[:]...)
	w.Floats(c.Known[:]...)
	w.Floats(c.Language[:]...)
	used := 0
	for _, weight := range c.marks {
		if weight != 0 {
			used++
		}
	}
	w.Int(used)
	for mark, weight := range c.marks {
		if weight != 0 {
			w.Int(mark)
			w.Floats(weight)
		}
	}
}

func (c *calibration) readCalibration(r *container.Reader) {
	for role := range c.weights {
		c.weights[role] = int16(r.Int(fullWeight))
		r.Require(c.weights[role] > 0, "weight")
	}
	r.Floats(c.sharpness[:], 8)
	c.tabulate()
	r.Floats(c.Known[:], maxWeight)
	r.Floats(c.Language[:], maxWeight)
	c.marks = new(markWeights)
	for range r.Int(fold.MarkKinds) {
		mark := r.Int(fold.MarkKinds - 1)
		c.marks[mark] = r.Float(maxWeight)
	}
}

func (t *table) write(w *container.Writer) {
	w.Text(t.script.String())
	w.Int(len(t.labels))
	w.Int(t.noise + 1)
	for column, label := range t.labels {
		w.Int(int(label))
		w.Floats(t.trainedPriors[column], t.charSizes[column], t.unknownRates[column])
		w.Int(int(t.conversion.Offsets[column]))
		w.Int(int(t.conversion.Surcharges[column]))
	}
	w.Int(int(t.scale))
	w.Int(int(t.conversion.Cap))
	w.Int(int(ngram.Of(t.features.Orders...)))
	w.Int(t.profiles.Shape().Dim)
	w.Int(t.profiles.Shape().Planes)
	w.Int(len(t.adapted))
	for _, code := range slices.Sorted(maps.Keys(t.adapted)) {
		w.Fixed(code, 8)
		w.Bytes(t.adapted[code])
	}
}

func (t *table) read(r *container.Reader, m *Model, profiles []byte) {
	script, known := fold.WordScript(r.Text())
	r.Require(known, "script")
	columns := r.Int(maxColumns)
	t.script, t.noise = script, r.Int(columns)-1
	t.setColumns(columns)
	for column := range columns {
		t.labels[column] = int32(r.Int(m.labels))
		t.trainedPriors[column], t.charSizes[column], t.unknownRates[column] = r.Float(2000), r.Float(100), r.Float(1)
		t.conversion.Offsets[column], t.conversion.Surcharges[column] = int16(r.Int(maxCost)), int16(r.Int(maxCost))
		r.Require(t.charSizes[column] > 0, "size of a character")
	}
	r.Require(columns > 0 && slices.IsSorted(t.labels) && int(t.labels[0]) < m.labels, "labels")
	r.Require(t.noise < 0 || int(t.labels[t.noise]) == m.labels, "noise")
	t.scale, t.conversion.Cap = int32(r.Int(1<<16)), int32(r.Int(maxGain*costsPerBit/gainsPerBit))
	t.features.Orders = ngram.Orders(r.Int(math.MaxUint16)).List()
	shape := hdc.SparseShape{Dim: r.Int(hdc.MaxSparseDim), Profiles: columns, Planes: r.Int(8)}
	if n := r.Int(r.Len()); n > 0 {
		t.adapted = make(map[uint64]sparseVote, n)
		for range n {
			code := r.Fixed(8)
			t.adapted[code] = r.Bytes()
			r.Require(len(t.adapted[code]) <= longBytes, "vote")
			t.adapted[code] = t.adapted[code].filled()
		}
	}
	r.Require(len(t.memory) > 0 && len(t.memory)%lexicon.BucketBytes == 0 && len(t.shortVotes)%shortBytes == 0, "memory")
	if r.Err() != nil {
		return
	}
	var err error
	t.profiles, err = hdc.SparseMemoryFromBytes(shape, profiles)
	r.Require(err == nil, "profiles")
	t.encoder, _ = hdc.NewSparseEncoder(m.seed, t.features) // any set of orders is valid
	t.fullCount, t.longCount = len(t.fullVotes)/t.width(), len(t.longVotes)/longBytes
}

// maxCost bounds the offsets and surcharges of a conversion.
const maxCost = 64 * costsPerBit

// setColumns makes the slices that have an element for each column.
func (t *table) setColumns(n int) {
	t.labels = make([]int32, n)
	t.trainedPriors, t.charSizes, t.unknownRates = make([]float32, n), make([]float32, n), make([]float32, n)
	t.conversion.Offsets = slices.Repeat([]int16{math.MaxInt16}, t.width()) // so that padding gains nothing
	t.conversion.Surcharges = make([]int16, t.width())
}
