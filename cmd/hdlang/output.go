package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hdlang/hdlang/internal/cli/record"
)

type statter interface{ Stat() (fs.FileInfo, error) }

// isInput reports whether output is one of the regular files in inputs.
func (c *console) isInput(output fs.FileInfo, inputs []record.File) bool {
	for _, f := range inputs {
		if stdin, ok := c.stdin.(statter); ok && f.Info == nil {
			f.Info, _ = stdin.Stat() // nil on failure, which is not regular
		}
		if f.Regular() && os.SameFile(f.Info, output) {
			return true
		}
	}
	return false
}

// checkOutput refuses, before any work is done, a path that cannot be written or holds data.
func (c *console) checkOutput(path string, inputs []record.File) error {
	if path == "" {
		return wrongCall(errors.New("name the file to write with -o"))
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return wrongCall(fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path)))
	}
	switch old, err := os.Stat(path); {
	case err != nil:
		return nil
	case old.IsDir():
		return wrongCall(fmt.Errorf("cannot write %s: it is a folder", path))
	case c.isInput(old, inputs):
		return wrongCall(fmt.Errorf("will not overwrite %s, which is also an input", path))
	case old.Size() > 0 && record.FormatOf(path) != record.Auto:
		return wrongCall(fmt.Errorf("will not overwrite %s, which is named like data: -o takes the file to write", path))
	}
	return nil
}

// open is record.Open for a verb that prints as it reads.
func (c *console) open(paths []string, options record.Options) (*record.Reader, error) {
	in, err := record.Open(paths, options)
	if err != nil {
		return nil, err
	}
	return in, c.checkStdout(in.Files())
}

// checkStdout refuses `>> input`, which would read its own answers without end.
func (c *console) checkStdout(inputs []record.File) error {
	if stdout, ok := c.stdout.(statter); ok {
		if info, err := stdout.Stat(); err == nil && c.isInput(info, inputs) {
			return wrongCall(errors.New("standard output goes to a file that is also an input"))
		}
	}
	return nil
}
