package inspect

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestSampleIsBoundedAndIgnoresOrder(t *testing.T) {
	const budget = 50_000
	var texts [][2]string
	for i := range 5000 {
		texts = append(texts, [2]string{fmt.Sprint("label", i/1000), fmt.Sprint("text number ", i)})
	}
	texts = append(texts, [2]string{"rare", "once"}, [2]string{"rare", "once"}, [2]string{"long", strings.Repeat("word ", 50_000)})
	var samples [2]Sample
	for i := range samples {
		samples[i].budget = budget
		for _, text := range texts {
			samples[i].Add(text[0], text[1])
		}
		slices.Reverse(texts)
	}
	bytes := 0
	for label, p := range samples[0].labels {
		if bytes += p.bytes; len(p.pieces) == 0 || !maps.Equal(p.pieces, samples[1].labels[label].pieces) {
			t.Errorf("%s: %d pieces, and %d in the other order", label, len(p.pieces), len(samples[1].labels[label].pieces))
		}
	}
	if rare := len(samples[0].labels["rare"].pieces); bytes > budget || rare != 1 {
		t.Errorf("%d bytes, %d rare texts", bytes, rare)
	}
}

func TestWords(t *testing.T) {
	got := slices.Collect(words("Don't, @you 42 #tag 😂 https://a.b/c 天气很好 \xff " + strings.Repeat("long", 20)))
	if want := []string{"Don't", "#tag", "😂", "天气", "气很", "很好"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
