// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Write gives path the bytes that write produces. If anything fails, or the
// process is killed, the old file is left as it was; on Linux nothing is left
// beside it either. A read-only file is refused. A link is followed and the old
// file's permissions are kept. A device or pipe is simply written to.
func Write(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fill(f, write), f.Close())
	}
	if exists && old.Mode().Perm()&0o222 == 0 {
		return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
	}
	temp := fmt.Sprintf("%s.%08x.tmp", path, rand.Uint32())
	f, link := createUnnamed(temp)
	if f == nil {
		// Not os.CreateTemp, whose mode 0600 would ignore the umask.
		f, err = os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return naming(path, err)
		}
	}
	defer os.Remove(temp)
	err = nil
	if exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(f, write)
	}
	if err == nil {
		err = f.Sync()
	}
	if err == nil && link != nil {
		err = link()
	}
	if closed := f.Close(); err == nil {
		err = closed
	}
	if err != nil {
		return naming(path, err)
	}
	return os.Rename(temp, path)
}

func fill(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriter(f)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// naming makes err speak of path, and not of the temporary file.
func naming(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: e.Op, Path: path, Err: e.Err}
	}
	return err
}
