// Package container reads and writes hdlang's files. A file is a set of named
// sections, each with its own checksum. A reader ignores the sections that it
// does not know, so a new one needs no new version of the format.
//
// docs/model-file.md is the specification.
package container

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"
)

// The errors from opening a file.
var (
	ErrFormat    = errors.New("not in hdlang's format")
	ErrTruncated = errors.New("file is truncated")
	ErrCorrupt   = errors.New("file is corrupt")
	ErrNewer     = errors.New("file is from a newer hdlang")
)

// The first bytes of a model, and of a shard of counts.
const (
	ModelMagic = "HDLMODEL"
	ShardMagic = "HDLCOUNT"
)

// FirstFolding names the folding rules that hdlang was first released with.
const FirstFolding = "nfkc-15.0"

const (
	// Alignment is the cache line. A section of at least that size starts at a
	// multiple of it.
	Alignment = 64
	// largeBytes is the size from which OpenTrusted leaves a section unread.
	largeBytes = 16 << 10
	// directoryStart follows the prelude, and the directory's length and checksum.
	directoryStart = PreludeBytes + 8
	// A directory's length gives a guess at how many sections to make room for.
	usualEntryBytes, manySections = 20, 1024
)

// A File is the content of a model or a shard. Its sections share the memory
// that it was opened from, and must not be changed.
type File struct {
	Magic    string
	Kind     string // what a model is for; empty for a classifier of texts
	Folding  string // the rules that its texts are folded by; empty if it has none
	Sections map[string][]byte

	pieces map[string][]Writer // further sections, from SetPieces
}

// NewModel returns a model's file with no sections.
func NewModel(kind, folding string) *File {
	return &File{Magic: ModelMagic, Kind: kind, Folding: folding, Sections: map[string][]byte{}}
}

// SetPieces adds a section that is the pieces end to end, without the time and
// memory of joining them. It can only be written: Sections does not have it.
func (f *File) SetPieces(name string, pieces []Writer) {
	if f.pieces == nil {
		f.pieces = map[string][]Writer{}
	}
	f.pieces[name] = pieces
}

// Clone returns a file whose sections can be added to without changing f.
func (f *File) Clone() *File {
	clone := *f
	clone.Sections = maps.Clone(f.Sections)
	clone.pieces = maps.Clone(f.pieces)
	return &clone
}

// Reader returns a Reader of the named section. If there is none, its first read fails.
func (f *File) Reader(name string) *Reader { return NewReader(name, f.Sections[name]) }

// Open checks all of a file of the present version, and returns its sections in place.
func Open(data []byte, magic string) (*File, error) { return open(data, magic, MaxBytes) }

// OpenTrusted is Open for bytes that cannot have been damaged, such as part of
// the program. It does not touch the pages of large sections.
func OpenTrusted(data []byte, magic string) (*File, error) { return open(data, magic, largeBytes-1) }

// open verifies the sections of up to verifiedBytes.
func open(data []byte, magic string, verifiedBytes int) (*File, error) {
	version, err := VersionOf(data, magic)
	if err != nil {
		return nil, err
	}
	body := NewReader("directory", data[PreludeBytes:])
	body.Require(version == Version, "version")
	length, sum := body.Fixed(4), body.Fixed(4)
	listing := body.Take(int64(length))
	if !body.Require(uint64(crc32.ChecksumIEEE(listing)) == sum, "checksum") {
		return nil, body.Err()
	}
	directory := NewReader("directory", listing)
	f := &File{Magic: magic, Kind: directory.Text(), Folding: directory.Text()}
	f.Sections = make(map[string][]byte, min(len(listing)/usualEntryBytes, manySections))
	for directory.Len() > 0 && directory.Err() == nil {
		name, length, sum := directory.Text(), directory.Int(MaxBytes), directory.Fixed(4)
		gap := body.Take(padding(int64(len(data)-body.Len()), length))
		section := body.Take(int64(length))
		if length <= verifiedBytes && !intact(gap, section, sum) {
			return nil, fmt.Errorf("%w: its section %.40q fails its checksum", ErrCorrupt, name)
		}
		_, repeated := f.Sections[name]
		directory.Require(!repeated, "name")
		f.Sections[name] = section
	}
	if err := errors.Join(directory.Close(), body.Close()); err != nil {
		return nil, err
	}
	return f, nil
}

var zeros [Alignment]byte

// intact reports whether a section, and the gap before it, are as they were written.
func intact(gap, section []byte, sum uint64) bool {
	return bytes.Equal(gap, zeros[:len(gap)]) && uint64(crc32.ChecksumIEEE(section)) == sum
}

// padding returns how many zeros go before a section that would start at the offset.
func padding(offset int64, length int) int64 {
	if length < Alignment {
		return 0
	}
	return -offset & (Alignment - 1)
}

// layOut returns the directory, the pieces that follow it and the file's length.
// The checksum continues a section's sum over its next piece.
func (f *File) layOut(checksum func(sum uint32, piece []byte) uint32) (directory Writer, pieces []Writer, size int64) {
	sections := map[string][]Writer{}
	for name, section := range f.Sections {
		sections[name] = []Writer{section}
	}
	maps.Copy(sections, f.pieces)
	names := slices.Sorted(maps.Keys(sections))
	lengths := make([]int, len(names))
	directory.Text(f.Kind)
	directory.Text(f.Folding)
	for i, name := range names {
		var sum uint32
		for _, piece := range sections[name] {
			lengths[i] += len(piece)
			sum = checksum(sum, piece)
		}
		directory.Text(name)
		directory.Int(lengths[i])
		directory.Fixed(uint64(sum), 4)
	}
	size = int64(directoryStart + len(directory))
	for i, name := range names {
		gap := padding(size, lengths[i])
		pieces = append(pieces, zeros[:gap])
		pieces = append(pieces, sections[name]...)
		size += gap + int64(lengths[i])
	}
	return directory, pieces, size
}

// Size returns the length of the file, without reading its sections.
func (f *File) Size() int64 {
	_, _, size := f.layOut(func(uint32, []byte) uint32 { return 0 })
	return size
}

// WriteTo writes the file.
func (f *File) WriteTo(w io.Writer) (int64, error) {
	directory, pieces, size := f.layOut(func(sum uint32, piece []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, piece) })
	if size > MaxBytes {
		return 0, errors.New("the file would be over the limit of 2 GB")
	}
	head := prelude(f.Magic, size)
	head.Fixed(uint64(len(directory)), 4)
	head.Fixed(uint64(crc32.ChecksumIEEE(directory)), 4)
	var written int64
	for _, piece := range append([]Writer{head, directory}, pieces...) {
		n, err := w.Write(piece)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Bytes returns what WriteTo writes.
func (f *File) Bytes() ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(f.Size(), math.MaxInt32)))
	_, err := f.WriteTo(buffer)
	return buffer.Bytes(), err
}

// A Holder is embedded in a public type, to show its file to this module's other
// packages and not to users.
type Holder struct{ file *File }

// Hold returns a Holder of f.
func Hold(f *File) Holder { return Holder{f} }

func (h Holder) held() *File { return h.file }

// Of returns the file of a type that embeds a Holder, such as a *profile.Model.
// That of a zero value is nil.
func Of(holder interface{ held() *File }) *File { return holder.held() }
