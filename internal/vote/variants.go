package vote

import (
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/fold"
)

// People type words in ways that a corpus seldom has. Each such variant of a
// common word joins the vocabulary at a small share of the word's frequency, so
// that it loses to any language that really has that spelling as often.

const (
	keyboardRate  = 0.08  // without the language's own letters: manana
	stretchedRate = 0.003 // with a letter three times or more: nooo
	doubledRate   = 0.001 // with a letter twice: noo
	skeletonRate  = 0.02  // without its vowels: frnd
	clippedRate   = 0.002 // without one of them: hav

	keyboardWords = 60_000
	vowels        = "aeiou"
)

// addVariants adds those of the commonest words, which must come first. The
// label's prior, as a share of the highest, says how much room they deserve.
func (c *wordCounter) addVariants(prior float64) {
	common := slices.Clone(c.entries[:min(len(c.entries), keyboardWords)])
	// A short vocabulary does not show which words are common.
	reach := func(words, power float64) int { return min(int(words*math.Pow(prior, power)), len(c.entries)/50) }
	stretchedWords, chatWords := reach(2000, 0.3), reach(3000, 0.5)
	for rank, e := range common {
		word := string(c.word(e.span))
		if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			c.addVariant(e, fold.OnOtherKeyboard(word), keyboardRate, false)
			continue
		}
		if rank < stretchedWords {
			for _, variant := range stretchings(word, 3) {
				c.addVariant(e, variant, stretchedRate, true)
			}
		}
		if rank < chatWords {
			c.addChatSpellings(e, word)
		}
	}
}

func (c *wordCounter) addChatSpellings(e entry, word string) {
	for _, variant := range stretchings(word, 2) {
		c.addVariant(e, variant, doubledRate, true)
	}
	if len(word) < 3 {
		return
	}
	skeleton := []byte{word[0]}
	for i := 1; i < len(word); i++ {
		if isVowel(word[i]) {
			c.addVariant(e, word[:i]+word[i+1:], clippedRate, true)
		} else {
			skeleton = append(skeleton, word[i])
		}
	}
	if len(skeleton) > 1 {
		c.addVariant(e, string(skeleton), skeletonRate, true)
	}
}

// addVariant adds another spelling of e's word, which is atypical if no profile should learn from it.
func (c *wordCounter) addVariant(e entry, variant string, rate float32, atypical bool) {
	code := fold.Code([]byte(variant))
	if code == e.code {
		return
	}
	added := &c.entries[c.entry(code, []byte(variant), e.script)]
	if added.frequency == 0 {
		added.atypical = atypical
	}
	added.frequency += float32(rate * e.frequency)
}

// stretchings returns word with each of its vowels, and its last letter, written so many times.
func stretchings(word string, times int) (variants []string) {
	for start, end := 0, 0; start < len(word); start = end {
		letter := word[start : start+1]
		end = len(word) - len(strings.TrimLeft(word[start:], letter))
		if end == len(word) || isVowel(letter[0]) {
			variants = append(variants, word[:start]+strings.Repeat(letter, times)+word[end:])
		}
	}
	return variants
}

func isVowel(letter byte) bool { return strings.IndexByte(vowels, letter) >= 0 }
