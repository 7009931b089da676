package translit

import (
	"bytes"
	"cmp"
	"math"
)

// ngrams say how much a spelling looks like the words of a list, which matters
// because many words are inflections and names that no list has. They are counts
// of runs of symbols, smoothed as by Kneser and Ney, in a trie that is laid out
// breadth first: the search tries many symbols after one gram, and finds them
// side by side.
type ngrams struct {
	grams   []gram // the first is empty, and the last only ends the children
	symbols []byte // the last of each gram
	start   int32  // the gram before a word
}

// A gram is a run of symbols.
type gram struct {
	children int32   // the first that is this gram and one more symbol
	shorter  int32   // the gram without its first symbol
	cost     float32 // of the last symbol after the others, in bits
	escape   float32 // the cost of a symbol that never follows this gram
}

// order is the most symbols in a gram.
const order = 7

// discount is what each count gives up to the shorter gram.
const discount = 0.7

// sortedRuns returns the run of order symbols from each place in the words.
func sortedRuns(words []string) []run {
	places := len(words)
	for _, word := range words {
		places += len(word)
	}
	runs, spare := make([]run, 0, places), make([]run, places)
	for _, word := range words {
		var r run
		for i := len(word) - 1; i >= 0; i-- {
			r = r.push(word[i]).nearest(order)
			runs = append(runs, r)
		}
		runs = append(runs, r.push(boundary).nearest(order))
	}
	// A radix sort is several times quicker here than slices.Sort.
	for shift := 8 * (order - 1); shift >= 0; shift -= 8 {
		var next [257]int
		for _, r := range runs {
			next[int(byte(r>>shift))+1]++
		}
		for i := range 256 {
			next[i+1] += next[i]
		}
		for _, r := range runs {
			spare[next[byte(r>>shift)]] = r
			next[byte(r>>shift)]++
		}
		runs, spare = spare, runs
	}
	return runs
}

func newNGrams(words []string) *ngrams {
	runs := sortedRuns(words)
	n := &ngrams{grams: make([]gram, 1, len(runs)+2), symbols: make([]byte, 1, len(runs)+1)}
	type span struct{ from, to int32 } // the runs that start with a gram
	spans := append(make([]span, 0, len(runs)+1), span{0, int32(len(runs))})
	for parent, depth, levelEnd := 0, 0, 1; parent < len(spans); parent++ {
		if parent == levelEnd {
			depth, levelEnd = depth+1, len(spans)
		}
		n.grams[parent].children = int32(len(spans))
		if depth == order || depth > 1 && n.symbols[parent] == boundary {
			continue
		}
		for from, to := spans[parent].from, spans[parent].to; from < to; {
			symbol, end := byte(runs[from]>>(8*depth)), from+1
			for end < to && byte(runs[end]>>(8*depth)) == symbol {
				end++
			}
			var shorter int32
			if parent > 0 {
				shorter = n.child(n.grams[parent].shorter, symbol)
			}
			n.grams, n.symbols = append(n.grams, gram{shorter: shorter}), append(n.symbols, symbol)
			spans, from = append(spans, span{from, end}), end
		}
	}
	// A gram counts once for each longer one that ends in it, if there are any.
	counts := make([]int32, len(spans))
	for _, g := range n.grams {
		counts[g.shorter]++
	}
	for i, s := range spans {
		counts[i] = cmp.Or(counts[i], s.to-s.from)
	}
	n.grams = append(n.grams, gram{children: int32(len(spans))})
	n.smooth(counts)
	n.start = n.child(0, boundary)
	return n
}

// child returns the gram that is parent and a symbol, or 0 if there is none.
func (n *ngrams) child(parent int32, symbol byte) int32 {
	first := n.grams[parent].children
	if i := bytes.IndexByte(n.symbols[first:n.grams[parent+1].children], symbol); i >= 0 {
		return first + int32(i)
	}
	return 0
}

func costOf(probability float32) float32 {
	return float32(-math.Log2E * math.Log(float64(probability)))
}

// smooth turns counts into costs.
func (n *ngrams) smooth(counts []int32) {
	probabilities := make([]float32, len(counts))
	probabilities[0] = 1.0 / 64 // of a symbol that no word has
	for parent := range counts {
		g, end := &n.grams[parent], n.grams[parent+1].children
		g.cost = costOf(probabilities[parent])
		if g.children == end {
			continue
		}
		var total float32
		for _, count := range counts[g.children:end] {
			total += float32(count)
		}
		spare := discount * float32(end-g.children)
		g.escape = costOf(spare / total)
		for i := g.children; i < end; i++ {
			probabilities[i] = (float32(counts[i]) - discount + spare*probabilities[n.grams[i].shorter]) / total
		}
	}
}

// follow returns the cost of a piece after a gram, and of the word's ending there
// if it is the last, with the gram to go on from.
func (n *ngrams) follow(context int32, piece string, last bool) (next int32, sum float32) {
	var cost float32
	for i := range len(piece) {
		context, cost = n.step(context, piece[i])
		sum += cost
	}
	if last {
		context, cost = n.step(context, boundary)
		sum += cost
	}
	return context, sum
}

// step returns the cost of a symbol after a gram, and the longest gram that ends
// with them.
func (n *ngrams) step(context int32, symbol byte) (next int32, cost float32) {
	for {
		next = n.child(context, symbol)
		if next == 0 {
			cost += n.grams[context].escape
		}
		if next != 0 || context == 0 {
			return next, cost + n.grams[next].cost
		}
		context = n.grams[context].shorter
	}
}
