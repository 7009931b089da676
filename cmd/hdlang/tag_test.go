package main

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/tag"
)

// withTagger moves to a new folder that holds the sample's train.conll and test.conll, and t.hdl from the first.
func withTagger(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../testdata/tagged")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	succeed(t, "", "train -o t.hdl train.conll")
}

func TestTagForms(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	for _, c := range []struct{ flags, in, want string }{
		{"", "the house, mañana\n\n<a\tb=c>\n", "the\ten\nhouse\ten\n,\tother\nmañana\tes\n\n\n<a b=c>\tother\n\n"},
		{"--format conll", "\n# id = 1\nthe\n#\n\n\n#mañana\r\n", "\nthe\ten\n#\tother\n\n\n#mañana\tes\n"},
		{"--format conll", "the\tx\n\nmañana\ty\n\n", "the\ten\n\nmañana\tes\n\n"},
		{"--format csv", "id,text\n1,the house\n", "the\ten\nhouse\ten\n\n"},
		{"--as colour", "with, \x1b mañana\n", "[with,]en \\x1b [mañana]es\tes 60%, en 40%\n"},
		{"--as jsonl", "\n", `{"text":"","tokens":[],"spans":[],"shares":[]}` + "\n"},
		{
			"--format jsonl", `{"spans":1,"text":"\"the"}` + "\n",
			`{"spans":1,"text":"\"the","tokens":[{"text":"\"","tag":"other","start":0,"end":1},{"text":"the","tag":"en","start":1,"end":4}],` +
				`"predicted_spans":[{"text":"\"the","tag":"en","start":0,"end":4}],"shares":[{"tag":"en","fraction":1.0000}]}` + "\n",
		},
	} {
		if got := succeed(t, c.in, "tag --only en,es "+c.flags); got != c.want {
			t.Errorf("%s on %q:\n got %q\nwant %q", c.flags, c.in, got, c.want)
		}
	}
}

func TestTagColours(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	parts := strings.Split(succeed(t, "the house, mañana\n", "tag --only en,es --as colour"), "\x1b[")
	if len(parts) != 9 || parts[1][2:] != "m[the house,]en" || parts[3][2:] != "m[mañana]es" || parts[1][:2] == parts[3][:2] {
		t.Errorf("got %q", parts)
	}
}

func TestTrainTagEval(t *testing.T) {
	withTagger(t)
	var result tag.Result
	if err := json.Unmarshal([]byte(succeed(t, "Ravi kal office ja raha hai\n", "tag -m t.hdl --as jsonl")), &result); err != nil {
		t.Fatal(err)
	}
	if len(result.Spans) != 4 || result.Spans[2] != (tag.Span{Text: "office", Tag: "en", Start: 9, End: 15}) {
		t.Errorf("spans are %v", result.Spans)
	}
	save(t, "a.conll", "hai")
	if got, want := succeed(t, "", "tag -m t.hdl a.conll a.conll"), "hai\thi-Latn\n\nhai\thi-Latn\n\n"; got != want {
		t.Errorf("two files give %q, want %q", got, want)
	}
	score := func(flags string) (r metrics.TagReport) {
		if err := json.Unmarshal([]byte(succeed(t, "", "eval --json "+flags)), &r); err != nil {
			t.Fatal(err)
		}
		return r
	}
	save(t, "gold.conll", "the\tEN\nhouse\ten\n!\tOTHER\n\nmañana\tes\n\nthe\tes\n")
	if r := score("--only en,es gold.conll"); r.Accuracy != 0.8 || r.SentenceAccuracy != 2.0/3 ||
		r.Tags[1] != (metrics.TagScore{Label: "es", Precision: 1, Recall: 0.5, F1: 2.0 / 3, Texts: 2}) {
		t.Errorf("the built-in model scores %+v", r)
	}
	if r := score("-m t.hdl test.conll"); r.Tokens != 41 || r.Sentences != 6 || r.Accuracy < 0.9 {
		t.Errorf("the tagger scores %+v", r)
	}
	if r := score("--folds 3 train.conll"); r.Tokens != 248 || r.Accuracy < 0.7 || r.Accuracy > 0.98 {
		t.Errorf("cross-validation scores %+v", r)
	}
}

func TestTagMistakes(t *testing.T) {
	withTagger(t)
	save(t, "texts.tsv", "en\tthe house\nes\tla casa\n")
	save(t, "bare.conll", "the\nhouse\n")
	save(t, "same.conll", "the\ten\nhouse\ten\n")
	save(t, "empty.conll", "\n")
	for _, c := range []struct {
		line, want string
		code       int
	}{
		{"classify -m t.hdl texts.tsv", "is a tagger", exitWrongCall},
		{"eval -m t.hdl texts.tsv", "is a tagger", exitWrongCall},
		{"eval -m t.hdl --label en test.conll", "cannot go with CoNLL", exitWrongCall},
		{"tag --as html", "want conll, jsonl or colour", exitWrongCall},
		{"train -o x.hdl --dense train.conll", "cannot be dense", exitWrongCall},
		{"train -o x.hdl train.conll texts.tsv", "texts.tsv: this has a label for each text", exitBadData},
		{"train -o x.hdl bare.conll", "bare.conll:1: the token has no tag", exitBadData},
		{"train -o x.hdl same.conll", "needs two", exitBadData},
		{"train -o x.hdl empty.conll", "no tagged sentence", exitBadData},
	} {
		if code, _, message := call("", c.line); code != c.code || !strings.Contains(message, c.want) {
			t.Errorf("%s: exit %d, %s", c.line, code, message)
		}
	}
}

// largestWrite is standard output that notes how much it was given at once.
type largestWrite struct {
	strings.Builder
	largest int
}

func (w *largestWrite) Write(p []byte) (int, error) {
	w.largest = max(w.largest, len(p))
	return w.Builder.Write(p)
}

func TestLongLineIsWrittenInParts(t *testing.T) {
	text := strings.Repeat("this is the house where we live, pero mañana vamos a la playa con los niños. ", 4000)
	var out largestWrite
	if code := run(strings.Fields("tag --only en,es --as jsonl"), strings.NewReader(text), &out, io.Discard); code != 0 || out.largest > out.Len()/5 {
		t.Fatalf("exit %d, and %d of %d bytes at once", code, out.largest, out.Len())
	}
	model, _ := langid.Model().Only("en", "es")
	tagger, _ := tag.New(model)
	var got tag.Result
	want, err := tagger.Tag(text), json.Unmarshal([]byte(out.String()), &got)
	if err != nil || !slices.Equal(got.Tokens, want.Tokens) || !slices.Equal(got.Spans, want.Spans) || len(got.Shares) != 2 {
		t.Errorf("%v: %d tokens, %d spans and the shares %v", err, len(got.Tokens), len(got.Spans), got.Shares)
	}
}
