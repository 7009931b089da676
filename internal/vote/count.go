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
	scanner fold.Scanner
	words   []fold.Word // of the window
	votes   []vote      // one for each
	speller speller
	path    path
	hint    Hint
	// explaining makes each part keep its words, and sharing finds small parts too.
	explaining, sharing bool
	textCode   uint64 // of the words so far, if the model has corrections
	ranked     []Result

	// parts has those of earlier windows, one for each leader, and then this window's.
	parts []part
}

// A part is the words of a text that are in one language, with their count.
type part struct {
	table  *table  // nil for words in scripts that the model lacks
	priors []int16 // the table's, or hinted
	hinted []int16
	totals []int16
	leader int   // the column with the highest total
	second int16 // the highest total of any other
	evidence

	size       float32 // in Latin letters
	ordinary   int     // how many of its words are no names or the like, if it has a size
	isLanguage float32 // the probability that its window is not code or noise
	corrected  bool    // its leader was given by an example
	words      []wordVote
}

// evidence says how well a part's words fit its leader. All are sums over the
// words, of their weights or of what is multiplied by those.
type evidence struct {
	weight  int32
	unknown int32 // words that are not remembered
	foreign int32 // words that give the leader next to nothing
	counted int32 // words whose votes were needed
}

var ballots = sync.Pool{New: func() any { return new(ballot) }} //nolint:forbidigo // the pool's own signature

func borrow() *ballot { return ballots.Get().(*ballot) }

func (b *ballot) release() {
	b.hint.n, b.sharing = 0, false
	ballots.Put(b)
}

// count sets b.parts to the parts of text.
func (m *Model) count(b *ballot, text string) {
	rest := b.scan(text)
	m.lookUp(b)
	m.countFrom(b, rest)
}

// countFrom counts the window that b has looked up, and then the rest of the text.
func (m *Model) countFrom(b *ballot, rest string) {
	b.parts, b.textCode = b.parts[:0], 0
	m.divide(b, rest != "")
	for rest != "" {
		rest = b.scan(rest)
		m.lookUp(b)
		earlier := len(b.parts)
		m.divide(b, true)
		b.merge(earlier)
	}
	if m.corrections != nil {
		m.correct(b)
	}
}

func (b *ballot) scan(text string) (rest string) {
	rest = b.scanner.Scan(text)
	b.words = b.scanner.Words[:min(len(b.scanner.Words), maxWords)]
	return rest
}

// lookUp gives each word of the window its weight, and its vote if that is remembered.
func (m *Model) lookUp(b *ballot) {
	b.speller.reset()
	b.votes = slices.Grow(b.votes[:0], len(b.words))[:len(b.words)]
	var roles uint8 // a bit for each that occurs
	for i := range b.words {
		w, v := &b.words[i], &b.votes[i]
		*v = vote{weight: m.weights[w.Role&3]}
		roles |= 1 << (w.Role & 3)
		if t := m.table(w.Script); t != nil {
			t.find(v, w.Code)
			if v.source == Unread {
				b.recallUnstretched(t, w, v)
			}
		}
	}
	if roles&(1<<fold.Name|1<<fold.Attached) != 0 {
		b.reweighNames(roles&(1<<fold.Ordinary) != 0)
	}
}

// reweighNames allows for capitals that do not each mark a name.
func (b *ballot) reweighNames(anyOrdinary bool) {
	for i := range b.words {
		switch {
		case !anyOrdinary: // as in a headline, or a text in capitals
			b.votes[i].weight = fullWeight
		case b.words[i].Role != fold.Name || i == 0:
		case b.words[i-1].Role == fold.Name: // one name of several words
			b.votes[i-1].weight, b.votes[i].weight = 1, 1
		case i > 1 && b.words[i-2].Role == fold.Name && b.words[i-1].Chars <= 3 && b.words[i-1].Script == b.words[i].Script: // joined by "of" or the like
			b.votes[i-2].weight, b.votes[i-1].weight, b.votes[i].weight = 1, 1, 1
		}
	}
}

// recallUnstretched looks for a word whose letters may have been drawn out. A
// run can stand for two of its letter or for one.
func (b *ballot) recallUnstretched(t *table, w *fold.Word, v *vote) {
	double, stretched := b.scanner.Unstretch(*w, 2)
	if !stretched {
		return
	}
	single, _ := b.scanner.Unstretch(*w, 1)
	*w = double
	t.find(v, double.Code)
	if v.source == Unread {
		t.find(v, single.Code)
	}
}

// newPart appends an empty part, reusing an old one's totals, and returns its index.
func (b *ballot) newPart(t *table) int {
	i := len(b.parts)
	b.parts = slices.Grow(b.parts, 1)[:i+1]
	p := &b.parts[i]
	p.table, p.size, p.ordinary, p.weight, p.corrected, p.words = t, 0, 0, 0, false, nil
	return i
}

// A lead that the unread words cannot overturn, with this much to spare, makes
// their spelling needless.
const safeLead = 8 * totalsPerBit

// tally adds up the votes of part i.
func (m *Model) tally(b *ballot, i int) {
	p := &b.parts[i]
	t := p.table
	p.priors = t.priors
	if b.hint.n > 0 {
		p.hinted = b.hint.raise(p.hinted, t)
		p.priors = p.hinted
	}
	p.totals = append(p.totals[:0], p.priors...)
	var unreadWeight int
	for k := range b.votes {
		if v := &b.votes[k]; v.part == i && v.full != nil {
			simd.AddVote(p.totals, v.full, v.weight)
		}
	}
	for k := range b.votes {
		v := &b.votes[k]
		if v.part != i {
			continue
		}
		if m.restricted && v.full == nil && !t.reachesCandidate(v.sparse) {
			v.sparse, v.source = nil, Unread // its spelling can still tell the candidates apart
		}
		if v.source == Unread {
			unreadWeight += int(v.weight)
		}
		for column, gain := range v.sparse.all() {
			if column < len(p.totals) { // as it is, unless the file was damaged
				p.totals[column] += int16(gain) * v.weight
			}
		}
	}
	p.leader, p.second = simd.Leaders(p.totals)

	for k := 0; unreadWeight > 0 && !p.settled(unreadWeight); k++ {
		if v := &b.votes[k]; v.part == i && v.source == Unread {
			b.spell(t, k)
			simd.AddVote(p.totals, v.full, v.weight)
			p.leader, p.second = simd.Leaders(p.totals)
			unreadWeight -= int(v.weight)
		}
	}
	b.weigh(i)
}

func (t *table) reachesCandidate(v sparseVote) bool {
	for column := range v.all() {
		if column < len(t.candidate) && t.candidate[column] {
			return true
		}
	}
	return t.candidates == 0
}

// settled reports whether the leader stays, however words of the given weight vote.
func (p *part) settled(weight int) bool {
	t := p.table
	return p.lead() > weight*int(t.conversion.Cap)*gainsPerBit/costsPerBit+safeLead && (t.candidate[p.leader] || t.candidates == 0)
}

func (p *part) lead() int { return int(p.totals[p.leader]) - int(p.second) }

// gains returns the sum of a column's gains, in totals.
func (p *part) gains(column int) int { return int(p.totals[column]) - int(p.priors[column]) }

// noiseLead returns how far the gains of noise are above the leader's total.
func (p *part) noiseLead() int {
	if p.table.noise < 0 {
		return -p.gains(p.leader)
	}
	return p.gains(p.table.noise) - int(p.totals[p.leader])
}

// A word that gains less than this for a label is foreign to it.
const ownGain = 1 * gainsPerBit

// weigh sets the evidence of part i.
func (b *ballot) weigh(i int) {
	p := &b.parts[i]
	var e evidence
	for k := range b.votes {
		v := &b.votes[k]
		if v.part != i {
			continue
		}
		weight := int32(v.weight)
		e.weight += weight
		if v.source != Remembered {
			e.unknown += weight
		}
		if v.source != Unread {
			e.counted += weight
			if v.gain(p.leader) < ownGain {
				e.foreign += weight
			}
		}
	}
	p.evidence = e
}

// spell gives word k the vote of its spelling.
func (b *ballot) spell(t *table, k int) {
	v := &b.votes[k]
	v.full, v.source = b.speller.vote(t, b.scanner.Text(b.words[k])), Spelled
}
