package profile

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A Model holds a profile for each label. It never changes, and is safe for
// concurrent use.
type Model struct {
	encoder
	calibration
	labels     []string // sorted
	tables     []table
	tableOf    [fold.Scripts]int8 // -1 for a script that no table has
	candidates *bitset.BitSet     // of labels; nil means all
	kind       string
	attachment []byte
}

// A table holds the profiles of labels that share scripts. The slices of floats
// have an element for each label, and are padded for simd.Nearest.
type table struct {
	scripts uint32
	labels  []int32 // ascending indices into Model.labels
	sparse  *hdc.SparseMemory
	dense   *hdc.Memory
	offsets []float32 // added to the distance, times the square root of the text's bits
	priors  []float32 // the cost in bits from class weights
	biases  []float32 // the priors, and what Only and WithPriors add
	usual   float32   // the distance for each bit of the labels' own texts
	columns []int32   // of the labels that are candidates
}

func newTable(scripts uint32, labels []int32) table {
	n := (len(labels) + simd.Lanes - 1) / simd.Lanes * simd.Lanes
	t := table{scripts: scripts, labels: labels, offsets: make([]float32, n), priors: make([]float32, n), biases: make([]float32, n)}
	for i := range n {
		if i < len(labels) {
			t.columns = append(t.columns, int32(i))
		} else {
			t.biases[i] = float32(math.Inf(1))
		}
	}
	return t
}

func (t *table) dim() int {
	if t.dense != nil {
		return t.dense.Dim()
	}
	return t.sparse.Shape().Dim
}

func (m *Model) setTables(tables []table) {
	m.tables = tables
	for script := range m.tableOf {
		m.tableOf[script] = int8(slices.IndexFunc(tables, func(t table) bool { return t.scripts>>script&1 != 0 }))
	}
}

// Labels returns the model's labels, sorted. It includes those that Only left out.
func (m *Model) Labels() []string { return slices.Clone(m.labels) }

// Info describes a model.
type Info struct {
	Dense  bool        `json:"dense"`
	NGrams []int       `json:"ngrams"`
	Words  Words       `json:"words"`
	Fold   Fold        `json:"fold"`
	Planes int         `json:"planes"`
	Seed   uint64      `json:"seed"`
	Size   int         `json:"size"` // of its file, in bytes
	Tables []TableInfo `json:"tables"`
	// Priors are the class weights that the model keeps, where they are not 1.
	Priors map[string]float64 `json:"priors,omitempty"`
}

// TableInfo describes the profiles of labels that share scripts.
type TableInfo struct {
	Scripts []string `json:"scripts"`
	Labels  []string `json:"labels"`
	Dim     int      `json:"dim"`
}

// Info returns the model's settings and shape.
func (m *Model) Info() Info {
	info := Info{
		Dense: m.Dense, NGrams: m.orders(), Words: m.Words, Fold: m.Fold, Planes: int(m.Planes), Seed: m.Seed,
		Size: int(m.fileSize()), Priors: map[string]float64{},
	}
	for _, t := range m.tables {
		ti := TableInfo{Dim: t.dim()}
		for script := range fold.Script(fold.Scripts) {
			if t.scripts>>script&1 != 0 {
				ti.Scripts = append(ti.Scripts, script.String())
			}
		}
		for column, label := range t.labels {
			ti.Labels = append(ti.Labels, m.labels[label])
			if cost := t.priors[column]; cost != 0 {
				info.Priors[m.labels[label]] = float64(float32(math.Exp2(-float64(cost))))
			}
		}
		info.Tables = append(info.Tables, ti)
	}
	return info
}

// Attach returns the model with data of the caller's own in its file. Packages
// that build on profiles, such as tag, keep their tables there, and say by kind
// what the model is for. Neither copies data.
func (m *Model) Attach(kind string, data []byte) *Model {
	attached := *m
	attached.kind, attached.attachment = kind, data
	return &attached
}

// Attachment returns what Attach was given; kind is empty for a plain classifier.
func (m *Model) Attachment() (kind string, data []byte) { return m.kind, m.attachment }
