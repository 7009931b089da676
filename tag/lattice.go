package tag

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// Words are decided a window at a time, and the last few again in the next.
	windowWords  = 96
	overlapWords = 16
	maxLanguages = 16 // in a window
	fullWeight   = 16
)

// penalties are what it costs to use a language at all.
type penalties struct {
	// By language. The first is chosen with its prior, and the others pay extra: a rare
	// language is much less likely within another's text than as a text of its own.
	prior, extra []cost
	common       cost    // the extra of a common language, which the first must save to stay
	growth       float32 // see weights.Growth
}

// A lattice holds a window of words with their costs in each language, and finds
// the cheapest path through them. Its totals are costs times fullWeight.
type lattice struct {
	*penalties

	words []word
	rows  []cost // for each word, its cost in each language

	before        int   // the language of the word before the window, or -1
	first         int   // the best language for the window alone
	chosen, trial []int // sets of languages that the path may use
	path          [windowWords]int

	hopeful []int   // the languages that might be added
	in, out []int32 // totals, by language or by place in hopeful
	from    [windowWords][maxLanguages]uint8
}

type word struct {
	token      int
	switchCost cost  // just before it
	weight     int32 // of its costs, while the languages are chosen
}

func newLattice(p *penalties) lattice {
	return lattice{penalties: p, in: make([]int32, len(p.prior)), out: make([]int32, len(p.prior))}
}

func (l *lattice) reset() { l.words, l.rows, l.before = l.words[:0], l.rows[:0], -1 }

func (l *lattice) add(w word, row []cost) {
	l.words, l.rows = append(l.words, w), append(l.rows, row...)
}

func (l *lattice) row(i int) []cost { return l.rows[i*len(l.prior):][:len(l.prior)] }

// advance drops the first n words, once they are solved.
func (l *lattice) advance(n int) {
	l.before = l.path[n-1]
	l.words = l.words[:copy(l.words, l.words[n:])]
	l.rows = l.rows[:copy(l.rows, l.rows[n*len(l.prior):])]
}

// solve returns the language of each word.
func (l *lattice) solve() []int {
	if len(l.prior) == 2 {
		l.chosen = append(l.chosen[:0], 0, 1) // a language with one rival has no penalty
	} else {
		l.choose()
	}
	l.viterbi(l.chosen, false)
	return l.path[:len(l.words)]
}

func (l *lattice) penalty(language int) int32 {
	if language == l.before {
		return 0
	}
	penalty := l.extra[language]
	if language == l.first {
		penalty = l.common
	}
	return penalty * l.penaltyFactor()
}

// penaltyFactor turns a penalty into a total for the window.
func (l *lattice) penaltyFactor() int32 {
	return int32(fullWeight + float32(l.growth*float32(len(l.words))))
}

// choose starts with the best single language, and adds others while they save
// more than their penalties. The first may be a compromise, which later ones push out.
func (l *lattice) choose() {
	// Where every word has a capital, as in a title, that does not mark a name.
	if !slices.ContainsFunc(l.words, func(w word) bool { return w.weight == fullWeight }) {
		for i := range l.words {
			l.words[i].weight = fullWeight
		}
	}
	l.first = l.bestAlone()
	l.chosen = append(l.chosen[:0], l.first)
	for range maxLanguages - 1 {
		l.viterbi(l.chosen, true)
		language := l.bestAddition()
		if language < 0 {
			return
		}
		l.chosen = append(l.chosen, language)
		total := l.viterbi(l.chosen, true)
		for i := len(l.chosen) - 2; i >= 0; i-- {
			l.trial = slices.Delete(append(l.trial[:0], l.chosen...), i, i+1)
			if without := l.viterbi(l.trial, true); without < total+l.penalty(l.chosen[i]) {
				l.chosen, l.trial, total = l.trial, l.chosen, without
			}
		}
	}
}

// bestAlone returns the cheapest language for all the words.
func (l *lattice) bestAlone() int {
	totals := l.in
	for language := range totals {
		totals[language] = l.prior[language] * fullWeight
	}
	if l.before >= 0 {
		totals[l.before] = 0
	}
	for i := 0; i < len(l.words); i += 4 {
		l.addFourWords(totals, i)
	}
	return slices.Index(totals, simd.Least(totals))
}

// addFourWords adds the weighted costs of up to four words, from the given one
// on. That loads and stores the totals a quarter as often as a word at a time.
func (l *lattice) addFourWords(totals []int32, first int) {
	weighted := func(i int) ([]cost, int32) {
		if i >= len(l.words) {
			return l.row(first), 0
		}
		return l.row(i), l.words[i].weight
	}
	a, weightA := weighted(first)
	b, weightB := weighted(first + 1)
	c, weightC := weighted(first + 2)
	d, weightD := weighted(first + 3)
	a, b, c, d = a[:len(totals)], b[:len(totals)], c[:len(totals)], d[:len(totals)]
	for k := range totals {
		totals[k] += a[k]*weightA + b[k]*weightB + c[k]*weightC + d[k]*weightD
	}
}

// findHopeful lists, in order, the languages that might save more than their
// penalties. None can save more than the path's words cost, and that is usually
// less than the penalty of all but a few common languages.
func (l *lattice) findHopeful() {
	var mostSaved int32
	for i, w := range l.words {
		mostSaved += l.row(i)[l.path[i]] * w.weight
	}
	mostExtra := mostSaved / l.penaltyFactor()
	hopeful := l.hopeful[:0]
	for language, extra := range l.extra {
		if extra <= mostExtra || language == l.before || language == l.first {
			hopeful = append(hopeful, language)
		}
	}
	l.hopeful = hopeful
}

// bestAddition finds, for every hopeful language at once, how much the path would
// save by going into it and out again wherever that pays. It returns the one that
// saves most beyond its penalty, or -1.
func (l *lattice) bestAddition() int {
	l.findHopeful()
	hopeful := l.hopeful
	in, out := l.in[:len(hopeful)], l.out[:len(hopeful)] // the change so far, by where the last word is
	clear(in)
	clear(out)
	for i, w := range l.words {
		row := l.row(i)
		present, entry := row[l.path[i]], w.switchCost*fullWeight
		if i > 0 && l.path[i] != l.path[i-1] {
			entry = 0 // the path has paid for a switch here
		}
		for k, language := range hopeful {
			inside, outside := in[k], out[k]
			in[k] = min(inside, outside+entry) + (row[language]-present)*w.weight
			out[k] = min(outside, inside+entry)
		}
	}
	best, least := -1, int32(0)
	for k, language := range hopeful {
		if change := min(in[k], out[k]) + l.penalty(language); change < least && !slices.Contains(l.chosen, language) {
			best, least = language, change
		}
	}
	return best
}

// viterbi sets the path to the cheapest through the given languages, and returns its total.
func (l *lattice) viterbi(languages []int, weighted bool) int32 {
	var totals [maxLanguages]int32
	for k, language := range languages {
		if l.before >= 0 && language != l.before {
			totals[k] = l.words[0].switchCost * fullWeight
		}
	}
	var leader uint8
	var least int32
	for i, w := range l.words {
		if !weighted {
			w.weight = fullWeight
		}
		row, from := l.row(i), &l.from[i]
		rival, switched := leader, least+w.switchCost*fullWeight
		least = math.MaxInt32
		for k, language := range languages {
			total, source := totals[k], uint8(k)
			if switched < total {
				total, source = switched, rival
			}
			total += row[language] * w.weight
			totals[k], from[k] = total, source
			if total < least {
				leader, least = uint8(k), total
			}
		}
	}
	for i := len(l.words) - 1; i >= 0; i-- {
		l.path[i], leader = languages[leader], l.from[i][leader]
	}
	return least
}
