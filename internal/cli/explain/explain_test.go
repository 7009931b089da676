package explain

import (
	"strings"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func explanation(label string) profile.Explanation {
	first, second := profile.Result{Label: label, Distance: 2, Confidence: 0.9}, profile.Result{Label: "en", Distance: 8, Confidence: 0.1}
	return profile.Explanation{Result: first, Comparisons: []profile.Comparison{{
		Share: 1, Text: "boa boa night a", Nearest: []profile.Contender{{Result: first}, {Result: second, Offset: 1.5}},
		Words: []profile.Feature{
			{Text: "boa", Kind: profile.Word, Count: 2, Pulls: []float64{5, -5}},
			{Text: "night", Kind: profile.Word, Count: 1, Pulls: []float64{-3, 3}},
			{Text: "a", Kind: profile.Word, Count: 1, Pulls: []float64{1, -1}},
		},
		Features: []profile.Feature{{Text: "oa ", Kind: profile.NGram, Pulls: []float64{2, -2}}, {Text: "boa", Kind: profile.Word, Pulls: []float64{1, -1}}},
	}}}
}

func TestText(t *testing.T) {
	const want = `pt, with confidence 0.900

  boa boa night a

  distance    offset  confidence  label
         2         0       0.900  pt
         8      +1.5       0.100  en

        pt        en  pull of
      +5.0      -5.0  boa ×2
      -3.0      +3.0  night
      +1.0      -1.0  (the rest)
      +3.0      -3.0  (in all)

  toward pt: oa_ +2.0  [boa] +1.0
  toward en: nothing
`
	if got := (Printer{Limit: 2, Name: func(string) string { return "" }}).Text(explanation("pt")); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOnlyItsOwnColoursReachTheTerminal(t *testing.T) {
	got := Printer{Colour: true, Limit: 2, Name: func(string) string { return "" }}.Text(explanation("\x1b[2J"))
	if strings.Contains(got, "\x1b[2J") || !strings.Contains(got, "\x1b[32mboa\x1b[0m \x1b[35mnight\x1b[0m") {
		t.Errorf("got %q", got)
	}
}
