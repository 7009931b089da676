package container

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
)

// Every version of the format starts with the same prelude: the magic, the
// version, the file's length, and a checksum of those.

const (
	// Version is that of the files that this package reads and writes.
	Version = 2
	// PreludeBytes is the length of the prelude.
	PreludeBytes = 24
	// MaxBytes is the greatest length of a file.
	MaxBytes = math.MaxInt32
)

func prelude(magic string, size int64) Writer {
	w := Writer(magic)
	w.Fixed(Version, 4)
	w.Fixed(uint64(size), 8)
	w.Fixed(uint64(crc32.ChecksumIEEE(w)), 4)
	return w
}

// readPrelude checks the start of a file, and returns its version and length.
func readPrelude(data []byte, magic string) (version int, size int64, err error) {
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		return 0, 0, fmt.Errorf("%w: it does not start with %s", ErrFormat, magic)
	}
	if len(data) < PreludeBytes {
		return 0, 0, fmt.Errorf("%w: it has only %d bytes", ErrTruncated, len(data))
	}
	r := NewReader("prelude", data[len(magic):PreludeBytes])
	claimed, length, sum := r.Fixed(4), r.Fixed(8), r.Fixed(4)
	switch {
	case uint64(crc32.ChecksumIEEE(data[:PreludeBytes-4])) != sum:
		return 0, 0, fmt.Errorf("%w: its first bytes fail their checksum", ErrCorrupt)
	case claimed > Version:
		return 0, 0, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrNewer, claimed, Version)
	case claimed == 0 || length < PreludeBytes+4 || length > MaxBytes:
		return 0, 0, fmt.Errorf("%w: impossible version or length", ErrCorrupt)
	}
	return int(claimed), int64(length), nil
}

// VersionOf checks a whole file's prelude and length, and returns its version.
func VersionOf(data []byte, magic string) (int, error) {
	version, size, err := readPrelude(data, magic)
	if err != nil {
		return 0, err
	}
	return version, checkLength(int64(len(data)), size)
}

func checkLength(have, want int64) error {
	if have < want {
		return fmt.Errorf("%w: it has %d of %d bytes", ErrTruncated, have, want)
	}
	if have > want {
		return fmt.Errorf("%w: there are bytes after its end", ErrCorrupt)
	}
	return nil
}

// ReadAll returns the bytes of a file of any version. It stops early at a file
// of another kind, and allocates no more than is really there, whatever the
// prelude claims.
func ReadAll(r io.Reader, magic string) ([]byte, error) {
	var b bytes.Buffer
	if _, err := b.ReadFrom(io.LimitReader(r, PreludeBytes)); err != nil {
		return nil, err
	}
	_, size, err := readPrelude(b.Bytes(), magic)
	if err != nil {
		return nil, err
	}
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Size() == size {
			b.Grow(int(min(size+bytes.MinRead, MaxBytes)) - PreludeBytes)
		}
	}
	_, err = b.ReadFrom(io.LimitReader(r, size-PreludeBytes+1))
	return b.Bytes(), err
}
