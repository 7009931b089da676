package profile

import (
	"encoding/binary"
	"math/bits"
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

// appendPending appends the value that stands for a line's hashed form.
func appendPending(w container.Writer, line sample.Item[string]) container.Writer {
	w.Int(asPending)
	w.Fixed(line.Hash, 8)
	return append(w, line.Value...)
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
	var h hasher
	for i := range s.Items {
		s.Items[i].Value = string(h.hash(t, s.Items[i].Value))
	}
}

// hashed returns the hashed form of a sample's value, which may have it already.
func (t *Trainer) hashed(value string) string { return string(new(hasher).hash(t, value)) }

// A hasher is the working space for hashing lines.
type hasher struct {
	line   container.Writer
	sorter codeSorter
}

// hash is Trainer.hashed, with a result that is valid until the next call.
func (h *hasher) hash(t *Trainer, value string) []byte {
	h.line = h.line[:0]
	line, ok := readPending(value)
	if !ok {
		h.line = append(h.line, value...)
		return h.line
	}
	shift := slotShift(t.options.Dim)
	t.counter.inputs(line.Value, anyScript, func(in learn.Input) { h.write(asWindow, in.Codes, shift) })
	t.counter.fragments(line, func(in learn.Input, foreign bool) {
		if foreign {
			h.write(asForeign, in.Codes, shift)
		} else {
			h.write(asFragment, in.Codes, shift)
		}
	})
	return h.line
}

// write appends an input to the line: its role, and the gaps between its sorted slots.
func (h *hasher) write(role int, codes []hdc.Code, shift int) {
	h.line.Int(role)
	h.line.Int(len(codes))
	var last uint32
	for _, code := range h.sorter.sort(codes) {
		slot := code >> shift
		h.line.Int(int(slot - last))
		last = slot
	}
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
