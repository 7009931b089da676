package translit

import (
	"cmp"
	"maps"
	"slices"
)

// Aligning a pair gives each roman letter a piece of the native word, which is
// often empty: k-a-h-i-n is क, nothing, ह, ी and ं. Nobody says which, so the
// probabilities of the pieces are found by expectation-maximisation over every way of
// cutting the pairs.

const (
	maxPiece    = 4 // symbols, as for the x in एक्स
	alignPasses = 7
	// alignSample is the most pairs that the probabilities are found from, to bound memory.
	alignSample = 1 << 16
	cells       = (maxLetters + 1) * (maxSymbols + 1)
)

// lengthBias keeps one letter from taking a whole syllable while others go empty.
var lengthBias = [maxPiece + 1]float64{1, 1, 0.3, 0.09, 0.027}

// A pair is one word in letters and in symbols.
type pair struct{ roman, native string }

// A cut is a roman word with the rank, among its letter's pieces, of each piece.
type cut struct {
	roman string
	ranks []byte
	times int // that it counts
}

// A link is a letter with a piece, or a symbol with a chunk.
type link struct {
	subject byte
	answer  string
}

// commonest sets each subject's answers to its n most used.
func commonest(answers [][]string, uses map[link]float64, n int) {
	for _, l := range slices.SortedFunc(maps.Keys(uses), func(a, b link) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a.answer, b.answer))
	}) {
		if len(answers[l.subject]) < n {
			answers[l.subject] = append(answers[l.subject], l.answer)
		}
	}
}

// An edge gives a letter a piece. It leads from one cell to another, and a cell
// is a number of letters and a number of symbols.
type edge struct {
	from, to uint16
	link     int32
}

// A lattice is every way to cut a pair: its edges, letter by letter. The last
// edge leads to the last cell.
type lattice []edge

type aligner struct {
	ids           map[link]int32
	links         []link
	probabilities []float64 // by link, with the lengthBias
	sample        []lattice
	times         []float64 // that each of the sample counts
}

func (a *aligner) lattice(l lattice, p pair) lattice {
	l, width := l[:0], len(p.native)+1
	for i := range len(p.roman) {
		for start := range min(i*maxPiece+1, width) {
			least := max(start, len(p.native)-(len(p.roman)-1-i)*maxPiece)
			for end := least; end <= min(start+maxPiece, len(p.native)); end++ {
				l = append(l, edge{uint16(i*width + start), uint16((i+1)*width + end), a.id(link{p.roman[i], p.native[start:end]})})
			}
		}
	}
	return l
}

func (a *aligner) id(l link) int32 {
	id, ok := a.ids[l]
	if !ok {
		id = int32(len(a.links))
		a.ids[l] = id
		a.links = append(a.links, l)
		a.probabilities = append(a.probabilities, 0)
	}
	return id
}

// improve makes one pass of expectation-maximisation, and returns how often
// each link is expected to be used.
func (a *aligner) improve() []float64 {
	uses := make([]float64, len(a.links))
	var before, after [cells]float64
	for k, l := range a.sample {
		last := l[len(l)-1].to
		clear(before[:last+1])
		clear(after[:last+1])
		before[0], after[last] = 1, 1
		for _, e := range l {
			before[e.to] += before[e.from] * a.probabilities[e.link]
		}
		if before[last] < 1e-250 {
			continue
		}
		for _, e := range slices.Backward(l) {
			onward := a.probabilities[e.link] * after[e.to]
			after[e.from] += onward
			uses[e.link] += a.times[k] * before[e.from] * onward / before[last]
		}
	}
	var totals [letters]float64
	for id, l := range a.links {
		totals[l.subject] += uses[id]
	}
	for id, l := range a.links {
		a.probabilities[id] = 0
		if uses[id] > 1e-6 {
			a.probabilities[id] = uses[id] / totals[l.subject] * lengthBias[len(l.answer)]
		}
	}
	return uses
}

// choose returns each letter's commonest pieces, and rules out all others.
func (a *aligner) choose(uses []float64) (pieces [letters][]string) {
	likely := map[link]float64{}
	for id, l := range a.links {
		if uses[id] > 0.3 {
			likely[l] = uses[id]
		}
	}
	commonest(pieces[:], likely, choices)
	for id, l := range a.links {
		if !slices.Contains(pieces[l.subject], l.answer) {
			a.probabilities[id] = 0
		}
	}
	return pieces
}

// likeliest returns the ranks of the pieces on a lattice's best path, or nil if it has none.
func (a *aligner) likeliest(l lattice, roman string, pieces *[letters][]string) []byte {
	var probabilities [cells]float64
	var best [cells]edge
	probabilities[0] = 1
	for _, e := range l {
		// The margin settles ties the same way in every word, whatever the rounding.
		if probability := probabilities[e.from] * a.probabilities[e.link]; probability > probabilities[e.to]*(1+1e-9) {
			probabilities[e.to], best[e.to] = probability, e
		}
	}
	cell := l[len(l)-1].to
	if probabilities[cell] == 0 {
		return nil
	}
	ranks := make([]byte, len(roman))
	for i := len(roman) - 1; i >= 0; i, cell = i-1, best[cell].from {
		ranks[i] = byte(slices.Index(pieces[roman[i]], a.links[best[cell].link].answer))
	}
	return ranks
}

// align returns each letter's pieces, and the likeliest cut of each pair that
// they can spell. A pair counts as often as times says.
func align(pairs []pair, times func(pair) int) (pieces [letters][]string, cuts []cut) {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return len(p.native) > maxPiece*len(p.roman) })
	a := &aligner{ids: map[link]int32{}}
	var l lattice
	for i := 0; i < len(pairs); i += 1 + len(pairs)/alignSample {
		l = a.lattice(l, pairs[i])
		a.sample, a.times = append(a.sample, slices.Clone(l)), append(a.times, float64(times(pairs[i])))
	}
	for id, link := range a.links {
		a.probabilities[id] = lengthBias[len(link.answer)]
	}
	for range alignPasses - 1 {
		a.improve()
	}
	pieces = a.choose(a.improve())
	a.improve()
	for _, p := range pairs {
		l = a.lattice(l, p)
		if ranks := a.likeliest(l, p.roman, &pieces); ranks != nil {
			cuts = append(cuts, cut{p.roman, ranks, times(p)})
		}
	}
	return pieces, cuts
}
