package vote

import (
	"math/bits"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A window's words get their votes in steps. Each step starts to load what the
// next will read, so that many waits for memory overlap.

// scan reads the next window of text into b.Words, and leaves the rest in b.rest.
func (m *Model) scan(b *ballot, text string) {
	b.Indexes = &m.indexes
	b.rest = b.Scan(text)
	if len(b.Words) > maxWords {
		b.Words = b.Words[:maxWords]
	}
}

// In a text of so few words, one that is unknown nearly always needs spelling.
const fewWords = 3

// lookUp gives each word of the window its weight, and its vote if that is remembered.
func (m *Model) lookUp(b *ballot) {
	b.speller.reset()
	simd.Recall(&b.room, b.Words, &m.indexes, &m.weights, &b.census)
	if b.withRole(fold.Attached) == len(b.Words) && b.OpensWithHashtag() && m.splitHashtags(b) {
		simd.Recall(&b.room, b.Words, &m.indexes, &m.weights, &b.census)
	}
	b.votes = b.votes[:len(b.Words)]
	if m.revises {
		m.revise(b)
	}
	if names, anyOrdinary := b.withRole(fold.Name), b.withRole(fold.Ordinary) > 0; names > 1 || !anyOrdinary && names+b.withRole(fold.Attached) > 0 {
		b.reweighNames(anyOrdinary)
	}
	b.bound = 0
	if len(b.votes) <= fewWords && b.census.Kinds&(1<<simd.Unread) != 0 {
		m.bindUnread(b)
	}
}

// bindUnread starts to spell the unread words of a short text. readBound finishes.
func (m *Model) bindUnread(b *ballot) {
	for k := range b.votes {
		t := m.table(b.Words[k].Script)
		if b.votes[k].Kind == simd.Unread && t != nil && len(t.labels) > 1 && b.bind(&b.grams[k], t, k) {
			b.bound |= 1 << k
		}
	}
}

func (m *Model) readBound(b *ballot) {
	for ; b.bound != 0; b.bound &= b.bound - 1 {
		k := bits.TrailingZeros(b.bound)
		b.votes[k].Set(simd.Spelled, b.speller.vote(m.table(b.Words[k].Script), &b.grams[k]))
	}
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
		if t.adapted != nil {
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
		if column < len(t.isCandidate) && t.isCandidate[column] {
			return false
		}
	}
	return true
}

// bind sets g to the n-grams of word k, which is unread. It reports false if the
// word got a vote without them.
func (b *ballot) bind(g *simd.Grams, t *table, k int) bool {
	t.spelling.Bind(g, b.Text(b.Words[k]))
	if !g.Stretched {
		return true
	}
	if b.recallUnstretched(t, k) {
		return false
	}
	t.spelling.Bind(g, b.Text(b.Words[k]))
	return true
}

// read gives a vote to word k, which is unread.
func (b *ballot) read(t *table, k int) {
	if g := &b.speller.grams; b.bind(g, t, k) {
		b.votes[k].Set(simd.Spelled, b.speller.vote(t, g))
	}
}
