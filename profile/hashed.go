package profile

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/sample"
)

// Shards travel between machines, so they hold no text. A Trainer that can write
// one keeps each line of its samples hashed: as the slots of its codes, sorted,
// and those of its fragments. That is all that counting and calibration read, so
// shards still give the model that one run would.
//
// Hashing a line costs several times what counting it does, and most lines that
// enter a sample leave it again. So a line is pending until it is known to stay.

// The roles of the inputs in a hashed line.
const (
	asWindow = iota
	asFragment
	asForeign
	asPending // in place of them all: the line's hash, and then its text
)

// pendingHead is how many bytes come before the text of a pending line.
const pendingHead = 1 + 8

// slotShift returns how far a code is from its slot, for profiles of up to dim rows.
func slotShift(dim int) int { return 32 - bits.TrailingZeros(uint(hdc.SparseSlots(dim))) }

// pending returns a line that stands for its hashed form.
func pending(line sample.Item[string]) sample.Item[string] {
	w := make(container.Writer, 0, pendingHead+len(line.Value))
	w.Int(asPending)
	w.Fixed(line.Hash, 8)
	line.Value = string(append(w, line.Value...))
	return line
}

// readPending returns the hash and text of a sample's value, if that is pending.
func readPending(value string) (line sample.Item[string], ok bool) {
	if len(value) < pendingHead || value[0] != asPending {
		return line, false
	}
	line.Hash, line.Value = binary.LittleEndian.Uint64([]byte(value[1:pendingHead])), value[pendingHead:]
	return line, true
}

// compareHashed orders two values as if neither were pending.
func (t *Trainer) compareHashed(a, b string) int {
	if a == b {
		return 0
	}
	return strings.Compare(t.hashed(a), t.hashed(b))
}

// hashAll leaves no line of a sample pending.
func (t *Trainer) hashAll(s *sample.Sample[string]) {
	for i := range s.Items {
		s.Items[i].Value = t.hashed(s.Items[i].Value)
	}
}

// hashed returns the hashed form of a sample's value, which may have it already.
func (t *Trainer) hashed(value string) string {
	line, ok := readPending(value)
	if !ok {
		return value
	}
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
	return string(w)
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
	if !t.options.countsOnly() {
		t.counter.inputs(line.Value, anyScript, visit)
	} else if plain, ok := readPending(line.Value); ok {
		t.counter.inputs(plain.Value, anyScript, visit)
	} else {
		t.readHashed(line.Value, false, func(in learn.Input, _ bool) { visit(in) })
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
