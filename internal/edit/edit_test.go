package edit

import "testing"

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{{"", ""}: 0, {"abc", ""}: 3, {"kitten", "sitting"}: 3, {"ab", "ba"}: 2, {"día", "dia"}: 1} {
		a, b := []rune(pair[0]), []rune(pair[1])
		if Distance(a, b) != want || Distance(b, a) != want {
			t.Errorf("%q: got %d and %d, want %d", pair, Distance(a, b), Distance(b, a), want)
		}
	}
}
