package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/metrics"
)

// withPairs moves to a new folder that holds the sample pairs, and t.hdl from them.
func withPairs(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../testdata/translit")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	succeed(t, "", "train --translit -o t.hdl --words words.tsv train.tsv")
}

func TestTranslitForms(t *testing.T) {
	for _, c := range []struct{ flags, in, want string }{
		{"--to hi", "kahin\n\n 10\tghar https://a.in/ghar\r\nಮನೆ", "कहीं\n\n 10\tघर https://a.in/ghar\nಮನೆ\n"},
		{"--to KN", "mane\n", "ಮನೆ\n"},
		{"--to hi --top 2", "1\t2\n", "1 2\t1.0000\n"},
		{"--to hi --format csv", "id,text\n1,\"ghar\nkahin\"\n", "घर कहीं\n"},
		{"--to hi --format jsonl", `{"text":"ghar","n":1}`, `{"text":"ghar","n":1,"native":"घर"}` + "\n"},
		{"--to hi --format jsonl --top 1", `{"text":"1"}`, `{"text":"1","native":"1","top":[{"text":"1","confidence":1.0000}]}` + "\n"},
	} {
		if got := succeed(t, c.in, "translit "+c.flags); got != c.want {
			t.Errorf("%s: got %q, want %q", c.flags, got, c.want)
		}
	}
	if got := strings.Fields(succeed(t, "kam\n", "translit --to hi --top 2")); len(got) != 4 || got[0] == got[2] || got[1] < got[3] {
		t.Errorf("got %q", got)
	}
}

func TestTrainTranslitEval(t *testing.T) {
	withPairs(t)
	if got := succeed(t, "daal roti\n", "translit -m t.hdl"); got != "दाल रोटी\n" {
		t.Errorf("got %q", got)
	}
	for _, model := range []string{"-m t.hdl", "--to hi"} {
		var got metrics.SpellingReport
		out := succeed(t, "ghar\tघर\nghar\tघरों\n1\tक\ntum\tतुम\n", "eval --json "+model)
		if err := json.Unmarshal([]byte(out), &got); err != nil || got.Pairs != 4 || got.Accuracy != 0.5 || got.CharacterErrorRate != 3.0/10 {
			t.Errorf("%s: got %+v, %v", model, got, err)
		}
	}
}

func TestPairsAsPeopleSaveThem(t *testing.T) {
	withPairs(t)
	clean := load(t, "train.tsv")
	var swapped strings.Builder
	for line := range strings.Lines(clean) {
		cells := strings.Fields(line)
		swapped.WriteString(cells[1] + "\t" + cells[0] + "\t1\n")
	}
	for name, content := range map[string]string{
		"windows.txt": "\uFEFFroman\tnative\r\n" + strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		"excel.csv":   "Roman;Hindi\n\"" + strings.NewReplacer("\t", `";"`, "\n", "\"\n\"").Replace(strings.TrimSpace(clean)) + `"`,
		"swapped.tsv": swapped.String(),
		"quoted.tsv":  `"` + strings.NewReplacer("\t", "\"\t\"", "\n", "\"\n\"").Replace(strings.TrimSpace(clean)) + `"`,
	} {
		save(t, name, content)
		if succeed(t, "", "train --translit -o other.hdl --words words.tsv "+name); load(t, "other.hdl") != load(t, "t.hdl") {
			t.Errorf("%s gave another model", name)
		}
	}
}

func TestTagTranslit(t *testing.T) {
	const text, flags = "mujhe kahin nahi jaana, please cancel the meeting\n", "tag --translit --only hi-Latn,en"
	for form, wants := range map[string][]string{
		"conll":  {"kahin\thi-Latn\tकहीं\n", "meeting\ten\tmeeting\n"},
		"jsonl":  {`"text":"kahin","tag":"hi-Latn","native":"कहीं",`, `"text":"meeting","tag":"en","start"`},
		"colour": {"jaana, → मुझे कहीं", "[please cancel the meeting]en"},
	} {
		got := succeed(t, text, flags+" --as "+form)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: got %q, which lacks %q", form, got, want)
			}
		}
	}
}

func TestTranslitMistakes(t *testing.T) {
	withPairs(t)
	save(t, "spaces.tsv", "kal\tकल\nghar घर\n")
	save(t, "labels.tsv", "a\tone\nb\ttwo\n")
	succeed(t, "", "train -o labels.hdl labels.tsv")
	for _, c := range []struct {
		line string
		code int
		want string
	}{
		{"translit", exitWrongCall, "either --to"},
		{"translit --to hi -m t.hdl", exitWrongCall, "either --to"},
		{"translit --to ta", exitWrongCall, "hi or kn"},
		{"translit -m labels.hdl", exitWrongCall, "not a transliterator"},
		{"classify -m t.hdl", exitWrongCall, "translit"},
		{"tag --translit -m labels.hdl", exitWrongCall, "hi-Latn or kn-Latn"},
		{"eval -m t.hdl --folds 2 test.tsv", exitWrongCall, "--folds does not apply"},
		{"eval -m t.hdl", exitBadData, "no roman<TAB>native pair"},
		{"train --translit --dense -o x.hdl train.tsv", exitWrongCall, "--dense does not apply"},
		{"train --translit -o words.tsv --words words.tsv train.tsv", exitWrongCall, "will not overwrite"},
		{"train --translit -o x.hdl --words . train.tsv", exitBadData, "name the file"},
		{"train --translit -o x.hdl spaces.tsv", exitBadData, "spaces.tsv:2"},
		{"train --translit -o x.hdl labels.tsv", exitBadData, "no pairs"},
	} {
		if code, _, message := call("", c.line); code != c.code || !strings.Contains(message, c.want) {
			t.Errorf("%s: exit %d: %s", c.line, code, message)
		}
	}
}
