//go:build unix

package main

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

// afterStart is input that does something first, by when the model has been opened.
type afterStart struct {
	io.Reader
	do func() error
}

func (a *afterStart) Read(p []byte) (int, error) {
	if do := a.do; do != nil {
		a.do = nil
		if err := do(); err != nil {
			return 0, err
		}
	}
	return a.Reader.Read(p)
}

func TestModelReplacedWhileInUse(t *testing.T) {
	inSandbox(t)
	const text = "this is a very good film\n"
	model, want := load(t, "m.hdl"), succeed(t, text, "classify -m m.hdl")
	for name, c := range map[string]struct {
		change       func() error
		want, saying string
	}{
		"renamed over": {func() error { return os.Rename("other", "m.hdl") }, want, ""},
		"removed":      {func() error { return os.Remove("m.hdl") }, want, ""},
		"emptied":      {func() error { return os.Truncate("m.hdl", 0) }, "", "overwritten while in use"},
		"written into": {func() error { return os.WriteFile("m.hdl", make([]byte, len(model)+1), 0o644) }, "", "overwritten while in use"},
	} {
		save(t, "m.hdl", model)
		save(t, "other", "anything")
		var out, messages strings.Builder
		code := run([]string{"classify", "-m", "m.hdl"}, &afterStart{strings.NewReader(text), c.change}, &out, &messages)
		if out.String() != c.want || (code == 0) != (c.saying == "") || !strings.Contains(messages.String(), c.saying) {
			t.Errorf("%s: exit %d, output %q, messages %q", name, code, &out, &messages)
		}
	}
}

func TestDamagedModelIsRefused(t *testing.T) {
	inSandbox(t)
	model := []byte(load(t, "m.hdl"))
	model[len(model)/2] ^= 1
	for content, want := range map[string]string{string(model): "corrupt", string(model[:5000]): "truncated", "": "truncated"} {
		save(t, "bad.hdl", content)
		if code, _, message := call("hello\n", "classify -m bad.hdl"); code != exitBadData || !strings.Contains(message, want) {
			t.Errorf("exit %d, %q, want %q", code, message, want)
		}
	}
}

func TestModelFromPipe(t *testing.T) {
	inSandbox(t)
	if err := syscall.Mkfifo("pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	model, written := load(t, "m.hdl"), make(chan error)
	go func() { written <- os.WriteFile("pipe", []byte(model), 0o600) }()
	got, want := succeed(t, "", "eval -m pipe test.tsv"), succeed(t, "", "eval -m m.hdl test.tsv")
	if err := <-written; err != nil || got != want {
		t.Errorf("%v: got %s, want %s", err, got, want)
	}
}
