// Package mapped shows a file as memory, without copying it.
//
// Such memory is only as constant as the file. Renaming another file over it,
// which is how hdlang saves, leaves it alone. Writing into it, as cp does,
// changes the bytes under their reader, and Guard makes an error of that. So
// this is for a command, which can stop, and not for the library.
package mapped

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime/debug"
)

// A File is mapped until the process ends.
type File struct {
	Bytes []byte // read-only

	file   *os.File
	opened fs.FileInfo
}

// Map maps f, which must then stay open. It fails for a pipe, an empty file, and
// on systems where it is not supported.
func Map(f *os.File) (*File, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > math.MaxInt32 {
		return nil, errors.ErrUnsupported
	}
	data, err := mapBytes(f, int(info.Size()))
	if err != nil {
		return nil, err
	}
	return &File{Bytes: data, file: f, opened: info}, nil
}

// ErrChanged says that what was read from a File cannot be trusted.
var ErrChanged = errors.New("was overwritten while in use")

// Guard calls use, which reads Bytes. If the file has changed by the end, it
// returns ErrChanged, even if that made use panic. A nil File only calls use.
func (f *File) Guard(use func() error) (err error) {
	if f == nil {
		return use()
	}
	// A page past the end of a shortened file would otherwise kill the process.
	old := debug.SetPanicOnFault(true)
	defer func() {
		debug.SetPanicOnFault(old)
		if f.changed() {
			_ = recover()
			err = fmt.Errorf("%s %w: to replace it safely, copy to another name and rename that", f.file.Name(), ErrChanged)
		}
	}()
	return use()
}

func (f *File) changed() bool {
	now, err := f.file.Stat()
	return err != nil || now.Size() != f.opened.Size() || !now.ModTime().Equal(f.opened.ModTime())
}
