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

func TestReadOnlyFileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, []byte("old"), 0o444); err != nil {
		t.Fatal(err)
	}
	err := Write(path, writing("new", nil))
	if data, _ := os.ReadFile(path); !errors.Is(err, os.ErrPermission) || string(data) != "old" {
		t.Errorf("got %v, and the file has %q", err, data)
	}
}

// A process that is killed while it writes leaves what the folder holds at that moment.
func TestNoTemporaryFileWhileWriting(t *testing.T) {
	dir := t.TempDir()
	probe, _ := createUnnamed(filepath.Join(dir, "probe"))
	if probe == nil {
		t.Skip("this file system has no unnamed files")
	}
	defer probe.Close()
	err := Write(filepath.Join(dir, "model"), func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			t.Errorf("the folder holds %v", entries)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
