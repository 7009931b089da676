package vote

import "github.com/hdlang/hdlang/internal/fold"

// Lists that were counted from tweets hold the hub's hashtags, such as
// happynewyear, as words of their own language.

// A phrasebook has the ranks of the hub's commonest words, by code.
type phrasebook map[uint64]int

const (
	leastPhraseBytes, mostPhraseBytes = 11, 40
	phrasebookWords                   = 5000
)

func newPhrasebook(hub *vocabulary) phrasebook {
	p := phrasebook{}
	for rank, e := range hub.entries[:min(len(hub.entries), phrasebookWords)] {
		p[e.code] = rank
	}
	return p
}

// dropPhrases makes nothing of the column's words that are several of the hub's run together.
func (c *column) dropPhrases(p phrasebook) {
	for i := range c.entries {
		e := &c.entries[i]
		if e.length < leastPhraseBytes || e.length > mostPhraseBytes {
			continue
		}
		if _, isWord := p[e.code]; !isWord && p.spells(c.word(e.span), true) {
			e.atypical, e.frequency = true, leastFrequency
		}
	}
}

// spells reports whether text divides into its words. Short ones fit by chance,
// so they must be commoner, and only one may have under three letters.
func (p phrasebook) spells(text []byte, allowsTiny bool) bool {
	mostRanks := [...]int{2: 30, 3: 500, 4: 2000, 5: phrasebookWords}
	if len(text) < 4 {
		return len(text) == 0 // so short an end may be an inflection, as in presidentin
	}
	for n := 2; n <= len(text); n++ {
		rank, found := p[fold.Code(text[:n])]
		isTiny := n < 3
		if found && rank < mostRanks[min(n, 5)] && (allowsTiny || !isTiny) && p.spells(text[n:], allowsTiny && !isTiny) {
			return true
		}
	}
	return false
}
