package profile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// Model files and shards of counts have the same envelope: a prelude with its
// own checksum, a body, and a checksum of both. docs/model-file.md specifies it.

// The errors, for errors.Is, from loading a model or a shard.
var (
	ErrFormat    = errors.New("not in hdlang's format")
	ErrTruncated = errors.New("file is truncated")
	ErrCorrupt   = errors.New("file is corrupt")
	ErrNewer     = errors.New("file is from a newer hdlang")
)

const (
	formatVersion = 1
	preludeBytes  = 24
	checksumBytes = 4
	maxFileBytes  = 1<<31 - 1
)

var le = binary.LittleEndian

// seal writes the pieces of a body in an envelope.
func seal(w io.Writer, magic string, body ...[]byte) (int64, error) {
	size := uint64(preludeBytes + checksumBytes)
	for _, piece := range body {
		size += uint64(len(piece))
	}
	if size > maxFileBytes {
		return 0, errors.New("the file would be over the limit of 2 GB")
	}
	prelude := le.AppendUint64(le.AppendUint32([]byte(magic), formatVersion), size)
	pieces := append([][]byte{le.AppendUint32(prelude, crc32.ChecksumIEEE(prelude))}, body...)
	var sum uint32
	for _, piece := range pieces {
		sum = crc32.Update(sum, crc32.IEEETable, piece)
	}
	var written int64
	for _, piece := range append(pieces, le.AppendUint32(nil, sum)) {
		n, err := w.Write(piece)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// sealedSize checks the prelude at the start of data, and returns the file's length.
func sealedSize(data []byte, magic string) (int64, error) {
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		return 0, fmt.Errorf("%w: it does not start with %s", ErrFormat, magic)
	}
	if len(data) < preludeBytes {
		return 0, fmt.Errorf("%w: it has only %d bytes", ErrTruncated, len(data))
	}
	if crc32.ChecksumIEEE(data[:20]) != le.Uint32(data[20:]) {
		return 0, fmt.Errorf("%w: its first bytes fail their checksum", ErrCorrupt)
	}
	version, size := le.Uint32(data[8:]), le.Uint64(data[12:])
	if version > formatVersion {
		return 0, fmt.Errorf("%w: its format is version %d, and this one reads up to %d", ErrNewer, version, formatVersion)
	}
	if version == 0 || size < preludeBytes+checksumBytes || size > maxFileBytes {
		return 0, fmt.Errorf("%w: impossible version or length", ErrCorrupt)
	}
	return int64(size), nil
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

// unseal checks a whole file and returns a cursor on its body.
func unseal(data []byte, magic string) (*cursor, error) {
	size, err := sealedSize(data, magic)
	if err != nil {
		return nil, err
	}
	if err := checkLength(int64(len(data)), size); err != nil {
		return nil, err
	}
	end := len(data) - checksumBytes
	if crc32.ChecksumIEEE(data[:end]) != le.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w: it fails its checksum", ErrCorrupt)
	}
	return &cursor{data: data[:end], at: preludeBytes}, nil
}

// readSealed reads a file for unseal. Unless the caller knows its length, the
// buffer grows as bytes arrive, whatever the prelude claims.
func readSealed(r io.Reader, magic string, length int64) ([]byte, error) {
	var b bytes.Buffer
	if _, err := b.ReadFrom(io.LimitReader(r, preludeBytes)); err != nil {
		return nil, err
	}
	size, err := sealedSize(b.Bytes(), magic)
	if err != nil {
		return nil, err
	}
	if length > 0 {
		if err := checkLength(length, size); err != nil {
			return nil, err
		}
		data := make([]byte, size)
		_, err = io.ReadFull(r, data[copy(data, b.Bytes()):])
		return data, err
	}
	_, err = b.ReadFrom(io.LimitReader(r, size-preludeBytes+1))
	return b.Bytes(), err
}

// A cursor reads a body. After a fault it yields zeros, so that callers need
// check only once.
type cursor struct {
	data []byte
	at   int
	err  error
}

func (c *cursor) require(ok bool, what string) bool {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("%w: bad %s", ErrCorrupt, what)
	}
	return c.err == nil
}

func (c *cursor) take(n int64) []byte {
	if !c.require(n >= 0 && n <= int64(len(c.data)-c.at), "length") {
		return nil
	}
	c.at += int(n)
	return c.data[c.at-int(n) : c.at : c.at]
}

// number reads a uvarint of at most limit.
func (c *cursor) number(limit uint64) uint64 {
	x, n := binary.Uvarint(c.data[c.at:])
	if !c.require(n > 0 && x <= limit, "number") {
		return 0
	}
	c.at += n
	return x
}

func (c *cursor) count(limit int) int { return int(c.number(uint64(limit))) }

func (c *cursor) bytes() []byte { return c.take(int64(c.count(maxFileBytes))) }

func (c *cursor) finish() error {
	c.require(c.at == len(c.data), "length")
	return c.err
}

// fixed is the types that files hold as their fields, little-endian.
type fixed interface {
	*settings | *calibration | *float32 | []float32 | []uint32 | []uint64
}

func readFixed[T fixed](c *cursor, dst T) {
	if data := c.take(int64(binary.Size(dst))); c.err == nil {
		_, c.err = binary.Decode(data, le, dst)
	}
}

func appendFixed[T fixed](b []byte, src T) []byte {
	b, _ = binary.Append(b, le, src) // fails only for types that are not fixed
	return b
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendBytes[T string | []byte](b []byte, s T) []byte {
	return append(appendCount(b, len(s)), s...)
}
