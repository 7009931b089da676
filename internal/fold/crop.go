package fold

import (
	"math/rand/v2"
	"strings"
	"unicode/utf8"
)

// Crop returns up to the given number of words from a random place in text.
// Landing on a random byte favours long words, as people's searches do.
func Crop(text string, words int, random *rand.Rand) string {
	if text == "" {
		return ""
	}
	start := random.IntN(len(text))
	for start > 0 && !utf8.RuneStart(text[start]) {
		start--
	}
	r, size := utf8.DecodeRuneInString(text[start:])
	if chars := pieceChars(ScriptOf(r)); chars > 0 {
		return text[start:min(start+size*(chars*words-random.IntN(2)), len(text))]
	}
	text = text[strings.LastIndexByte(text[:start], ' ')+1:]
	fields := strings.SplitN(text, " ", words+1)
	return strings.Join(fields[:min(len(fields), words)], " ")
}
