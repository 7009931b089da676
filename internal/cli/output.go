package cli

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/internal/cli/report"
	"github.com/hdlang/hdlang/internal/container"
)

// stat describes a standard stream, or returns nil if it is not a file.
func stat(stream io.Writer) (info fs.FileInfo) {
	if f, ok := stream.(*os.File); ok {
		info, _ = f.Stat()
	}
	return info
}

// isInput reports whether output is one of the regular files in inputs.
func (c *Call) isInput(output fs.FileInfo, inputs []record.File) bool {
	for _, f := range inputs {
		if stdin, ok := c.Stdin.(io.Writer); ok && f.Info == nil {
			f.Info = stat(stdin)
		}
		if f.Regular() && os.SameFile(f.Info, output) {
			return true
		}
	}
	return false
}

// A product is a kind of file that the command writes, known by how it starts.
type product struct{ name, start string }

var (
	modelFile = product{"a model", container.ModelMagic}
	shardFile = product{"a shard", container.ShardMagic}
	pageFile  = product{"a page from hdlang eval", report.Start}
)

// checkOutput refuses a path that cannot be written, or holds anything but an earlier product of the same kind.
func (c *Call) checkOutput(path string, kind product) error {
	if path == "" {
		return WrongCall("name the file to write with -o")
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return WrongCall("cannot write " + path + ": there is no folder " + filepath.Dir(path))
	}
	switch old, err := os.Stat(path); {
	case err != nil:
		return nil
	case old.IsDir():
		return WrongCall("cannot write " + path + ": it is a folder")
	case c.isInput(old, c.files()):
		return WrongCall("will not overwrite " + path + ", which is also an input")
	case !old.Mode().IsRegular():
		return nil
	case old.Mode().Perm()&0o222 == 0:
		return WrongCall("will not overwrite " + path + ", which is read-only")
	case old.Size() > 0 && !startsWith(path, kind.start):
		return WrongCall("will not overwrite " + path + ", which is not " + kind.name + ": name another file to write, or remove this one first")
	}
	return nil
}

func startsWith(path, start string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return record.HasPrefix(bufio.NewReader(f), start)
}

// write calls save, which replaces the file at path. It checks the path again,
// since the work before may have taken long. Interrupts wait until save has
// returned, so that they leave no temporary file.
func (c *Call) write(path string, kind product, save func() error) error {
	if err := c.checkOutput(path, kind); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return save() // a pipe has no temporary file, and may wait for ever
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	err := save()
	signal.Stop(interrupts)
	if err == nil && len(interrupts) > 0 {
		return errors.New("interrupted, after " + path + " was written whole")
	}
	return err
}
