package translit

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/simd"
)

// The scores of a spelling. Costs are in bits.
const (
	readingCost = iota // of its pieces, given the letters
	letterCost         // of the letters, given each piece alone
	ngramCost          // under the word list's n-grams
	symbolCount
	isListed     // 1 if it is in the word list
	logFrequency // how common it is there
	isPrefix     // 1 if it is only the start of a listed word
	logEndings   // if it is a listed word and an ending, how common that ending is
	writingCost  // of the letters, given its symbols
	otherChunks  // how many symbols have an otherChunk
	scoreCount
)

type scores [scoreCount]float32

// weights make a spelling's scores into a cost, as in a log-linear model. Writing
// is dear to score, so the search goes without it, and only the few spellings that
// it finds are scored in full. TestFitWeights fits both sets.
type weights struct{ search, final scores }

func (s *scores) cost(weights *scores) (sum float32) {
	for k, w := range weights {
		sum += w * s[k]
	}
	return sum
}

// The search keeps at most so many paths, and then spellings, each within so
// many bits of the best.
const (
	beamWidth, beamBits  = 12, 7
	finalists, finalBits = 10, 6
)

// Most pieces are dropped before their n-grams are looked up, and some paths before
// the profiles are asked. These guesses at what is to come save a third of the time.
const (
	guessShare = 0.8 // of a piece's cost by bigrams
	leastStep  = 1   // bit, for any piece
)

// A path is a choice of pieces for the first letters of a word.
type path struct {
	history
	ranks                              [maxLetters]byte
	gram                               int32
	cost                               float32
	readingCost, letterCost, ngramCost float32
}

// A candidate is a native spelling of a word.
type candidate struct {
	native string
	cost   float32
	scores scores
	path   *path
}

// A search holds the buffers for spelling words.
type search struct {
	scanner
	reading    readingContext
	writing    context
	transcript transcript
	beam, next []path
	found      []candidate
	costs      [choices + 1]float32
}

var searches = sync.Pool{New: func() any { return new(search) }} //nolint:forbidigo // sync.Pool's signature

// spell returns a word's spellings, likeliest first, each with the cost of its
// share of them all. They are valid until the next call.
func (s *search) spell(t *Transliterator, roman string) []candidate {
	words := t.lexicon()
	s.beam = append(s.beam[:0], path{gram: words.start})
	for i := range len(roman) {
		s.extend(t, words, roman, i)
	}
	s.shortlist(t, words, roman)
	for i := range s.found {
		c := &s.found[i]
		if len(s.found) > 1 {
			s.write(t, c, roman)
		}
		c.cost = c.scores.cost(&t.weights.final)
	}
	return softmax(s.found)
}

// answerCosts returns the cost in bits of each of the first n answers about a
// letter or symbol, among those n.
func (s *search) answerCosts(t *Transliterator, codes []hdc.Code, subject byte, n int) (costs [choices]float32) {
	const never = 40 // bits, for a label that had no examples
	t.profiles.Costs(s.costs[:], learn.Input{Codes: codes})
	s.costs[choices] = never
	var mass float32
	for rank := range n {
		costs[rank] = min(s.costs[t.columns[column(subject, rank)]], never)
		mass += simd.Exp2(-costs[rank])
	}
	total := simd.Log2(mass)
	for rank := range n {
		costs[rank] += total
	}
	return costs
}

// extend gives roman[i] a piece in each path of the beam, and keeps the best.
func (s *search) extend(t *Transliterator, words *lexicon, roman string, i int) {
	letter, last, w := roman[i], i == len(roman)-1, &t.weights.search
	s.reading.moveTo(roman, i)
	s.next = s.next[:0]
	limit := float32(math.Inf(1))
	for j := range s.beam {
		from := &s.beam[j]
		if from.cost+leastStep > limit {
			break
		}
		costs := s.answerCosts(t, s.reading.after(from.history), letter, len(t.pieces[letter]))
		for rank, piece := range t.pieces[letter] {
			letterBits := float32(t.letterCosts[letter][rank]) / eighths
			cost := from.cost + w[readingCost]*costs[rank] + w[letterCost]*letterBits + w[symbolCount]*float32(len(piece))
			blank := last && piece == "" && from.symbols == 0
			if blank || cost > limit || cost+w[ngramCost]*guessShare*words.guess(byte(from.symbols), piece) >= limit {
				continue
			}
			gram, ngramBits := words.follow(from.gram, piece, last)
			cost += w[ngramCost] * ngramBits
			if cost > limit {
				continue
			}
			p := path{from.then(rank, piece), from.ranks, gram, cost, from.readingCost + costs[rank], from.letterCost + letterBits, from.ngramCost + ngramBits}
			p.ranks[i] = byte(rank)
			s.next = best.Insert(s.next, beamWidth, p, func(a, b path) int { return cmp.Compare(a.cost, b.cost) })
			limit = s.next[0].cost + beamBits
			if len(s.next) == beamWidth {
				limit = min(limit, s.next[beamWidth-1].cost)
			}
		}
	}
	for len(s.next) > 0 && s.next[len(s.next)-1].cost > limit {
		s.next = s.next[:len(s.next)-1]
	}
	s.beam, s.next = s.next, s.beam
}

// shortlist sets found to the beam's best spellings, once the word list has had its say.
func (s *search) shortlist(t *Transliterator, words *lexicon, roman string) {
	s.found = s.found[:0]
	native := make([]byte, 0, maxLetters*maxPiece)
	for i := range s.beam {
		p := &s.beam[i]
		native = native[:0]
		for j := range len(roman) {
			native = append(native, t.pieces[roman[j]][p.ranks[j]]...)
		}
		// Of two cuts of one spelling, the likelier comes first.
		if slices.ContainsFunc(s.found, func(c candidate) bool { return c.native == string(native) }) {
			continue
		}
		c := candidate{native: string(native), path: p}
		c.scores = scores{readingCost: p.readingCost, letterCost: p.letterCost, ngramCost: p.ngramCost, symbolCount: float32(len(native))}
		words.score(&c.scores, c.native)
		c.cost = c.scores.cost(&t.weights.search)
		s.found = append(s.found, c)
	}
	slices.SortStableFunc(s.found, byCost)
	for len(s.found) > finalists || len(s.found) > 1 && s.found[len(s.found)-1].cost > s.found[0].cost+finalBits {
		s.found = s.found[:len(s.found)-1]
	}
}

func byCost(a, b candidate) int { return cmp.Compare(a.cost, b.cost) }

// write adds the scores of writing to a candidate.
func (s *search) write(t *Transliterator, c *candidate, roman string) {
	s.transcript.set(cut{roman: roman, ranks: c.path.ranks[:len(roman)]}, &t.pieces)
	s.transcript.each(&s.writing, t.chunks, func(codes []hdc.Code, symbol byte, rank int) {
		c.scores[writingCost] += s.answerCosts(t, codes, symbol, choices)[rank]
		if rank == otherChunk {
			c.scores[otherChunks]++
		}
	})
}

// softmax sorts candidates, and shifts their costs so that their probabilities add up to 1.
func softmax(found []candidate) []candidate {
	if len(found) == 0 {
		return nil
	}
	slices.SortStableFunc(found, byCost)
	least, mass := found[0].cost, 0.0
	for _, c := range found {
		mass += math.Exp2(float64(least - c.cost))
	}
	for i := range found {
		found[i].cost = found[i].cost - least + float32(math.Log2(mass))
	}
	return found
}
