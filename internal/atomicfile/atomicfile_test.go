package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, text)
		return err
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "model"), errors.New("disk full")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	if err := Write(path, writing(strings.Repeat("new", 1<<16), full)); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(data) != "old" || len(entries) != 1 {
		t.Errorf("left %d bytes and %d files", len(data), len(entries))
	}
}

func TestKeepsLinkAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and modes")
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "model"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link), Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	if info, _ := os.Stat(path); string(data) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has %q and mode %v", data, info.Mode())
	}
}

func TestErrorNamesThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "model")
	if err := Write(path, writing("", nil)); err == nil || !strings.Contains(err.Error(), path+":") {
		t.Errorf("got %v", err)
	}
}
