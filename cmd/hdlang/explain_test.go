package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func wantAll(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in\n%.3000s", part, got)
		}
	}
}

func wantWrongCall(t *testing.T, line, message string) {
	t.Helper()
	if code, _, stderr := call("", line); code != exitWrongCall || !strings.Contains(stderr, message) {
		t.Errorf("hdlang %s: exit %d: %s", line, code, stderr)
	}
}

func TestExplain(t *testing.T) {
	wantAll(t, succeed(t, "", "explain --only en,de Où se trouve la gare"), "où se trouve la gare", "fr (French), not a candidate", "remembered  où")
	wantAll(t, succeed(t, "", "explain hello გამარჯობათ ᱥᱟᱱᱛᱟᱲᱤ"), "ka (Georgian), with", "Latin: ", "No other label")
	wantAll(t, succeed(t, "", "explain 12345"), "und: the text has nothing")
	wantAll(t, succeed(t, "", "explain --only en καλημέρα"), "und: no candidate")

	inSandbox(t)
	wantAll(t, succeed(t, "", "explain -m m.hdl où est la gare"), "pull of", "toward fr: ")
	var labels []string
	for line := range strings.Lines(succeed(t, "\uFEFFye bahut accha hai\r\n\r\ndas ist nicht gut\r\n", "explain -m m.hdl --json")) {
		var e profile.Explanation
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		labels = append(labels, e.Label)
	}
	if got := strings.Join(labels, " "); got != "hi-Latn und de" {
		t.Errorf("got %s", got)
	}
	_, _, note := call("", "explain -m m.hdl test.tsv")
	wantAll(t, note, "use < test.tsv")
}
