package vote

import (
	"math/rand/v2"
	"strings"
)

// People end their messages with marks that edited text lacks and that code has,
// so those would be learned as signs of noise. Putting them after language and
// noise alike teaches that they are signs of neither.

// flourishShare of the texts that the marks are learned from get a flourish.
const flourishShare = 0.3

var (
	// runs are typed any number of times in a row.
	runs = []string{"!", "!", "!", "?", "?", "?!", ".", ".", "…", "~", ")", "(", "！", "？", "。", "😂", "😂", "❤️", "♪"}
	// signs are typed once.
	signs = []string{
		":)", ":)", ":-)", ":(", ":-(", ";)", ";-)", ":))", ":D", ":P", ":/", ":*", ":'(", ":|", "=)", "=D", "=p", "<3", "^^", "^_^", "-_-", "-.-", ">_<",
		"(^_^)", `\(^o^)/`, `¯\_(ツ)_/¯`, "@name",
	}
)

// withFlourish returns text with one or two flourishes in place of its full stop.
func withFlourish(text string, random *rand.Rand) string {
	text = strings.TrimSuffix(text, ".")
	for range 1 + random.IntN(4)/3 {
		spaced := random.IntN(3) == 0
		flourish := strings.Repeat(runs[random.IntN(len(runs))], 1+random.IntN(2+random.IntN(8)))
		if random.IntN(2) == 0 {
			flourish, spaced = signs[random.IntN(len(signs))], !spaced
		}
		if spaced {
			text += " "
		}
		text += flourish
	}
	return text
}
