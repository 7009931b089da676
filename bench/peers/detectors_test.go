package main

import (
	"testing"

	"github.com/hdlang/hdlang/bench/internal/lab"
)

func TestPeersAreScoredByLanguageNotSpelling(t *testing.T) {
	data := lab.Data{{Label: "he"}, {Label: "zh-Hans"}, {Label: "nb"}, {Label: "nn"}}
	if got := percent(data, []string{"iw", "zh-Hant", "no", "no"}); got != "75.0" {
		t.Errorf("accuracy %s, want 75.0", got)
	}
}

func TestHas(t *testing.T) {
	d := peer("", []string{"zh", "iw-Hebr", "hi", "xx-Goth"})
	for label, want := range map[string]bool{"zh-Hant": true, "he": true, "hi": true, "hi-Latn": false, "en": false, "xx": false} {
		if d.has(label) != want {
			t.Errorf("has(%q) is not %v", label, want)
		}
	}
}
