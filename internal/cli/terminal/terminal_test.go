package terminal

import (
	"strings"
	"testing"
)

func TestGuardSpellsOutControls(t *testing.T) {
	var screen strings.Builder
	text := "é\x1b[2J\t\u009b\rx\r\n"
	if n, err := (guard{&screen}).Write([]byte(text)); n != len(text) || err != nil {
		t.Fatal(n, err)
	}
	if want := `é\x1b[2J` + "\t" + `\u009b\rx` + "\n"; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}

func TestOtherWritersAreLeftAlone(t *testing.T) {
	var file strings.Builder
	Progress(&file, "work", func() (int64, int64) { return 1, 2 })()
	if _, err := Guard(&file).Write([]byte("\x1b")); err != nil || file.String() != "\x1b" {
		t.Errorf("got %q, %v", file.String(), err)
	}
}
