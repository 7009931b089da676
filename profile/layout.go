package profile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// layOut gives the model empty tables, as large as the data can fill and the
// file's size allows.
func (j *job) layOut(margin bool) error {
	m := j.model
	m.setTables(j.groupByScript())
	if m.Dense {
		m.tables[0].dense = hdc.MemoryFromWords(int(m.DenseDim), simd.AlignedWords(len(m.labels)*int(m.DenseDim/64)))
		return nil
	}
	size := int64(cmp.Or(j.options.Size, 12e6))
	if j.options.Size == 0 && j.options.Dim > 0 {
		size = maxFileBytes
	} else if j.options.Size == 0 && margin {
		size = min(max(8e6, 4e5*int64(len(m.labels))), 32e6)
	}
	size = min(size, maxFileBytes)
	m.Planes = uint8(cmp.Or(j.options.Planes, j.planesFor(size, margin)))

	// The header's size depends on the dimensions only by their digits and the padding.
	room := size - int64(len(m.tables))*(2*cacheLine+8)
	if err := j.allocate(make([]float64, len(m.tables)), 0); err != nil {
		return err
	}
	room -= m.fileSize()
	wanted, bytes := make([]float64, len(m.tables)), 0.0
	for i := range m.tables {
		wanted[i] = j.wantedRows(&m.tables[i], margin)
		bytes += wanted[i] * float64(m.tables[i].sparse.Shape().RowBytes())
	}
	if room <= 0 || j.options.Dim > 0 && bytes > float64(room) {
		return fmt.Errorf("%d labels with these settings do not fit in %d bytes", len(m.labels), size)
	}
	return j.allocate(wanted, min(1, float64(room)/bytes))
}

func (j *job) allocate(rows []float64, factor float64) (err error) {
	for i := range j.model.tables {
		t := &j.model.tables[i]
		shape := hdc.SparseShape{Dim: max(1, int(rows[i]*factor)), Profiles: len(t.labels), Planes: int(j.model.Planes)}
		if t.sparse, err = hdc.NewSparseMemory(shape); err != nil {
			return err
		}
	}
	return nil
}

// planesFor trades planes for rows when the size is tight.
func (j *job) planesFor(size int64, margin bool) int {
	perLabel := size / int64(len(j.classes))
	switch {
	case margin && perLabel >= 100e3:
		return 8
	case margin || perLabel >= 400e3:
		return 4
	}
	return 2
}

// wantedRows returns a table's dimension if size were no object. Where it is,
// all shrink alike.
func (j *job) wantedRows(t *table, margin bool) float64 {
	if j.options.Dim > 0 {
		return float64(j.options.Dim)
	}
	var bytes float64
	for _, label := range t.labels {
		bytes += float64(j.classes[label].bytes) + float64(len(j.classes[label].words.text))
	}
	rows := min(max(4*bytes, 1<<14), 1<<20)
	if len(t.labels) == 1 {
		return min(rows, 1<<15) // it has only to tell its language from noise
	}
	if margin {
		return rows
	}
	// With fewer labels there are fewer n-grams to keep apart.
	widest := slices.MaxFunc(j.model.tables, func(a, b table) int { return len(a.labels) - len(b.labels) })
	return rows * math.Pow(float64(len(t.labels))/float64(len(widest.labels)), 0.35)
}

// groupByScript puts labels in one table if they share a script, directly or
// through others. A label has a script if one of its lines in fifty is mainly in it.
func (j *job) groupByScript() []table {
	var all census
	var groups []uint32
	used := make([]uint32, len(j.classes))
	for label, c := range j.classes {
		all.add(&c.census)
		for script, lines := range c.dominant {
			// Lines without letters say nothing of scripts, unless they are most of the label.
			if lines*50 >= c.lines && (fold.Script(script) != fold.Common || lines*2 >= c.lines) {
				used[label] |= 1 << script
			}
		}
		joined := used[label]
		groups = slices.DeleteFunc(groups, func(group uint32) bool {
			if group&used[label] != 0 {
				joined |= group
			}
			return group&used[label] != 0
		})
		groups = append(groups, joined)
	}
	if len(groups) == 1 || j.options.Dense || slices.Contains(used, 0) || slices.Contains(used, commonScript) {
		groups = []uint32{all.scripts | commonScript}
	}
	slices.Sort(groups)
	tables := make([]table, len(groups))
	for i, scripts := range groups {
		var labels []int32
		for label := range used {
			if used[label]&^scripts == 0 {
				labels = append(labels, int32(label))
			}
		}
		tables[i] = newTable(scripts, labels)
	}
	return tables
}
