package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestReport(t *testing.T) {
	comments, err := os.ReadFile("comments.txt")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	// Blank lines count as lines, but are not each other's duplicates.
	if err := report(&out, strings.NewReader("\n\n"+string(comments))); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)^\d+\t\d+`).FindAllString(out.String(), -1)
	if want := []string{"3\t6", "5\t8"}; !slices.Equal(got, want) {
		t.Errorf("got\n%swant the pairs %q", &out, want)
	}
}
