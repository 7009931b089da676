package vote

import (
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A window's words get their votes in steps. Each step starts to load what the
// next will read, so that many waits for memory overlap.

// scan reads the next window of text into b.words, and leaves the rest in b.rest.
func (m *Model) scan(b *ballot, text string) {
	b.rest = b.scanner.Scan(text)
	b.words = b.scanner.Words[:min(len(b.scanner.Words), maxWords)]
	for i := range b.words {
		if t := m.table(b.words[i].Script); t != nil {
			t.memory.Prefetch(b.words[i].Code)
		}
	}
}

// In a text of so few words, one that is unknown nearly always needs spelling.
const fewWords = 3

// lookUp gives each word of the window its weight, and its vote if that is remembered.
func (m *Model) lookUp(b *ballot) {
	b.speller.reset()
	words := b.words
	votes := slices.Grow(b.votes[:0], len(words))[:len(words)]
	b.votes = votes
	var roles roleCounts
	for k := range words {
		w, v := &words[k], &votes[k]
		v.weight, v.bundled = m.weights[w.Role&3], false
		roles = roles.with(w.Role)
		t := m.table(w.Script)
		if t == nil {
			v.gains, v.isFull, v.source = nil, false, Unread
			continue
		}
		t.find(v, w.Code)
		if v.source == Unread {
			b.prepareUnknown(t, k)
		} else {
			simd.Prefetch(v.gains)
		}
	}
	b.roles = roles
	if roles.of(fold.Name)+roles.of(fold.Attached) > 0 {
		b.reweighNames(roles.of(fold.Ordinary) > 0)
	}
}

// roleCounts has a byte for each fold.Role.
type roleCounts uint32

func (c roleCounts) with(role fold.Role) roleCounts { return c + 1<<(8*(role&3)) }
func (c roleCounts) of(role fold.Role) int          { return int(uint8(c >> (8 * role))) }

// prepareUnknown does what can be done early for word k, which the memory lacks.
func (b *ballot) prepareUnknown(t *table, k int) {
	w, v := &b.words[k], &b.votes[k]
	if b.scanner.IsStretched(w) {
		// A run can stand for two of its letter or for one.
		single := b.scanner.Unstretch(*w, 1)
		*w = b.scanner.Unstretch(*w, 2)
		t.find(v, w.Code)
		if v.source == Unread {
			t.find(v, single.Code)
		}
	}
	if v.source == Unread && len(b.words) <= fewWords {
		b.speller.bundle(&b.vectors[k], t, b.scanner.Text(*w))
		t.profiles.Prefetch(&b.vectors[k])
		v.bundled = true
	}
}

// spelling returns the gains that word k has by its spelling.
func (b *ballot) spelling(t *table, k int) []byte {
	if b.votes[k].bundled {
		return b.speller.vote(&b.vectors[k], t)
	}
	b.speller.bundle(&b.speller.vector, t, b.scanner.Text(b.words[k]))
	t.profiles.Prefetch(&b.speller.vector)
	return b.speller.vote(&b.speller.vector, t)
}

// spell gives word k the vote of its spelling.
func (b *ballot) spell(t *table, k int) {
	v := &b.votes[k]
	v.gains, v.isFull, v.source = b.spelling(t, k), true, Spelled
}
