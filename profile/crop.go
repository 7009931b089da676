package profile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
)

// fragments is a learn.Class's Fragments: crops of one word, of two and of
// several. One in five of the longest is garbled, to stand for gibberish.
func (e *encoder) fragments(line sample.Item[string], visit func(in learn.Input, foreign bool)) {
	random := rand.New(rand.NewPCG(e.Seed, line.Hash))
	for _, words := range []int{1, 2, 3 + random.IntN(4)} {
		text := crop(line.Value, words, random)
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

// draw is a learn.Class's Draw: a crop of a line, or words from the label's
// list, sometimes as if typed in haste.
func (e *encoder) draw(c corpus, first int, scripts uint32, random *rand.Rand, visit func(learn.Input)) {
	const listShare = 0.6 // of the shortest crops
	words := 1            // half are one word, and most of the rest are two
	if x := random.Float64(); x > 0.8 {
		words = 3 + random.IntN(8)
	} else if x > 0.5 {
		words = 2
	}
	var text string
	lines := c.Items[first:]
	if len(c.words.entries) > 0 && words <= 2 && random.Float64() < listShare {
		for range words {
			text += " " + c.words.draw(random)
		}
	} else if len(lines) > 0 {
		text = crop(lines[random.IntN(len(lines))].Value, words, random)
	}
	s := borrow()
	defer s.release()
	w, _ := e.next(s, text)
	w = w.only(s, scripts)
	w.chars = mistype(w.chars, random)
	var in learn.Input
	if !w.empty() && e.encode(&in, &s.buffers, w) {
		visit(in)
	}
}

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
			words--
			if words == 0 {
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
