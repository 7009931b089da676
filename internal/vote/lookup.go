package vote

import (
	"iter"
	"math/bits"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A window's words get their votes in steps. Each step starts to load what the
// next will read, so that many waits for memory overlap.

// A ballotSet has a bit for each of a batch's ballots that needs a step.
type ballotSet uint32

// add puts in ballot i if needs is 1. Unlike a branch on that, it cannot mispredict.
func (s *ballotSet) add(i int, needs uint) { *s |= ballotSet(needs) << (i & 31) }

func (s ballotSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for s != 0 && yield(bits.TrailingZeros32(uint32(s))) {
			s &= s - 1
		}
	}
}

// readWindow reads the first window of text into b and looks it up.
func (m *Model) readWindow(b *ballot, text string) {
	all := []*ballot{b}
	m.scanAll(all, []string{text})
	m.lookUpAll(all)
}

// scanAll reads the first window of each text into its ballot's Words, and leaves the rest in rest.
func (m *Model) scanAll(all []*ballot, texts []string) {
	texts = texts[:len(all)]
	for i, b := range all {
		if b.Indexes != &m.indexes {
			b.Indexes = &m.indexes
		}
		b.rest = b.Scan(texts[i])
		if len(b.Words) > maxWords {
			b.Words = b.Words[:maxWords]
		}
	}
}

// lookUpAll gives each word its weight, and its vote if that is remembered or if the window is short.
func (m *Model) lookUpAll(all []*ballot) {
	var short ballotSet
	for i, b := range all {
		b.speller.reset()
		simd.Recall(&b.room, b.Words, &m.indexes, &m.weights, &b.census)
		b.votes = b.votes[:len(b.Words)]
		if b.withRole(fold.Ordinary) == 0 || b.nearNames() != 0 || len(b.Words) > nearNamesWords || m.revises {
			m.review(b)
		}
		short.add(i, b.shortAndUnread())
	}
	for i := range short.all() {
		m.bindUnread(all[i], 0)
	}
	for i := range short.all() {
		m.readBound(all[i])
	}
}

// review is the part of looking up that most texts do not need.
func (m *Model) review(b *ballot) {
	if b.withRole(fold.Attached) == len(b.Words) && b.OpensWithHashtag() && m.splitHashtags(b) {
		simd.Recall(&b.room, b.Words, &m.indexes, &m.weights, &b.census)
		b.votes = b.votes[:len(b.Words)]
	}
	if m.revises {
		m.revise(b)
	}
	b.reweighNames()
}

// withRole returns how many of the window's words have a role.
func (b *ballot) withRole(role fold.Role) int { return int(b.census.Roles[role]) }

// revise changes the remembered votes as Adapt and Only require.
func (m *Model) revise(b *ballot) {
	for k := range b.votes {
		v, t := &b.votes[k], m.table(b.Words[k].Script)
		if t == nil {
			continue
		}
		if t.adaptedCodes.mayHave(b.Words[k].Code) {
			t.findAdapted(v, b.Words[k].Code)
		}
		if m.restricted && t.missesCandidates(v) {
			v.Kind = simd.Unread // its spelling can still tell the candidates apart
			b.census.Kinds |= 1 << simd.Unread
		}
	}
}

// missesCandidates reports whether a vote is only for labels that cannot be answers.
func (t *table) missesCandidates(v *vote) bool {
	if v.Kind.IsFull() || len(t.candidates) == 0 || len(t.candidates) == t.visible && t.adapted == nil {
		return false // Subset keeps no such vote in the memory
	}
	for column := range sparseVote(v.Gains(0)).all() {
		if column < len(t.answers) && t.isCandidate(column) {
			return false
		}
	}
	return true
}
