package vote

import (
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A ballot is the working space for one text. A long text is counted a window
// of words at a time.
type ballot struct {
	fold.Scanner        // with the words of the window
	votes        []vote // one for each
	census       simd.Census
	rest         string // of the text, after the window
	speller      speller
	bound        [fewWords]boundWord
	boundCount   int
	path         path
	hint         Hint
	// explaining makes each part keep its words, and sharing finds small parts too.
	explaining, sharing bool
	textCode            uint64 // of the words so far, if the model has corrections
	ranked              []Result

	// parts has those of earlier windows, one for each leader, and then this window's.
	parts []part

	spare simd.Tally     // for ranking
	room  [maxWords]vote // for votes
}

// A part is the words of a text that are in one language, with their count.
type part struct {
	table  *table  // nil for words in scripts that the model lacks
	priors []int16 // the table's, or hinted
	hinted []int16
	simd.Tally

	size       float32 // in Latin letters
	ordinary   int     // how many of its words are no names or the like, if it has a size
	isLanguage float32 // the probability that its window is not code or noise
	corrected  bool    // its leader was given by an example
	words      []wordVote
}

func newBallot() *ballot {
	b := new(ballot)
	b.votes = b.room[:0]
	b.spare.Totals = simd.NewTotals()
	b.newPart(nil)
	return b
}

var ballots = sync.Pool{New: func() any { return newBallot() }} //nolint:forbidigo // the pool's own signature

func borrow() *ballot { return ballots.Get().(*ballot) }

func (b *ballot) release() {
	b.hint.n, b.sharing = 0, false
	ballots.Put(b)
}

// count sets b.parts to the parts of text.
func (m *Model) count(b *ballot, text string) {
	m.readWindow(b, text)
	m.countFrom(b)
}

// countFrom counts the window that b has looked up, and then the rest of the text.
func (m *Model) countFrom(b *ballot) {
	b.parts, b.textCode = b.parts[:0], 0
	m.divide(b, b.rest != "")
	for b.rest != "" {
		m.readWindow(b, b.rest)
		earlier := len(b.parts)
		m.divide(b, true)
		b.merge(earlier)
	}
	if m.corrections != nil {
		m.correct(b)
	}
}

// newPart appends an empty part, reusing an old one's totals, and returns its index.
func (b *ballot) newPart(t *table) int {
	i := len(b.parts)
	b.parts = slices.Grow(b.parts, 1)[:i+1]
	p := &b.parts[i]
	if p.Totals == nil {
		p.Totals = simd.NewTotals()
	}
	p.table, p.size, p.ordinary, p.Weight, p.corrected, p.words = t, 0, 0, 0, false, nil
	return i
}
