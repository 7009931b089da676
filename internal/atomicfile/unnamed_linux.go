package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// createUnnamed opens a file beside path that has no name, and so is gone if the
// process dies, until link gives it that path. It returns nil where the file
// system has no such files.
func createUnnamed(path string) (f *os.File, link func() error) {
	f, err := os.OpenFile(filepath.Dir(path), os.O_WRONLY|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil, nil
	}
	self := fmt.Sprintf("/proc/self/fd/%d", f.Fd())
	if _, err := os.Stat(self); err != nil {
		_ = f.Close() // nothing was written
		return nil, nil
	}
	return f, func() error { return unix.Linkat(unix.AT_FDCWD, self, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW) }
}
