package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/metrics"
)

// inSandbox moves to a new folder that holds the sample's train.tsv and test.tsv, and m.hdl from the first.
func inSandbox(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../testdata/comments")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	succeed(t, "", "train -o m.hdl train.tsv")
}

func call(stdin, line string) (code int, stdout, stderr string) {
	var out, messages strings.Builder
	code = run(strings.Fields(line), strings.NewReader(stdin), &out, &messages)
	return code, out.String(), messages.String()
}

func succeed(t *testing.T, stdin, line string) string {
	t.Helper()
	code, stdout, stderr := call(stdin, line)
	if code != 0 {
		t.Fatalf("hdlang %s: exit %d: %s", line, code, stderr)
	}
	return stdout
}

func save(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func scores(t *testing.T, flags string) (r metrics.Report) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, "", "eval --json "+flags)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTrainClassifyEval(t *testing.T) {
	inSandbox(t)
	for _, settings := range []string{"", "--dense", "--epochs 0 --size 100kB --planes 2", "--dense --fold ascii --ngrams 2-3 --epochs 0 --seed 7"} {
		code, stdout, summary := call("", "train -o m.hdl train.tsv "+settings)
		if code != 0 || stdout != "" || !strings.HasPrefix(summary, "learned 6 labels from 192 texts") {
			t.Errorf("%s: exit %d, %q, %q", settings, code, stdout, summary)
		}
		if r := scores(t, "-m m.hdl test.tsv"); r.Texts != 48 || r.Accuracy < 0.75 {
			t.Errorf("%s: accuracy %v on %d", settings, r.Accuracy, r.Texts)
		}
		if got := strings.Fields(succeed(t, "ye bahut accha hai bhai\n\n", "classify -m m.hdl")); len(got) != 4 || got[0] != "hi-Latn" || got[2] != "und" {
			t.Errorf("%s: %q", settings, got)
		}
	}
}

func TestBuiltInModel(t *testing.T) {
	got := strings.Fields(succeed(t, "Où se trouve la gare, s'il vous plaît ?\n12345\n", "classify"))
	if len(got) != 4 || got[0] != "fr" || got[2] != "und" {
		t.Errorf("got %q", got)
	}
	t.Chdir(t.TempDir())
	save(t, "a.tsv", "zh\t这个问题我们明天再说吧\nDE\tDarüber sprechen wir morgen noch einmal\n")
	if r := scores(t, "a.tsv"); r.Accuracy != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestCandidates(t *testing.T) {
	inSandbox(t)
	if got := strings.Fields(succeed(t, "the weather was nice, danke", "classify -m m.hdl --only de,fr --top 5")); slices.Contains(got, "en") {
		t.Errorf("--only gave %q", got)
	}
	if got := succeed(t, "la", "classify -m m.hdl --prior de=1e12"); !strings.HasPrefix(got, "de\t") {
		t.Errorf("--prior gave %q", got)
	}
}

func TestFolds(t *testing.T) {
	inSandbox(t)
	if r := scores(t, "--folds 3 --label en train.tsv"); r.Texts != 192 || r.Accuracy < 0.85 || r.Target != "en" {
		t.Errorf("got %+v", r)
	}
	// With labels that mean nothing, only a leak between folds could score well.
	var noise strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(load(t, "train.tsv")), "\n") {
		_, text, _ := strings.Cut(line, "\t")
		fmt.Fprintf(&noise, "%d\t%s\n%[1]d\t%[2]s\n", i*i/7%2, text)
	}
	save(t, "noise.tsv", noise.String())
	if r := scores(t, "--folds 3 noise.tsv"); r.Accuracy > 0.8 {
		t.Errorf("accuracy %v on noise", r.Accuracy)
	}
}

func TestEveryRouteGivesOneModel(t *testing.T) {
	inSandbox(t)
	lines := slices.Collect(strings.Lines(load(t, "train.tsv")))
	for i, line := range lines {
		label, text, _ := strings.Cut(line, "\t")
		save(t, fmt.Sprintf("corpus/%s/%d.txt", label, i), text)
	}
	save(t, "words/en.tsv", "the\t900\nand\t400\n")
	save(t, "words/xx.tsv", "unused\t1\n")
	save(t, "rest.tsv", strings.Join(lines[100:], ""))
	succeed(t, strings.Join(lines[:50], ""), "count -o a.shard")
	succeed(t, strings.Join(lines[50:100], ""), "count -o b.shard a.shard -")

	const train = "train --epochs 0 --words words -o "
	succeed(t, "", train+"want.hdl train.tsv")
	for _, data := range []string{"--threads 1 corpus", "--threads 7 corpus", "rest.tsv b.shard"} {
		if succeed(t, "", train+"got.hdl "+data); load(t, "got.hdl") != load(t, "want.hdl") {
			t.Errorf("%s gives another model", data)
		}
	}
	if succeed(t, "", "train --epochs 0 -o got.hdl train.tsv"); load(t, "got.hdl") == load(t, "want.hdl") {
		t.Error("word lists change nothing")
	}
}

func TestWritersInXML(t *testing.T) {
	inSandbox(t)
	for i, line := range strings.Split(strings.TrimSpace(load(t, "train.tsv")), "\n") {
		label, text, _ := strings.Cut(line, "\t")
		save(t, fmt.Sprintf("train/%s/%d.xml", label, i), "<writer><comment>"+text+"</comment></writer>")
	}
	save(t, "test/1.xml", "<writer><comment>Das war</comment><comment>nicht sehr schön</comment></writer>")
	succeed(t, "", "train -o w.hdl train")
	if got, want := succeed(t, "", "classify -m w.hdl test"), filepath.Join("test", "1.xml")+"\tde\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExitCodes(t *testing.T) {
	inSandbox(t)
	save(t, "bad.txt", "fine\ncaf\xe9\n")
	save(t, "one.tsv", "en\tone text\nen\tand more\n")
	succeed(t, "EN\tsome text\n", "count -o upper.shard")
	data, model := load(t, "train.tsv"), load(t, "m.hdl")
	for _, c := range []struct {
		line    string
		code    int
		message string
	}{
		{"", 2, "name a verb"},
		{"detect", 2, "unknown verb"},
		{"classify --nope", 2, "see hdlang classify --help"},
		{"classify --threads 0", 2, "from 1 to"},
		{"classify --min-confidence 80", 2, "from 0 to 1"},
		{"classify --encoding klingon", 2, "unknown encoding"},
		{"classify -m m.hdl --only hi-latn", 2, "hi-Latn"},
		{"classify -m m.hdl --keep xx", 2, "xx"},
		{"classify -m m.hdl --label xx", 2, "xx"},
		{"classify -m train.tsv", 1, "train.tsv"},
		{"classify -m m.hdl absent.txt", 1, "absent.txt"},
		{"classify -m m.hdl bad.txt", 1, "bad.txt:2: invalid bytes"},
		{"classify -m m.hdl --lenient bad.txt", 0, "passed over 1 fault"},
		{"train train.tsv", 2, "-o"},
		{"train -o train.tsv train.tsv", 2, "will not overwrite"},
		{"train -o train.tsv test.tsv", 2, "will not overwrite"},
		{"count -o upper.shard ./upper.shard", 2, "also an input"},
		{"train -o absent/m.hdl train.tsv", 2, "no folder"},
		{"train -o m.hdl --planes 3 train.tsv", 2, "planes"},
		{"train -o m.hdl one.tsv", 1, "label"},
		{"train -o m.hdl", 1, "no labelled text"},
		{"train -o m.hdl upper.shard train.tsv", 1, "--epochs 0"},
		{"train -o m.hdl --epochs 0 --seed 1 upper.shard", 1, "other settings"},
		{"train -o m.hdl --epochs 0 upper.shard train.tsv", 1, "differ only in spelling"},
		{"eval --folds 2", 2, "not a pipe"},
		{"eval -m m.hdl --dense test.tsv", 2, "needs --folds"},
	} {
		if code, _, message := call("", c.line); code != c.code || !strings.Contains(message, c.message) {
			t.Errorf("hdlang %s: exit %d, %q; want %d, %q", c.line, code, message, c.code, c.message)
		}
	}
	if load(t, "train.tsv") != data || load(t, "m.hdl") != model {
		t.Error("a failed call changed a file")
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedOutput(t *testing.T) {
	inSandbox(t)
	for _, line := range []string{"classify -m m.hdl test.tsv", "eval -m m.hdl test.tsv"} {
		for err, want := range map[error]int{syscall.EPIPE: 0, syscall.ENOSPC: 1} {
			var messages strings.Builder
			if code := run(strings.Fields(line), nil, failingWriter{err}, &messages); code != want || (messages.Len() > 0) != (want > 0) {
				t.Errorf("%s, %v: exit %d, %q", line, err, code, messages.String())
			}
		}
	}
}

func TestHelp(t *testing.T) {
	for _, v := range verbs {
		help := succeed(t, "", "help "+v.name)
		if _, example, _ := strings.Cut(help, "Example:"); !strings.Contains(example, "hdlang "+v.name) || help != succeed(t, "", v.name+" -h") {
			t.Errorf("help for %s:\n%s", v.name, help)
		}
	}
	if got := succeed(t, "", "--version"); !strings.Contains(got, ", kernel ") {
		t.Errorf("version %q", got)
	}
}

func TestByteSize(t *testing.T) {
	for text, want := range map[string]int{"900kB": 900e3, "0.9 MB": 900e3, "12m": 12e6, "1MiB": 1 << 20, "500": 500, "12TB": 0, "-1": 0, "MB": 0, "1kk": 0} {
		var got int
		if err := byteSize(&got)(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gave %d, %v", text, got, err)
		}
	}
}
