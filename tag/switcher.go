package tag

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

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
	candidates []int
	tariff
	lattices sync.Pool
}

// The costs, in bits, were tuned on development data.
var (
	switchCost = knob("SW", 3)
	// pauseCost replaces switchCost across punctuation.
	pauseCost = knob("PAUSE", 2)
	// feePerBit is the fee for each bit that it takes to name one of the rivals.
	feePerBit = knob("FEE", 3)
	// englishFee scales the fee of the language that all others borrow from most.
	englishFee = knob("EN", 0.5)
	// wordCap is the most that one word can say against a language of its script.
	wordCap = knob("CAP", 16)
	// nameWeight scales the costs of a capitalised word, which may be a name, while
	// the languages are chosen.
	nameWeight = knob("NAME", 0.15)
	// openingWeight does so for the first word of a text.
	openingWeight = knob("NF", 0.6)
	loanScale     = knob("LOAN", 1)
	loanShift     = knob("SHIFT", 0)
)

const (
	// foreignCost is that of a language that lacks the word's script: more than any fee.
	foreignCost = 1000
	// Words are decided a window at a time, and the last few again in the next.
	windowWords  = 96
	overlapWords = 16
	maxLanguages = 16 // in a window
)

func newSwitcher(model *profile.Model) *switcher {
	s := &switcher{model: model, labels: model.Labels(), candidates: candidates(model)}
	s.tariff = tariff{english: -1}
	fee := feePerBit * float32(math.Log2(float64(max(len(s.candidates)-1, 1))))
	s.fees = slices.Repeat([]float32{fee}, len(s.candidates))
	for language, i := range s.candidates {
		switch label := s.labels[i]; {
		case label == "en":
			s.english, s.fees[language] = int32(language), fee*englishFee
		case strings.HasSuffix(label, "-Latn") && label != "sr-Latn":
			s.romanised = append(s.romanised, int32(language))
		}
	}
	return s
}

func (s *switcher) label(tokens []Span) {
	l, ok := s.lattices.Get().(*lattice)
	if !ok {
		l = newLattice(&s.tariff, len(s.labels))
	}
	defer s.lattices.Put(l)
	l.reset()
	decide := func(n int) {
		for i, language := range l.solve()[:n] {
			tokens[l.words[i].token].Tag = s.labels[s.candidates[language]]
		}
		l.advance(n)
	}
	entry, opening := switchCost, true
	for i := range tokens {
		token := &tokens[i]
		if token.Tag == Other {
			entry = pauseCost
			continue
		}
		if len(l.words) == windowWords {
			decide(windowWords - overlapWords)
		}
		if !s.measure(l, token.Text) {
			token.Tag = profile.Und
			continue
		}
		w := word{token: i, entry: entry, weight: 1}
		if first, _ := utf8.DecodeRuneInString(token.Text); unicode.IsUpper(first) {
			if w.weight = nameWeight; opening {
				w.weight = openingWeight
			}
		}
		l.words, entry, opening = append(l.words, w), switchCost, false
	}
	if len(l.words) > 0 {
		decide(len(l.words))
	}
}

// measure sets the costs of the lattice's next word, if it is in a candidate's script.
func (s *switcher) measure(l *lattice, text string) bool {
	if text[0] == '#' {
		text = hashtagWords(text)
	}
	if !s.model.Costs(l.all, text) {
		return false
	}
	row, least := l.row(len(l.words)), float32(math.MaxFloat32)
	for i, label := range s.candidates {
		if row[i] = l.all[label]; row[i] < least {
			least = row[i]
		}
	}
	if s.english >= 0 {
		english := row[s.english]
		for _, language := range s.romanised {
			if lead := row[language] - english + loanShift; lead > 0 && english <= math.MaxFloat32 {
				row[language] = english + lead*loanScale
			}
		}
		least = slices.Min(row)
	}
	for i, cost := range row {
		row[i] = lesser(cost-least, wordCap)
		if cost > math.MaxFloat32 {
			row[i] = foreignCost
		}
	}
	return true
}

// hashtagWords turns #GoodMorning and #good_morning into two words.
func hashtagWords(hashtag string) string {
	var words strings.Builder
	var last rune
	for _, r := range hashtag {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			words.WriteByte(' ')
		}
		if last = r; r == '#' || r == '_' || unicode.IsDigit(r) {
			r = ' '
		}
		words.WriteRune(r)
	}
	return words.String()
}
