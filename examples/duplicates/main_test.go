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
	// A shared run makes no duplicate, and an exact repeat points to the first.
	const more = "nice........................\nwhy........................\nNICE........................\n"
	var out strings.Builder
	// Blank lines count as lines, but are not each other's duplicates.
	if err := report(&out, strings.NewReader("\n\n"+string(comments)+more), 0.95); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`(?m)^\d+\t\d+`).FindAllString(out.String(), -1)
	if want := []string{"3\t6", "5\t8", "10\t12"}; !slices.Equal(got, want) {
		t.Errorf("got\n%swant the pairs %q", &out, want)
	}
}
