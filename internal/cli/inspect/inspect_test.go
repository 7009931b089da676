package inspect

import (
	"slices"
	"strings"
	"testing"
)

func TestLongTextIsSampledInPieces(t *testing.T) {
	s := NewSample()
	s.Add("a", strings.Repeat("word ", 5000)+"last")
	if counts := countWords(s.pieces.Samples()[0].Items); len(counts) != 2 || counts["last"] != 1 || counts["word"] < 2 {
		t.Errorf("got %v", counts)
	}
}

func TestWords(t *testing.T) {
	got := slices.Collect(words("Don't, @you 42 #tag 😂 https://a.b/c 天气很好 \xff " + strings.Repeat("long", 20)))
	if want := []string{"Don't", "#tag", "😂", "天气", "气很", "很好"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLeadIsOverTheNearestOtherLabel(t *testing.T) {
	nearest := []labelCost{{0, 1}, {1, 2}, {2, 4}}
	for own, want := range map[[2]int32]float64{{0, 0}: 1, {0, 1}: 3, {1, 2}: 0} {
		if got := lead(nearest, func(c labelCost) bool { return slices.Contains(own[:], c.label) }); got != want {
			t.Errorf("labels %v lead by %v, want %v", own, got, want)
		}
	}
}
