package profile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
)

// fragments is a learn.Class's Fragments: crops of one word, of two and of
// several. One in five of the longest is garbled, to stand for gibberish.
func (e *encoder) fragments(line sample.Item[string], visit func(in learn.Input, foreign bool)) {
	random := rand.New(rand.NewPCG(e.Seed, line.Hash))
	for _, words := range []int{1, 2, 3 + random.IntN(4)} {
		text := fold.Crop(line.Value, words, random)
		foreign := words > 2 && random.IntN(5) == 0
		if foreign {
			text = garble(text, line.Value, random)
		}
		e.inputs(text, anyScript, func(in learn.Input) { visit(in, foreign) })
	}
}

// garble draws each letter afresh from those of source, common or rare alike.
func garble(text, source string, random *rand.Rand) string {
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(source + text)))))
	letters = slices.DeleteFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) || len(letters) == 0 {
			return r
		}
		return letters[random.IntN(len(letters))]
	}, text)
}
