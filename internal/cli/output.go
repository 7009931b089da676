package cli

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hdlang/hdlang/internal/cli/record"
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

// checkOutput refuses, before any work is done, a path that cannot be written or holds data.
func (c *Call) checkOutput(path string) error {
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
	case old.Size() > 0 && record.FormatOf(path) != record.Auto:
		return WrongCall("will not overwrite " + path + ", which is named like data: -o takes the file to write")
	}
	return nil
}
