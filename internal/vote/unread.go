package vote

import (
	"math/bits"

	"github.com/hdlang/hdlang/internal/simd"
)

// A word that the memory lacks is read in two steps: its n-grams are bound, which
// starts to load their rows of the profiles, and then those are summed. Binding a
// few words before any is summed lets their waits for memory overlap.

// In a text of so few words, one that is unknown nearly always needs spelling.
const fewWords = 3

// A boundWord is an unread word whose rows are on their way.
type boundWord struct {
	index int // in the window
	grams simd.Grams
}

// shortAndUnread returns 1 if the window has few words and any is unread, or else
// 0. It has no branch, since none could be predicted.
func (b *ballot) shortAndUnread() uint {
	isShort := uint(len(b.votes)-fewWords-1) >> (bits.UintSize - 1)
	return uint(b.census.Kinds>>simd.Unread) & isShort
}

// bindUnread binds the first few unread words of part i.
func (m *Model) bindUnread(b *ballot, i int) {
	n := 0
	for k := 0; k < len(b.votes) && n < fewWords; k++ {
		if v := &b.votes[k]; v.Kind != simd.Unread || int(v.Part) != i {
			continue
		}
		w := &b.Words[k]
		if t := m.table(w.Script); t != nil && len(t.labels) > 1 {
			b.bound[n].index = k
			t.spelling.Load().Bind(&b.bound[n].grams, b.Text(*w))
			n++
		}
	}
	b.boundCount = n
}

// readBound gives a vote to each word that bindUnread took.
func (m *Model) readBound(b *ballot) {
	for n := range b.boundCount {
		w := &b.bound[n]
		b.spell(m.table(b.Words[w.index].Script), w.index, &w.grams)
	}
}

// read gives a vote to word k, which is unread.
func (b *ballot) read(t *table, k int) {
	t.spelling.Load().Bind(&b.speller.grams, b.Text(b.Words[k]))
	b.spell(t, k, &b.speller.grams)
}

// spell is read for a word whose n-grams are in g.
func (b *ballot) spell(t *table, k int, g *simd.Grams) {
	if g.Stretched {
		if b.recallUnstretched(t, k) {
			return
		}
		t.spelling.Load().Bind(g, b.Text(b.Words[k]))
	}
	b.votes[k].Set(simd.Spelled, b.speller.vote(t, g))
}
