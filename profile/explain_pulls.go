package profile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
)

// A sparse distance is a sum over the text's bits, so it divides exactly: the
// spans that pick a bit share what it costs.
//
// A dense distance is not a sum, since a majority vote stands between the n-grams
// and the vector. But the vector is close to a multiple of the votes' total. So
// an n-gram pulls by its own distances times that multiple, which least squares
// finds, and the vote's rounding is left as a remainder.

// An attribution divides one table's distances among the spans of a text.
type attribution struct {
	bundles *bundles
	table   *table
	columns []int

	words, features ledger
	opening         string
	scripts         uint32

	// Of the window in hand.
	text    string
	offsets []int // in text, by character
	wordAt  []int // the index in words.list, by character; -1 for a space or a word without room

	grams  map[int]*hdc.Encoder // dense, by order
	vector hdc.Vector
	pulls  []float64
}

func newAttribution(b *bundles, t *table, columns []int) *attribution {
	a := &attribution{bundles: b, table: t, columns: columns, pulls: make([]float64, len(columns))}
	if b.dense != nil {
		a.grams, a.vector = map[int]*hdc.Encoder{}, hdc.New(b.DenseDim)
		for _, order := range b.Orders.List() {
			a.grams[order] = hdc.NewEncoder(b.DenseDim, b.Seed, order)
		}
	}
	return a
}

// read takes text through the windows and the routing that measure does.
func (a *attribution) read(text string) {
	b, s := a.bundles, borrow()
	defer s.release()
	for text != "" {
		w, rest := b.next(s, text)
		s.reset()
		b.route(s, w, text[:len(text)-len(rest)])
		text = rest
		i := slices.IndexFunc(s.parts, func(p part) bool { return p.table == a.table })
		if i < 0 {
			continue
		}
		w = b.withoutUnmet(s, w).only(s, a.table.scripts)
		a.open(w.chars)
		switch {
		case len(a.columns) < 2:
		case b.dense != nil:
			a.divideDense(w.chars)
		default:
			a.divideSparse(w, s.parts[i].pending.Codes)
		}
	}
}

// open makes chars the window in hand, and counts its words.
func (a *attribution) open(chars []rune) {
	a.text, a.offsets, a.wordAt = string(chars), a.offsets[:0], a.wordAt[:0]
	a.opening = cmp.Or(a.opening, strings.TrimSpace(a.text))
	word := -1
	for offset, c := range a.text {
		a.scripts |= 1 << fold.ScriptOf(c)
		if c == ' ' {
			word = -1
		} else if a.text[offset-1] == ' ' {
			text, _, _ := strings.Cut(a.text[offset:], " ")
			word = a.words.count(text, Word, len(a.columns))
		}
		a.offsets, a.wordAt = append(a.offsets, offset), append(a.wordAt, word)
	}
	a.offsets = append(a.offsets, len(a.text))
}

func (a *attribution) countSpan(start, end int, kind FeatureKind) int {
	text := a.text[a.offsets[start]:a.offsets[end]]
	if kind != NGram {
		text = text[1 : len(text)-1]
	}
	return a.features.count(text, kind, len(a.columns))
}

// creditWords shares pulls among the words that a span touches.
func (a *attribution) creditWords(start, end int, pulls []float64) {
	if end-start == 1 && a.text[a.offsets[start]] == ' ' { // a dense unigram, between two words
		start, end = max(start-1, 0), min(end+1, len(a.wordAt))
	}
	words := make([]int, 0, 8)
	for i := start; i < end; i++ {
		if a.text[a.offsets[i]] != ' ' && (i == start || a.text[a.offsets[i-1]] == ' ') {
			words = append(words, a.wordAt[i])
		}
	}
	for _, word := range words {
		a.words.credit(word, pulls, 1/float64(len(words)))
	}
}

func (a *attribution) divideSparse(w window, codes []hdc.Code) {
	dim := a.table.Sparse().Shape().Dim
	sharers := make(map[int]int, len(codes))
	for _, code := range codes {
		sharers[hdc.SparseBit(code, dim)]++
	}
	var last hdc.SparseSpan
	var feature int
	for span := range a.bundles.binder(w).Spans(w.chars) {
		bit := hdc.SparseBit(span.Code, dim)
		share := 1 / float64(sharers[bit])
		for i, column := range a.columns {
			a.pulls[i] = float64(a.table.Sparse().Weight(column, bit)) * share
		}
		toPulls(a.pulls)
		span.Code = 0 // a word's second code is not a second occurrence
		if span != last {
			feature, last = a.countSpan(span.Start, span.End, [...]FeatureKind{NGram, Word, WordPair}[span.Words]), span
		}
		a.features.credit(feature, a.pulls, 1)
		a.creditWords(span.Start, span.End, a.pulls)
	}
}

// divideDense leaves each feature with the pulls of one occurrence, for scaleToVote.
func (a *attribution) divideDense(chars []rune) {
	for _, order := range a.bundles.Orders.List() {
		for start := 0; start+order <= len(chars); start++ {
			feature := a.countSpan(start, start+order, NGram)
			if feature < 0 {
				continue
			}
			f := &a.features.list[feature]
			if f.Count == 1 {
				a.grams[order].Encode(a.vector, chars[start:start+order])
				for i, column := range a.columns {
					f.Pulls[i] = float64(hdc.Distance(a.vector, a.table.Dense().At(column)))
				}
				toPulls(f.Pulls)
			}
			a.creditWords(start, start+order, f.Pulls)
		}
	}
}

// scaleToVote multiplies the pulls by what one vote does to the text's vector.
func (a *attribution) scaleToVote(majority hdc.Vector) {
	total := 0
	for _, f := range a.features.list {
		total += f.Count
	}
	unit := 1 + total>>30 // so that the counters cannot overflow
	votes := hdc.NewBundler(majority.Dim())
	for _, f := range a.features.list {
		chars := []rune(f.Text)
		a.grams[len(chars)].Encode(a.vector, chars)
		votes.AddWeighted(a.vector, int32(f.Count/unit))
	}
	var along, squares float64
	for bit, count := range votes.Counts() {
		sum := float64(count) * float64(unit)
		along += sum * (float64(majority.Words()[bit/64]>>(bit%64)&1)*2 - 1)
		squares += sum * sum
	}
	vote := along / max(squares, 1)
	for _, f := range a.features.list {
		f.multiply(vote * float64(f.Count))
	}
	for _, f := range a.words.list {
		f.multiply(vote)
	}
}

func (f Feature) multiply(factor float64) {
	for i := range f.Pulls {
		f.Pulls[i] *= factor
	}
}

// toPulls turns distances into how far each is below their mean.
func toPulls(distances []float64) {
	var sum float64
	for _, d := range distances {
		sum += d
	}
	for i, d := range distances {
		distances[i] = sum/float64(len(distances)) - d
	}
}

// maxFeatures bounds the memory that a text of any length takes to explain.
const maxFeatures = 1 << 16

// A ledger adds up the pulls of each distinct feature.
type ledger struct {
	list  []Feature
	index map[featureKey]int
}

type featureKey struct {
	text string
	kind FeatureKind
}

// count notes an occurrence, and returns the feature's index, or -1 if there is no room.
func (l *ledger) count(text string, kind FeatureKind, contenders int) int {
	i, ok := l.index[featureKey{text, kind}]
	if !ok {
		i = len(l.list)
		if i == maxFeatures || contenders < 2 {
			return -1
		}
		if l.index == nil {
			l.index = map[featureKey]int{}
		}
		text = strings.Clone(text)
		l.index[featureKey{text, kind}] = i
		l.list = append(l.list, Feature{Text: text, Kind: kind, Pulls: make([]float64, contenders)})
	}
	l.list[i].Count++
	return i
}

func (l *ledger) credit(feature int, pulls []float64, share float64) {
	if feature >= 0 {
		for i, pull := range pulls {
			l.list[feature].Pulls[i] += pull * share
		}
	}
}

// close returns the features, strongest first, and then what they lack of totals.
func (l *ledger) close(totals []float64) []Feature {
	rest := Feature{Kind: Remainder, Pulls: slices.Clone(totals)}
	for _, f := range l.list {
		for i, pull := range f.Pulls {
			rest.Pulls[i] -= pull
		}
	}
	list := append([]Feature{}, l.list...)
	slices.SortStableFunc(list, func(a, b Feature) int { return cmp.Compare(slices.Max(b.Pulls), slices.Max(a.Pulls)) })
	const roundingError = 1e-4
	if slices.ContainsFunc(rest.Pulls, func(pull float64) bool { return math.Abs(pull) > roundingError }) {
		list = append(list, rest)
	}
	return list
}
