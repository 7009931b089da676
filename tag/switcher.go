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
// a fee for each language that is used at all.
//
// The fee is what lets switches be cheap. Among a hundred languages some fit any
// one word better than its own does, and a cost for switching that was high
// enough to keep them out would miss the single words that people do borrow.
// The best set of languages is sought greedily, and the path through it by Viterbi.
type switcher struct {
	model      *profile.Model
	labels     []string // all of the model's
	candidates []int    // by language: its place in labels
	tariff
	workers sync.Pool
}

// A cost is in sixteenths of a bit.
type cost = int32

const bit = 16

// These were tuned on development data.
const (
	switchCost = cost(2.75 * bit)
	// pauseCost replaces switchCost across punctuation.
	pauseCost = cost(1.25 * bit)
	// wordCap is the most that one word can say against a language of its script.
	wordCap = 12 * bit
	// A language's fee is feePerBit for each bit that it takes to name one of its
	// rivals, less feePerPriorBit for each bit of its prior.
	feePerBit      = 2.25 * bit
	feePerPriorBit = 0.4 * bit
	// A romanised language's profile has learned the English words that are written
	// among it. So unless it leads English by loanMargin, it pays loanPerLetter for
	// each letter but the first: only short words are in both languages by chance.
	loanMargin    = 1.5 * bit
	loanPerLetter = 1.5 * bit
	loanLetters   = 7 // at most
	// While the languages are chosen, a capitalised word counts for less, as it may
	// be a name; the first word of a text is less likely to be one.
	nameWeight    = int32(fullWeight / 8)
	openingWeight = int32(fullWeight * 5 / 8)
)

// foreignCost is that of a language that lacks the word's script: more than any fee.
const foreignCost = 1000 * bit

func newSwitcher(model *profile.Model) *switcher {
	s := &switcher{model: model, labels: model.Labels(), candidates: candidates(model), tariff: tariff{english: -1}}
	rivals := float32(math.Log2(float64(max(len(s.candidates)-1, 1))))
	priors := model.Info().Priors
	for language, i := range s.candidates {
		prior := float32(min(math.Log2(cmp.Or(priors[s.labels[i]], 1)), 4))
		s.fees = append(s.fees, cost(rivals*(feePerBit-feePerPriorBit*max(prior, -4))))
		switch label := s.labels[i]; {
		case label == "en":
			s.english = language
		case strings.HasSuffix(label, "-Latn") && label != "sr-Latn": // Serbian's is a standard spelling
			s.romanised = append(s.romanised, language)
		}
	}
	return s
}

// A worker is the memory for one text at a time.
type worker struct {
	lattice
	memo    memo
	costs   []float32 // by label
	hashtag []byte
}

func (s *switcher) label(tokens []Span) {
	w, ok := s.workers.Get().(*worker)
	if !ok {
		w = &worker{lattice: newLattice(&s.tariff), memo: newMemo(len(s.fees)), costs: make([]float32, len(s.labels))}
	}
	defer s.workers.Put(w)
	w.reset()
	decide := func(n int) {
		for i, language := range w.solve()[:n] {
			tokens[w.words[i].token].Tag = s.labels[s.candidates[language]]
		}
		w.advance(n)
	}
	entry, capitalWeight := switchCost, openingWeight
	for i := range tokens {
		token := &tokens[i]
		if token.Tag == Other {
			entry = pauseCost
			continue
		}
		if len(w.words) == windowWords {
			decide(windowWords - overlapWords)
		}
		row, known := w.memo.row(token.Text)
		if !known {
			s.measure(w, row, token.Text)
		}
		if row[0] < 0 {
			token.Tag = profile.Und
			continue
		}
		next := word{token: i, entry: entry, weight: fullWeight}
		if first, _ := utf8.DecodeRuneInString(token.Text); unicode.IsUpper(first) {
			next.weight = capitalWeight
		}
		w.add(next, row)
		entry, capitalWeight = switchCost, nameWeight
	}
	if len(w.words) > 0 {
		decide(len(w.words))
	}
}

// measure sets row to a word's cost in each language, from 0 for the nearest. If
// no language has the word's script, it sets row[0] to -1.
func (s *switcher) measure(w *worker, row []cost, text string) {
	if text[0] == '#' {
		w.hashtag = appendHashtagWords(w.hashtag[:0], text)
		text = unsafe.String(unsafe.SliceData(w.hashtag), len(w.hashtag))
	}
	if !s.model.Costs(w.costs, text) {
		row[0] = -1
		return
	}
	const infinite = 1 << 30
	for language, label := range s.candidates {
		row[language] = infinite
		if bits := w.costs[label]; bits < infinite/bit {
			row[language] = cost(bits * bit)
		}
	}
	if s.english >= 0 {
		for _, language := range s.romanised {
			if row[language]+loanMargin > row[s.english] && row[language] != infinite {
				row[language] += loanPerLetter * cost(min(utf8.RuneCountInString(text)-1, loanLetters))
			}
		}
	}
	least := slices.Min(row)
	for language, c := range row {
		if row[language] = min(c-least, wordCap); c == infinite {
			row[language] = foreignCost
		}
	}
}

// appendHashtagWords turns #GoodMorning and #good_morning into two words.
func appendHashtagWords(dst []byte, hashtag string) []byte {
	var last rune
	for _, r := range hashtag {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			dst = append(dst, ' ')
		}
		if last = r; r == '#' || r == '_' || unicode.IsDigit(r) {
			r = ' '
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}
