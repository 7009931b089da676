package translit

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// The kinds of evidence about a spelling. Costs are in bits.
const (
	read      = iota // the cost of its pieces, given the letters
	rarity           // the cost of the letters, given each piece alone
	unlike           // its cost under the word list's n-grams
	length           // its symbols
	listed           // 1 if it is in the word list
	common           // how common it is there, as a logarithm
	begins           // 1 if it is only the start of a listed word
	inflected        // if it is a listed word and an ending, how common that is
	written          // the cost of the letters, given its symbols
	strange          // how many symbols have an otherChunk
	kinds
)

type evidence [kinds]float32

// These weights make evidence into a cost. They were fitted for likelihood to
// Hindi and Kannada together, but for common, which is set for running text.
// Writing is dear to score, so the search goes without it, and only the few
// spellings that it finds are scored in full.
var (
	searchWeights = evidence{
		read: 0.42, rarity: 0.33, unlike: 0.34, length: -0.28,
		listed: -2, common: -0.6, begins: -0.85, inflected: -0.15,
	}
	finalWeights = evidence{
		read: 0.21, rarity: 0.05, unlike: 0.42, length: -0.14, written: 0.41, strange: 4,
		listed: -1.6, common: -0.6, begins: -0.64, inflected: -0.15,
	}
)

func (e *evidence) cost(weights *evidence) (sum float32) {
	for kind, w := range weights {
		sum += w * e[kind]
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
	ranks                      [maxLetters]byte
	gram                       int32
	cost, read, rarity, unlike float32
}

// A candidate is a native spelling of a word.
type candidate struct {
	native   string
	cost     float32
	evidence evidence
	path     *path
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
		c.cost = c.evidence.cost(&finalWeights)
	}
	return share(s.found)
}

// answerCosts returns the cost in bits of each of the first n answers about a
// letter or symbol, among those n.
func (s *search) answerCosts(t *Transliterator, codes []hdc.Code, subject byte, n int) (costs [choices]float32) {
	const never = 40 // bits, for a label that had no examples
	t.model.CodeCosts(s.costs[:], codes)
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
	letter, last, w := roman[i], i == len(roman)-1, &searchWeights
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
			rare := float32(t.rarities[letter][rank]) / eighths
			cost := from.cost + w[read]*costs[rank] + w[rarity]*rare + w[length]*float32(len(piece))
			blank := last && piece == "" && from.symbols == 0
			if blank || cost > limit || cost+w[unlike]*guessShare*words.guess(byte(from.symbols), piece) >= limit {
				continue
			}
			gram, odd := words.follow(from.gram, piece, last)
			if cost += w[unlike] * odd; cost > limit {
				continue
			}
			p := path{from.then(rank, piece), from.ranks, gram, cost, from.read + costs[rank], from.rarity + rare, from.unlike + odd}
			p.ranks[i] = byte(rank)
			limit = min(limit, s.keep(&p))
		}
	}
	for len(s.next) > 0 && s.next[len(s.next)-1].cost > limit {
		s.next = s.next[:len(s.next)-1]
	}
	s.beam, s.next = s.next, s.beam
}

// keep puts p in its place in the next beam, and returns the cost above which
// no other path can join that.
func (s *search) keep(p *path) (limit float32) {
	at := len(s.next)
	for at > 0 && s.next[at-1].cost > p.cost {
		at--
	}
	s.next = slices.Insert(s.next, at, *p)
	if limit = s.next[0].cost + beamBits; len(s.next) >= beamWidth {
		s.next = s.next[:beamWidth]
		limit = min(limit, s.next[beamWidth-1].cost)
	}
	return limit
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
		c.evidence = evidence{read: p.read, rarity: p.rarity, unlike: p.unlike, length: float32(len(native))}
		words.judge(&c.evidence, c.native)
		c.cost = c.evidence.cost(&searchWeights)
		s.found = append(s.found, c)
	}
	slices.SortStableFunc(s.found, byCost)
	for n := len(s.found); n > finalists || n > 1 && s.found[n-1].cost > s.found[0].cost+finalBits; n-- {
		s.found = s.found[:n-1]
	}
}

func byCost(a, b candidate) int { return cmp.Compare(a.cost, b.cost) }

// write adds the evidence of writing to a candidate.
func (s *search) write(t *Transliterator, c *candidate, roman string) {
	s.transcript.set(cut{roman: roman, ranks: c.path.ranks[:len(roman)]}, &t.pieces)
	s.transcript.each(&s.writing, t.chunks, func(codes []hdc.Code, symbol byte, rank int) {
		c.evidence[written] += s.answerCosts(t, codes, symbol, choices)[rank]
		if rank == otherChunk {
			c.evidence[strange]++
		}
	})
}

// share sorts candidates, and shifts their costs so that their chances add up to 1.
func share(found []candidate) []candidate {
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
