package vote

import (
	"math"
	"math/bits"
)

// Adapting a model's votes makes most of a user's examples right, but cannot
// make all of them so without harm to other text. The model keeps a code of each
// of the rest, with its label.

// extendTextCode binds the window's words into the code of the text. Texts that
// differ only in case and punctuation have one code.
func (b *ballot) extendTextCode() {
	for _, w := range b.Words {
		b.textCode = (bits.RotateLeft64(b.textCode, 23) ^ w.Code) * 0x9E3779B97F4A7C15
	}
}

// isCorrected reports whether a text of one window has a correction.
func (m *Model) isCorrected(b *ballot) bool {
	b.textCode = 0
	b.extendTextCode()
	_, found := m.corrections[b.textCode]
	return found
}

// correctedLead makes a corrected label all but certain.
const correctedLead = 24 * totalsPerBit

// correct makes the text one part with its corrected label as leader, if it has one.
func (m *Model) correct(b *ballot) {
	label, found := m.corrections[b.textCode]
	if !found {
		return
	}
	if label == None {
		b.parts = b.parts[:0]
		return
	}
	for i := range b.parts {
		p := &b.parts[i]
		if p.table == nil {
			continue
		}
		if column, found := p.table.column(int(label)); found && p.table.isCandidate(column) {
			p.Second, p.Top = p.Top, int16(min(int(p.Top)+correctedLead, math.MaxInt16))
			p.Totals[column] = p.Top
			p.Leader, p.isLanguage, p.corrected = column, 1, true
			b.parts[0], b.parts[i] = b.parts[i], b.parts[0]
			b.parts = b.parts[:1]
			return
		}
	}
}

// addCorrections keeps the examples that the model does not surely get right.
// Of examples with one text, the label that most have wins.
func (m *Model) addCorrections(examples []Example) {
	const sure = 0.9
	type correction struct {
		code  uint64
		label int
	}
	times, winners := map[correction]int{}, map[uint64]int{}
	uncorrected := *m
	uncorrected.corrections = map[uint64]int32{} // not nil, so that counting gives a text its code
	b := newBallot()
	for _, e := range examples {
		uncorrected.count(b, e.Text)
		c := correction{b.textCode, e.Label}
		times[c]++
		rival := correction{c.code, winners[c.code]}
		if c.code == 0 || rival != c && times[rival] >= times[c] {
			continue
		}
		winners[c.code] = e.Label
		delete(m.corrections, c.code)
		if r := uncorrected.answer(b); r.Label != e.Label || r.Label != None && r.Confidence < sure {
			m.corrections[c.code] = int32(e.Label)
		}
	}
}
