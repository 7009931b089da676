package vote

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/lexicon"
)

// outsiderBits is what Only takes from the prior of a label that it leaves out.
// The label still competes, or a text in its language would look certain to be
// in a candidate's.
const outsiderBits = 6

// view returns a copy of m that shares its votes, after change has been applied to each table.
func (m *Model) view(change func(*table)) *Model {
	view := *m
	view.tables = slices.Clone(m.tables)
	for i := range view.tables {
		t := &view.tables[i]
		view.tableOf[t.script] = t
		change(t)
	}
	return &view
}

// Only returns a model that answers only with the labels that keep accepts.
func (m *Model) Only(keep func(label int) bool) *Model {
	view := m.view(func(t *table) {
		old := t.answers
		t.restrict(func(column int) bool { return old[column] != None && keep(int(old[column])) })
	})
	view.restricted, view.revises = true, true
	view.setCandidates()
	return view
}

// WithPriors returns a model that takes each label to be so many bits likelier than m does.
func (m *Model) WithPriors(bits func(label int) float64) *Model {
	return m.view(func(t *table) {
		t.priorBits = slices.Clone(t.priorBits)
		for column, label := range t.labels[:t.visible] {
			t.priorBits[column] += float32(bits(int(label)))
		}
		t.setPriors()
	})
}

// Flat returns a model that takes all labels to be equally likely.
func (m *Model) Flat() *Model {
	return m.view(func(t *table) {
		t.priorBits = make([]float32, len(t.labels))
		t.setPriors()
	})
}

// restrict makes candidates of the columns that keep accepts.
func (t *table) restrict(keep func(column int) bool) {
	t.answers, t.candidates = slices.Repeat([]int32{None}, len(t.labels)), make([]int, 0, t.visible)
	for column, label := range t.labels[:t.visible] {
		if keep(column) {
			t.answers[column] = label
			t.candidates = append(t.candidates, column)
		}
	}
	t.setPriors()
}

// setPriors sets the totals that a count starts from.
func (t *table) setPriors() {
	t.priors = slices.Repeat([]int16{ruledOut}, t.width())
	highest := slices.Max(t.priorBits[:t.visible])
	for column, bits := range t.priorBits {
		if column == t.noise {
			continue
		}
		bits -= highest
		if !t.isCandidate(column) {
			bits -= outsiderBits
		}
		t.priors[column] = int16(math.Round(float64(min(max(bits*totalsPerBit, -maxPrior), maxPrior))))
	}
}

// Candidates returns the labels that the model may answer with, ascending.
// The caller must not change them.
func (m *Model) Candidates() []int { return m.candidates }

func (m *Model) setCandidates() {
	isCandidate := make([]bool, m.labels)
	for i := range m.tables {
		for _, column := range m.tables[i].candidates {
			isCandidate[m.tables[i].labels[column]] = true
		}
	}
	m.candidates = make([]int, 0, m.labels)
	for label := range isCandidate {
		if isCandidate[label] {
			m.candidates = append(m.candidates, label)
		}
	}
}

// A Table describes the part of a model that is for one script.
type Table struct {
	Script   string
	Labels   []int
	Priors   []float32 // by label, in bits, as trained
	Words    int       // that it has room to remember
	Orders   []int
	Profiles *hdc.SparseMemory // one for each label, and perhaps more after those
}

// Tables describes the model.
func (m *Model) Tables() []Table {
	var tables []Table
	for _, t := range m.tables {
		table := Table{
			Script: t.script.String(), Priors: t.trainedPriors[:t.visible], Orders: t.features.Orders, Profiles: t.profiles,
			Words: t.memory.Buckets()*lexicon.Slots + len(t.adapted),
		}
		for _, label := range t.labels[:t.visible] {
			table.Labels = append(table.Labels, int(label))
		}
		tables = append(tables, table)
	}
	return tables
}

// Seed returns the seed of the profiles' hypervectors.
func (m *Model) Seed() uint64 { return m.seed }
