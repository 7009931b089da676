package tag

import (
	"math"
	"slices"
)

// A lattice holds a window of words with their costs in each language, and finds
// the cheapest path through them.
type lattice struct {
	*tariff
	words []word
	costs []float32 // a row for each word, of each language's cost
	all   []float32 // room for the costs of all the model's labels

	before int32   // the language of the word before the window, or -1
	chosen []int32 // the languages that the path may use
	path   []int32 // by word
	trial  []int32

	in, out []float32 // by language, for bestAddition
	from    [windowWords][maxLanguages]uint8
}

// A tariff is what it costs to use each language at all.
type tariff struct {
	fees []float32
	// Languages that are romanised informally are written among English as a rule.
	english   int32 // or -1
	romanised []int32
}

type word struct {
	token  int
	entry  float32 // the cost of a switch just before it
	weight float32 // of its costs, while the languages are chosen
}

func newLattice(t *tariff, labels int) *lattice {
	n := len(t.fees)
	return &lattice{
		tariff: t, costs: make([]float32, windowWords*n), all: make([]float32, labels),
		in: make([]float32, n), out: make([]float32, n),
	}
}

func (l *lattice) reset() { l.words, l.before = l.words[:0], -1 }

func (l *lattice) row(i int) []float32 { return l.costs[i*len(l.fees):][:len(l.fees)] }

// advance drops the first n words, once they are solved.
func (l *lattice) advance(n int) {
	l.before = l.path[n-1]
	copy(l.costs, l.costs[n*len(l.fees):len(l.words)*len(l.fees)])
	l.words = slices.Delete(l.words, 0, n)
}

// solve returns the language of each word.
func (l *lattice) solve() []int32 {
	l.path = resize(l.path, len(l.words))
	if len(l.fees) == 2 {
		l.chosen = append(l.chosen[:0], 0, 1) // a language with one rival has no fee
	} else {
		l.choose()
	}
	l.viterbi(l.chosen, false)
	return l.path
}

func (l *lattice) fee(language int32) float32 {
	if language == l.before {
		return 0
	}
	if language == l.english && slices.ContainsFunc(l.chosen, func(c int32) bool { return slices.Contains(l.romanised, c) }) {
		return partnerFee * l.fees[language]
	}
	return l.fees[language]
}

// choose starts with the best single language, and adds others while they save
// more than their fees. The first may be a compromise that two later ones undo.
func (l *lattice) choose() {
	// In a title, or in capitals throughout, they do not mark names.
	if !slices.ContainsFunc(l.words, func(w word) bool { return w.weight == 1 }) {
		for i := range l.words {
			l.words[i].weight = 1
		}
	}
	l.chosen = l.chosen[:0]
	l.chosen = append(l.chosen, l.bestAlone())
	for i := range l.path {
		l.path[i] = l.chosen[0]
	}
	for range maxLanguages - 1 {
		language, ok := l.bestAddition()
		if !ok {
			return
		}
		l.chosen = append(l.chosen, language)
		cost := l.viterbi(l.chosen, true)
		for i := len(l.chosen) - 2; i >= 0; i-- {
			l.trial = slices.Delete(append(l.trial[:0], l.chosen...), i, i+1)
			if without := l.viterbi(l.trial, true); without < cost+l.fee(l.chosen[i]) {
				l.chosen, l.trial, cost = l.trial, l.chosen, without
			}
		}
		l.viterbi(l.chosen, true)
	}
}

var partnerFee = knob("PF", 0)
var aloneFee = knob("AF", 0.1)

func (l *lattice) bestAlone() int32 {
	totals := l.in
	for language := range totals {
		totals[language] = aloneFee * l.fee(int32(language))
	}
	for i, w := range l.words {
		for language, cost := range l.row(i)[:len(totals)] {
			totals[language] += cost * w.weight
		}
	}
	return int32(slices.Index(totals, slices.Min(totals)))
}

// bestAddition finds, for every language at once, how much the path would save
// by going into it and out again wherever that pays. It returns the one that
// saves most beyond its fee.
func (l *lattice) bestAddition() (best int32, ok bool) {
	in, out := l.in, l.out[:len(l.in)] // the change in cost so far, by where the last word is
	clear(in)
	clear(out)
	for i, w := range l.words {
		row := l.row(i)[:len(in)]
		present, entry := row[l.path[i]], w.entry
		if i > 0 && l.path[i] != l.path[i-1] {
			entry = 0 // the path has paid for a switch here
		}
		for language, cost := range row {
			a, b := in[language], out[language]
			in[language] = lesser(a, b+entry) + (cost-present)*w.weight
			out[language] = lesser(b, a+entry)
		}
	}
	var least float32
	for language := range int32(len(in)) {
		if change := lesser(in[language], out[language]) + l.fee(language); change < least && !slices.Contains(l.chosen, language) {
			best, least, ok = language, change, true
		}
	}
	return best, ok
}

// viterbi sets the path to the cheapest through the given languages, and returns its cost.
func (l *lattice) viterbi(languages []int32, weighted bool) float32 {
	var totals [maxLanguages]float32
	for k, language := range languages {
		if l.before >= 0 && language != l.before {
			totals[k] = l.words[0].entry
		}
	}
	var leader uint8
	var least float32
	for i, w := range l.words {
		if !weighted {
			w.weight = 1
		}
		row, from, rival, switched := l.row(i), &l.from[i], leader, least+w.entry
		least = math.MaxFloat32
		for k, language := range languages {
			total := totals[k]
			if from[k] = uint8(k); switched < total {
				total, from[k] = switched, rival
			}
			if totals[k] = total + row[language]*w.weight; totals[k] < least {
				leader, least = uint8(k), totals[k]
			}
		}
	}
	for i := len(l.words) - 1; i >= 0; i-- {
		l.path[i], leader = languages[leader], l.from[i][leader]
	}
	return least
}

// lesser is min for floats that are neither negative zero nor NaN, and quicker.
func lesser(a, b float32) float32 { return min(a, b) }
