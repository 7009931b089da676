package profile

import (
	"math/rand/v2"

	"github.com/hdlang/hdlang/internal/fold"
)

// appendCrop appends a random run of the window's words to dst, which must end
// in a space. In Han, which has no spaces, a word is taken to be two characters.
func (w window) appendCrop(dst []rune, r *rand.Rand, words int) []rune {
	if w.empty() {
		return dst
	}
	// Landing on a random character favours long words, as users' queries do.
	start := 1 + r.IntN(len(w.chars)-2)
	if fold.ScriptOf(w.chars[start]) == fold.Han {
		dst = append(dst, w.chars[start:min(start+2*words-r.IntN(2), len(w.chars))]...)
		if dst[len(dst)-1] != ' ' {
			dst = append(dst, ' ')
		}
		return dst
	}
	for w.chars[start-1] != ' ' {
		start--
	}
	end := start
	for ; end < len(w.chars) && words > 0; end++ {
		if w.chars[end] == ' ' {
			words--
		}
	}
	return append(dst, w.chars[start:end]...)
}
