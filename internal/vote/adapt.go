package vote

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/lexicon"
)

// An Example is a text with its label, which may be None.
type Example struct {
	Label int
	Text  string
}

// Adapt returns a model that has learned from the examples, with no need of
// the corpus that m learned from. It has so many labels, among which m's own
// have the given numbers, ascending. Each new label needs an example.
//
// The examples' words gain for their labels. A label that is new to a script
// gets a column there, which starts as a weaker copy of the nearest one. Any
// example that is still doubtful is then kept as a correction.
func (m *Model) Adapt(labels int, own []int, examples []Example) (*Model, error) {
	var numbers []int32
	for _, number := range own {
		numbers = append(numbers, int32(number))
	}
	numbers = append(numbers, int32(labels)) // for the columns that have no label
	a := &Model{labels: labels, calibration: m.calibration, seed: m.seed, subset: m.subset}
	a.corrections = renumbered(m.corrections, numbers, labels)

	used := m.readExamples(numbers, examples)
	scripts := slices.Collect(maps.Keys(used))
	for _, t := range m.tables {
		scripts = append(scripts, t.script)
	}
	slices.Sort(scripts)
	var tables []table
	for _, script := range slices.Compact(scripts) {
		base := m.table(script)
		if base == nil {
			base = m.emptyTable(script)
		}
		t, err := base.adapt(numbers, used[script])
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	a.setTables(tables)
	for label := range labels {
		if !slices.ContainsFunc(tables, func(t table) bool { return slices.Contains(t.labels, int32(label)) }) {
			return nil, WordlessError{label}
		}
	}
	a.addCorrections(examples)
	return a, nil
}

// A usage is the words that one label's examples have in one script.
type usage struct {
	words map[uint64]*usedWord
	total int
}

type usedWord struct {
	text  string
	times int
}

// usages are by label.
type usages map[int]*usage

// readExamples counts the examples' words, by script. An example counts in the
// scripts that the model knows its label in, or else in the one that it uses most.
func (m *Model) readExamples(numbers []int32, examples []Example) map[fold.Script]usages {
	known := map[int][]fold.Script{}
	for _, t := range m.tables {
		for _, label := range t.labels[:t.visible] {
			known[int(numbers[label])] = append(known[int(numbers[label])], t.script)
		}
	}
	byScript := map[fold.Script]usages{}
	scanner := fold.Scanner{Overlap: true}
	for _, e := range examples {
		for text := e.Text; text != "" && e.Label != None; {
			text = scanner.Scan(text)
			scripts := known[e.Label]
			if !slices.ContainsFunc(scanner.Words, func(w fold.Word) bool { return slices.Contains(scripts, w.Script) }) {
				scripts = []fold.Script{mainScript(scanner.Words)}
			}
			for _, w := range scanner.Words {
				if !slices.Contains(scripts, w.Script) {
					continue
				}
				if byScript[w.Script] == nil {
					byScript[w.Script] = usages{}
				}
				w = scanner.Unstretch(w, 2)
				byScript[w.Script].add(e.Label, w.Code, scanner.Text(w))
			}
		}
	}
	return byScript
}

func mainScript(words []fold.Word) (main fold.Script) {
	var chars [math.MaxUint8 + 1]int
	for _, w := range words {
		chars[w.Script] += int(w.Chars)
		if chars[w.Script] > chars[main] {
			main = w.Script
		}
	}
	return main
}

func (u usages) add(label int, code uint64, text []byte) {
	if u[label] == nil {
		u[label] = &usage{words: map[uint64]*usedWord{}}
	}
	words := u[label].words
	if words[code] == nil {
		words[code] = &usedWord{text: string(text)}
	}
	words[code].times++
	u[label].total++
}

// emptyTable returns a table for a script that m lacks, with one column for a
// new label to copy. That column has no label.
func (m *Model) emptyTable(script fold.Script) *table {
	const dim = 1 << 14
	like := &m.tables[0]
	t := &table{script: script, noise: -1, memory: lexicon.New(1), features: like.features, encoder: like.encoder}
	t.setColumns(1)
	t.labels[0], t.charSizes[0] = int32(m.labels), 1
	t.scale, t.conversion.Cap = like.scale, like.conversion.Cap
	t.conversion.Offsets[0], t.conversion.Surcharges[0] = 0, int16(like.conversion.Cap)
	t.profiles, _ = hdc.NewSparseMemory(hdc.SparseShape{Dim: dim, Profiles: 1, Planes: like.profiles.Shape().Planes})
	for row := range dim {
		t.profiles.SetWeight(0, row, math.MaxUint8)
	}
	t.priors = make([]int16, t.width())
	t.setIndexes(m.seed)
	return t
}

// adapt returns the table with its labels renumbered, and the words learned.
func (t *table) adapt(numbers []int32, used usages) (table, error) {
	var sources []int
	var labels []int32
	for column, label := range t.labels {
		if t.visible > 0 {
			sources, labels = append(sources, column), append(labels, numbers[label])
		}
	}
	var added []int
	for _, label := range slices.Sorted(maps.Keys(used)) {
		if at, found := slices.BinarySearch(labels, int32(label)); !found {
			sources = slices.Insert(sources, at, copyOf(t.nearest(used[label])))
			labels = slices.Insert(labels, at, int32(label))
			added = append(added, label)
		}
	}
	if len(sources) > maxColumns {
		return table{}, fmt.Errorf("word votes take at most %d labels in one script", maxColumns)
	}
	a := t.withColumns(sources, numbers)
	a.labels, a.visible = labels, len(labels)
	for _, label := range added {
		column, _ := a.column(label)
		a.startColumn(column, used[label])
	}
	a.learnWords(used)
	return a, nil
}
