package cli

import (
	"math"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/record"
)

func TestParseWord(t *testing.T) {
	for _, c := range []struct {
		line, word string
		count      float64
		bad        bool
	}{
		{line: "the\t12", word: "the", count: 12},
		{line: "new york \t 1.5e3 ", word: "new york", count: 1500},
		{line: "you 7", word: "you", count: 7},
		{line: "\"the\"\t\"12\"", word: "the", count: 12},
		{line: "\"the\t12", word: "\"the", count: 12},
		{line: "the\t１２", bad: true},
		{line: "word\tcount"},
		{line: " "},
		{line: "the\t1,200", bad: true},
		{line: "the\t-1", bad: true},
		{line: "12\tthe", bad: true},
	} {
		word, count, err := parseWord(&record.Record{Text: c.line, Line: 1})
		if word != c.word || count != c.count || (err != nil) != c.bad {
			t.Errorf("%q gave %q, %v, %v", c.line, word, count, err)
		}
	}
}

func FuzzParseWord(f *testing.F) {
	f.Add("a\tNaN")
	f.Fuzz(func(t *testing.T, line string) {
		word, count, _ := parseWord(&record.Record{Text: line, Line: 2})
		if !(count >= 0) || math.IsInf(count, 0) || count > 0 && word == "" {
			t.Errorf("%q gave %q, %v", line, word, count)
		}
	})
}
