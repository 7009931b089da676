package vote

import "github.com/hdlang/hdlang/internal/simd"

// A run of one letter may stand for three of it, as the memory has for common
// words, or for two or for one. Each language gains by the reading that suits it.

// readingLoss is what a reading loses to each longer one that is remembered.
const readingLoss = 1 * gainsPerBit

// recallUnstretched shortens word k, which is unread and stretched. It reports
// whether that gave it a vote from the memory.
func (b *ballot) recallUnstretched(t *table, k int) bool {
	w := &b.Words[k]
	triple, single := b.Unstretch(*w, 3), b.Unstretch(*w, 1)
	*w = b.Unstretch(*w, 2)
	var gains []byte
	var loss uint8
	for _, code := range [...]uint64{triple.Code, w.Code, single.Code} {
		var reading vote
		t.find(&reading, code)
		if reading.Kind == simd.Unread || t.missesCandidates(&reading) {
			continue
		}
		if gains == nil {
			gains = b.speller.newVote(t)
			clear(gains)
			b.votes[k].Set(simd.Full, gains)
		}
		raise(gains, &reading, loss)
		loss += readingLoss
	}
	return gains != nil
}

// raise lifts each of a full vote's gains to v's, less loss.
func raise(gains []byte, v *vote, loss uint8) {
	lift := func(column int, gain uint8) { gains[column] = max(gains[column], gain-min(gain, loss)) }
	if v.Kind.IsFull() {
		for column, gain := range v.Gains(len(gains)) {
			lift(column, gain)
		}
		return
	}
	for column, gain := range sparseVote(v.Gains(len(gains))).all() {
		if column < len(gains) { // as it is, unless the file was damaged
			lift(column, gain)
		}
	}
}
