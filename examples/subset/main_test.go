package main

import (
	"slices"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func TestEmbeddedSubset(t *testing.T) {
	model, err := profile.FromBytes(file) // verifies the checksums that FromEmbedded skips
	if err != nil {
		t.Fatalf("%v: run go generate", err)
	}
	if got := model.Labels(); !slices.Equal(got, []string{"de", "en", "es", "fr"}) {
		t.Errorf("the labels are %v", got)
	}
	for text, want := range map[string]string{
		"Where is my parcel?":     "en",
		"¿Dónde está mi paquete?": "es",
		"servus!":                 "de",
		"mdr":                     "fr",
	} {
		if got := model.Classify(text).Label; got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}
