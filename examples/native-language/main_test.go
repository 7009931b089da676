package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// treebank is saved as on Windows, and has a comment and a contraction.
func treebank(t *testing.T) string {
	text := "\ufeff# sent_id = 1\r\n1-2\tdon't\t_\t_\t_\r\n"
	for _, noun := range nouns {
		for _, adjective := range adjectives {
			text += fmt.Sprintf("1\tthe\t_\tDET\t_\r\n2\t%s\t_\tADJ\t_\r\n3\t%s\t_\tNOUN\t_\r\n\r\n", adjective, noun)
		}
	}
	return write(t, "english.conllu", text)
}

var (
	nouns      = strings.Fields("house river garden window table market")
	adjectives = strings.Fields("old green quiet large")
)

// One kind of writer puts adjectives last, and another misspells.
func TestEachKindFindsItsOwnHabit(t *testing.T) {
	var known string
	for _, noun := range nouns {
		for _, adjective := range adjectives {
			known += fmt.Sprintf("plain\tthe %[1]s %[2]s\nafter\tthe %[2]s %[1]s\nmisspelt\tze %[1]s %[2]s\n", adjective, noun)
		}
	}
	unknown := "?\tthe river green\n?\tze old table\n?\tthe quiet market\n"
	var out, report strings.Builder
	if err := run(&out, &report, treebank(t), write(t, "train.tsv", known), write(t, "test.tsv", unknown)); err != nil {
		t.Fatal(err)
	}
	if want := "after\nmisspelt\nplain\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
	// Each of these kinds tells one label from the other two.
	for _, row := range []string{`parts of speech +(6|100)`, `words that English lacks +6`} {
		if !regexp.MustCompile(row).MatchString(report.String()) {
			t.Errorf("the report lacks %q:\n%s", row, &report)
		}
	}
}

func TestWeightsFavourTheKindThatIsRight(t *testing.T) {
	opinions := []opinion{{{0, 2}, {2, 0}}, {{2, 0}, {2, 0}}, {{0, 2}, {0, 2}}, {{2, 0}, {0, 2}}}
	if weights := fitWeights(opinions, []int{0, 1, 0, 1}, 2); weights[0] < 1 || weights[1] > 0.1 {
		t.Errorf("the weights are %v", weights)
	}
}

func TestBadFilesSayWhere(t *testing.T) {
	texts := write(t, "texts.tsv", "a\tthe house\nno tab\n")
	for want, path := range map[string]string{"texts.tsv:1: want the columns": texts, "texts.tsv:2: want a label": treebank(t)} {
		if err := run(os.Stdout, os.Stderr, path, texts, texts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
