package learn

import (
	"fmt"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/simd"
)

// layOut gives each problem empty profiles, as large as its data can fill and
// the size allows.
func (j *job) layOut() error {
	if j.Method == Bundling {
		for _, p := range j.problems {
			p.dense = hdc.MemoryFromWords(j.Dim, simd.AlignedWords(len(p.labels)*(j.Dim/64)))
		}
		return nil
	}
	size := j.sizeLimit()
	planes := j.planesFor(size)
	room, wanted := float64(size), 0.0
	for _, p := range j.problems {
		if err := p.allocate(1, planes); err != nil {
			return err
		}
		const dimDigits = 3 // that a description's dimension may yet grow by
		description, profiles := p.Marshal()
		room -= float64(len(description) + dimDigits + len(profiles))
		wanted += float64(j.wantedRows(p) * float64(p.sparse.Shape().RowBytes()))
	}
	if room <= 0 || j.Dim > 0 && wanted > room {
		return fmt.Errorf("%d labels with these settings do not fit in that size", j.labelCount)
	}
	for _, p := range j.problems {
		if err := p.allocate(int(j.wantedRows(p)*min(1, room/wanted)), planes); err != nil {
			return err
		}
	}
	return nil
}

func (p *problem) allocate(rows, planes int) (err error) {
	p.sparse, err = hdc.NewSparseMemory(hdc.SparseShape{Dim: max(rows, 1), Profiles: p.columns(), Planes: planes})
	return err
}

// sizeLimit returns the most bytes for all the classifiers.
func (j *job) sizeLimit() int {
	switch {
	case j.Size > 0:
		return min(j.Size, container.MaxBytes)
	case j.Dim > 0:
		return container.MaxBytes
	case j.Method == Margins:
		return min(max(7.9e6, 3e4*j.labelCount), 64e6)
	}
	return 12e6
}

// planesFor trades planes for rows when the size is tight.
func (j *job) planesFor(size int) int {
	perLabel := size / j.labelCount
	switch {
	case j.Planes > 0:
		return j.Planes
	case j.Method == Margins && perLabel >= 20e3:
		return 8
	case j.Method == Margins || perLabel >= 400e3:
		return 4
	}
	return 2
}

// wantedRows returns a problem's dimension if size were no object. Where it is,
// all shrink alike.
func (j *job) wantedRows(p *problem) float64 {
	if j.Dim > 0 {
		return float64(j.Dim)
	}
	var bytes int64
	for _, class := range p.classes {
		bytes += class.Bytes
	}
	rows := float64(min(max(4*bytes, 1<<14), 1<<20, maxCells/int64(j.labelCount)))
	if len(p.labels) == 1 {
		return min(rows, 1<<15) // it has only to tell its label from noise
	}
	if j.Method == Margins {
		return rows
	}
	// With fewer labels there are fewer features to keep apart.
	widest := slices.MaxFunc(j.problems, func(a, b *problem) int { return len(a.labels) - len(b.labels) })
	return rows * math.Pow(float64(len(p.labels))/float64(len(widest.labels)), 0.35)
}
