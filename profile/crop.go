package profile

import (
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/fold"
)

// crop returns up to the given number of words from a random place in text. In
// Han, which has no spaces, a word is taken to be two characters.
func crop(text string, words int, random *rand.Rand) string {
	if text == "" {
		return ""
	}
	// Landing on a random byte favours long words, as users' queries do.
	start := random.IntN(len(text))
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	if r, size := utf8.DecodeRuneInString(text[start:]); fold.ScriptOf(r) == fold.Han {
		return text[start:min(start+size*(2*words-random.IntN(2)), len(text))]
	}
	text = text[strings.LastIndexByte(text[:start], ' ')+1:]
	for end := range len(text) {
		if text[end] == ' ' {
			if words--; words == 0 {
				return text[:end]
			}
		}
	}
	return text
}
