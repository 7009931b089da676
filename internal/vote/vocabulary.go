package vote

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
)

// A vocabulary is one label's words, with how often each occurs in its language.
type vocabulary struct {
	text    []byte // all the words, end to end
	entries []entry
	scripts map[fold.Script]*scriptUse
}

// An entry is a word of one label.
type entry struct {
	code uint64
	span
	frequency float32
	label     uint16
	script    fold.Script
	atypical  bool // its spelling says little of the label's, as a borrowed word's does
}

// A span is where a word is in its vocabulary's text.
type span struct{ start, length uint32 }

// A scriptUse is how much a label uses a script.
type scriptUse struct {
	frequency float64
	words     int
	chars     map[rune]float64 // the frequency of each character
}

func (v *vocabulary) word(s span) []byte { return v.text[s.start:][:s.length] }

// A wordCounter makes a vocabulary from several sources.
type wordCounter struct {
	vocabulary
	label   uint16
	scanner fold.Scanner
	index   map[uint64]int32 // of entries, by code
	counts  []float64        // in the source in hand, by entry
	weight  float64          // of the sources so far
}

const (
	// A word that is met once in a text is, on average, rarer than that makes it look.
	textDiscount = 0.85
	// Texts weigh more than a list of as many words, which is often a guess from ranks.
	textWeight = 1.6
	// A list whose counts are all within unrankedSpread is a dictionary: it says
	// which words exist, and little about how often they occur.
	unrankedSpread, unrankedWeight = 10, 0.3
	// A source's weight is its number of words to this power, since one with more has seen more text.
	sourcePower = 0.75
	// The sources' frequencies are averaged at this power. Being under 1, it
	// discounts a word that is common in one source and rare in the rest.
	meanPower = 0.6
	// leastFrequency keeps products of frequencies above 0.
	leastFrequency = 1e-15
)

// newVocabulary averages the frequencies that a language's lines and each of its lists give.
// The prior is a share of the highest.
func newVocabulary(label int, lines []string, lists []List, prior float64) *vocabulary {
	c := wordCounter{index: map[uint64]int32{}, label: uint16(label)}
	c.scanner.Overlap = true
	for _, line := range lines {
		c.count(line, 1)
	}
	for i := range c.counts {
		c.counts[i] -= textDiscount
	}
	c.endSource(textWeight)
	for _, list := range lists {
		lowest, highest := math.Inf(1), 0.0
		for word, count := range list {
			c.count(word, count)
			lowest, highest = min(lowest, count), max(highest, count)
		}
		if highest > unrankedSpread*lowest {
			c.endSource(1)
		} else {
			c.endSource(unrankedWeight)
		}
	}
	for i := range c.entries {
		e := &c.entries[i]
		e.frequency = float32(max(math.Pow(float64(e.frequency)/c.weight, 1/meanPower), leastFrequency))
	}
	c.takeCensus()
	c.addVariants(prior)
	vocabulary := c.vocabulary // without the working space
	return &vocabulary
}

func (c *wordCounter) count(text string, times float64) {
	for text != "" {
		text = c.scanner.Scan(text)
		for _, w := range c.scanner.Words {
			w = c.scanner.Unstretch(w, 2)
			i := c.entry(w.Code, c.scanner.Text(w), w.Script)
			c.counts[i] += times
		}
	}
}

// entry returns the index of a word's entry, which may be new.
func (c *wordCounter) entry(code uint64, word []byte, script fold.Script) int32 {
	i, found := c.index[code]
	if !found {
		i = int32(len(c.entries))
		c.index[code] = i
		c.entries = append(c.entries, entry{code: code, span: span{uint32(len(c.text)), uint32(len(word))}, label: c.label, script: script})
		c.text = append(c.text, word...)
		c.counts = append(c.counts, 0)
	}
	return i
}

// endSource adds the counts in hand to the frequencies.
func (c *wordCounter) endSource(weight float64) {
	var total, words float64
	for _, count := range c.counts {
		if count > 0 {
			total += count
			words++
		}
	}
	if words == 0 {
		return
	}
	weight *= math.Pow(words, sourcePower)
	c.weight += weight
	for i, count := range c.counts {
		if count > 0 {
			c.entries[i].frequency += float32(weight * math.Pow(count/total, meanPower))
		}
	}
	clear(c.counts)
}

func (c *wordCounter) takeCensus() {
	c.scripts = map[fold.Script]*scriptUse{}
	const sampledWords = 5000 // enough to tell how much a character says
	byFrequency := func(a, b entry) int {
		return cmp.Or(cmp.Compare(b.frequency, a.frequency), cmp.Compare(a.code, b.code))
	}
	slices.SortFunc(c.entries, byFrequency)
	for i := range c.entries {
		e := &c.entries[i]
		c.index[e.code] = int32(i)
		use := c.scripts[e.script]
		if use == nil {
			use = &scriptUse{chars: map[rune]float64{}}
			c.scripts[e.script] = use
		}
		use.frequency += float64(e.frequency)
		use.words++
		if use.words <= sampledWords {
			for _, r := range string(c.word(e.span)) {
				use.chars[r] += float64(e.frequency)
			}
		}
	}
}
