package tag

import (
	"strings"
	"testing"
)

func TestCacheKnowsAWordWhateverFollowsIt(t *testing.T) {
	c := newCache(2)
	known := func(word, after string) bool {
		c.locate("( "+word+after, []Span{{Text: word, Start: 2}})
		_, known := c.row(0)
		return known
	}
	for n := 1; n <= keyBytes+2; n++ {
		word := strings.Repeat("a", n)
		if known(word, "") {
			t.Errorf("%q is known before it is met", word)
		}
		if got := known(word, " and a good deal more"); got != (n <= keyBytes) {
			t.Errorf("%q is known the second time: %t", word, got)
		}
		if other := word[1:] + "b"; known(other, "") {
			t.Errorf("%q is taken for %q", other, word)
		}
	}
}
