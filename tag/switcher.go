package tag

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/hdlang/hdlang/profile"
)

// A switcher tags with a model of languages, by the cheapest account of the
// words in bits: each word's cost in its language, a little for each switch, and
// a penalty for each language that is used at all.
//
// The penalty is what lets switches be cheap. Among a hundred languages some fit any
// one word better than its own does, and a cost for switching that was high
// enough to keep them out would miss the single words that people do borrow.
// The best set of languages is sought greedily, and the path through it by Viterbi.
type switcher struct {
	model      *profile.Model
	labels     []string // all of the model's
	candidates []int    // by language: its place in labels
	weights    weights
	penalties  penalties
	workers    sync.Pool
}

// weights are a switcher's free parameters. TestFitSwitcher fits them.
type weights struct {
	Switch  float32 // bits for a change of language
	Pause   float32 // the same, across punctuation
	WordCap float32 // the most bits that one word can say against a language of its script
	// A word's bits are multiplied by Scale, plus ScalePerLetter for each letter.
	// Votes are bounded, but a long word is seldom in two languages by chance.
	Scale, ScalePerLetter float32
	// A text's first language pays Prior for each bit that its prior is below the highest.
	Prior float32
	// For each bit that it takes to name one of its rivals, any other language pays
	// PenaltyPerRival, plus PenaltyPerPrior for each bit that its prior is more than
	// FreePrior bits below the highest: the common languages are all alike.
	PenaltyPerRival, PenaltyPerPrior, FreePrior float32
	// A language within half a bit of the highest prior is mixed into all others, and
	// pays only this part of the penalty.
	LinguaFranca float32
	// A close language gains a little here and there by chance, so each word in the
	// window adds Growth sixteenths to the penalties.
	Growth float32
	// While the languages are chosen, a capitalised word counts for only Name, as it
	// may be one. The first word of a text is less likely to be, and counts for Opening.
	Name, Opening float32
}

// A cost is in sixteenths of a bit.
type cost = int32

const (
	bit = 16
	// foreignCost is that of a language that lacks the word's script: more than any
	// penalty, even at the least weight.
	foreignCost = 32000 * bit
	// mostBits is far past any WordCap, and small enough to scale without overflow.
	mostBits = 1 << 16
	// unknownScript stands first in the row of a word whose script no language has.
	unknownScript = -1
)

func newSwitcher(model *profile.Model, w weights) *switcher {
	s := &switcher{model: model, labels: model.Labels(), candidates: candidates(model), weights: w}
	languages := model.Candidates()
	rivals := float32(math.Log2(float64(max(len(languages)-1, 1))))
	priors, priorBits := model.Info().Priors, make([]float32, len(languages))
	for language, label := range languages {
		priorBits[language] = float32(math.Log2(cmp.Or(priors[label], 1)))
	}
	highest := slices.Max(priorBits)
	for _, bits := range priorBits {
		rarity := max(highest-bits-w.FreePrior, 0)
		extra := bit * rivals * (w.PenaltyPerRival + float32(w.PenaltyPerPrior*rarity))
		if highest-bits < 0.5 {
			extra *= w.LinguaFranca
		}
		s.penalties.prior = append(s.penalties.prior, cost(bit*w.Prior*(highest-bits)))
		s.penalties.extra = append(s.penalties.extra, cost(extra))
	}
	s.penalties.common, s.penalties.growth = cost(bit*rivals*w.PenaltyPerRival), w.Growth
	return s
}

// A worker is the memory for one text at a time.
type worker struct {
	lattice
	cache   cache
	costs   []float32 // by label
	hashtag []byte
}

func (s *switcher) label(text string, tokens []Span) {
	w, ok := s.workers.Get().(*worker)
	if !ok {
		w = &worker{lattice: newLattice(&s.penalties), cache: newCache(len(s.candidates)), costs: make([]float32, len(s.labels))}
	}
	defer s.workers.Put(w)
	w.reset()
	w.cache.locate(text, tokens)
	decide := func(n int) {
		for i, language := range w.solve()[:n] {
			tokens[w.words[i].token].Tag = s.labels[s.candidates[language]]
		}
		w.advance(n)
	}
	switchBits, capitalWeight := s.weights.Switch, s.weights.Opening
	for i := range tokens {
		token := &tokens[i]
		if token.Tag == Other {
			switchBits = s.weights.Pause
			continue
		}
		if len(w.words) == windowWords {
			decide(windowWords - overlapWords)
		}
		row, known := w.cache.row(i)
		if !known {
			s.measure(w, row, token.Text)
		}
		if row[0] == unknownScript {
			if strings.ContainsFunc(token.Text, unicode.IsDigit) {
				token.Tag = Other // a code, which the model does not read
			}
			continue
		}
		next := word{token: i, switchCost: cost(bit * switchBits), weight: fullWeight}
		if first, _ := utf8.DecodeRuneInString(token.Text); unicode.IsUpper(first) {
			next.weight = max(int32(fullWeight*capitalWeight), 1)
		}
		w.add(next, row)
		switchBits, capitalWeight = s.weights.Switch, s.weights.Name
	}
	if len(w.words) > 0 {
		decide(len(w.words))
	}
}

// measure sets row to a word's cost in each language, from 0 for the nearest.
func (s *switcher) measure(w *worker, row []cost, text string) {
	if text[0] == '#' {
		w.hashtag = appendHashtagWords(w.hashtag[:0], text)
		text = unsafe.String(unsafe.SliceData(w.hashtag), len(w.hashtag))
	}
	if !s.model.Costs(w.costs, text) {
		row[0] = unknownScript
		return
	}
	const longestWord = 8 // more letters add nothing
	letters := float32(min(utf8.RuneCountInString(text), longestWord))
	scale := s.weights.Scale + float32(s.weights.ScalePerLetter*letters)
	// The bounds are applied to integers, whose min and max are far quicker.
	costs, perBit, most := w.costs, bit*scale, cost(bit*s.weights.WordCap)
	for language, label := range s.candidates {
		c := cost(foreignCost)
		if bits := costs[label]; bits <= mostBits {
			c = min(max(cost(bits*perBit), 0), most)
		} else if bits <= math.MaxFloat32 {
			c = most
		}
		row[language] = c
	}
}

// appendHashtagWords turns #GoodMorning and #good_morning into two words.
func appendHashtagWords(dst []byte, hashtag string) []byte {
	var last rune
	for _, r := range hashtag {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			dst = append(dst, ' ')
		}
		last = r
		if r == '#' || r == '_' || unicode.IsDigit(r) {
			r = ' '
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}
