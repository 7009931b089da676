package profile

import (
	"math/rand/v2"
	"slices"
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

// mistype sometimes changes folded text as people do in comments: it loses its
// accents or its spaces, or has a letter doubled.
func mistype(chars []rune, random *rand.Rand) []rune {
	const unaccented, unspaced, doubled = 0.12, 0.1, 0.05
	if len(chars) <= 2 {
		return chars
	}
	if random.Float64() < unaccented {
		for i, c := range chars {
			chars[i] = fold.Unaccented(c)
		}
	}
	if random.Float64() < unspaced {
		letters := slices.DeleteFunc(chars[1:], func(c rune) bool { return c == ' ' })
		chars = append(chars[:1+len(letters)], ' ')
	}
	if random.Float64() < doubled {
		// The later of two places, since it is mostly endings that are drawn out.
		if i := 1 + max(random.IntN(len(chars)-2), random.IntN(len(chars)-2)); chars[i] != ' ' {
			chars = slices.Insert(chars, i, chars[i])
		}
	}
	return chars
}
