package profile

import (
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/sample"
)

// Shards travel between machines, so they hold no text. A Trainer that can write
// one keeps each line of its samples hashed: as the slots of its codes, sorted,
// and those of its fragments. That is all that counting and calibration read, so
// shards still give the model that one run would.

// The roles of the inputs in a hashed line.
const (
	asWindow = iota
	asFragment
	asForeign
)

// slotShift returns how far a code is from its slot, for profiles of up to dim rows.
func slotShift(dim int) int { return 32 - bits.TrailingZeros(uint(hdc.SparseSlots(dim))) }

// hashed returns a line with its text replaced.
func (t *Trainer) hashed(line sample.Item[string]) sample.Item[string] {
	var w container.Writer
	shift := slotShift(t.options.Dim)
	write := func(role int, in learn.Input) {
		w.Int(role)
		w.Int(len(in.Codes))
		slices.Sort(in.Codes)
		var last hdc.Code
		for _, code := range in.Codes {
			w.Int(int(code>>shift - last>>shift))
			last = code
		}
	}
	t.counter.inputs(line.Value, anyScript, func(in learn.Input) { write(asWindow, in) })
	t.counter.fragments(line, func(in learn.Input, foreign bool) {
		if foreign {
			write(asForeign, in)
		} else {
			write(asFragment, in)
		}
	})
	line.Value = string(w)
	return line
}

// readHashed visits the inputs of a hashed line: its windows, or else its fragments.
func (t *Trainer) readHashed(line string, fragments bool, visit func(in learn.Input, foreign bool)) {
	r, shift := container.NewReader("line", []byte(line)), slotShift(t.options.Dim)
	for r.Len() > 0 && r.Err() == nil {
		role := r.Int(asForeign)
		codes := make([]hdc.Code, r.Int(r.Len()))
		var code hdc.Code
		for i := range codes {
			code += hdc.Code(r.Int(hdc.MaxSparseDim)) << shift
			codes[i] = code
		}
		if len(codes) > 0 && (role != asWindow) == fragments {
			visit(learn.Input{Codes: codes}, role == asForeign)
		}
	}
}

// lineInputs visits the windows of a line from a sample, for counting or bundling.
func (t *Trainer) lineInputs(line sample.Item[string], visit func(learn.Input)) {
	if t.options.countsOnly() {
		t.readHashed(line.Value, false, func(in learn.Input, _ bool) { visit(in) })
	} else {
		t.counter.inputs(line.Value, anyScript, visit)
	}
}

// lineFragments is lineInputs for a line's fragments.
func (t *Trainer) lineFragments(line sample.Item[string], visit func(in learn.Input, foreign bool)) {
	if t.options.countsOnly() {
		t.readHashed(line.Value, true, visit)
	} else {
		t.counter.fragments(line, visit)
	}
}
