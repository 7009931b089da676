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
