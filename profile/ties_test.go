package profile

import (
	"strings"
	"testing"
)

// Each text has even votes: among its trigrams, or between its two windows.
func TestReleasedDenseModelsKeepTheirTies(t *testing.T) {
	m, err := Load("testdata/v1-trigrams.hdl")
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("wo ist das haus ", 256) + strings.Repeat("the red house is ", 240)
	for text, want := range map[string]int{"wo ist das": 425, long: 438} {
		if got := m.Classify(text).Distance; got != want {
			t.Errorf("%.20q is at distance %d, and the release gave %d", text, got, want)
		}
	}
}
