package main

import (
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func TestEmbeddedModelRoutesNewTickets(t *testing.T) {
	model, err := profile.FromBytes(file)
	if err != nil {
		t.Fatalf("%v: run go generate", err)
	}
	for text, want := range map[string]string{
		"I was charged twice for my subscription": "billing",
		"The courier never delivered my parcel":   "delivery",
		"I forgot my password and cannot sign in": "login",
	} {
		if got := model.Classify(text).Label; got != want {
			t.Errorf("%q went to %s, want %s", text, got, want)
		}
	}
}
