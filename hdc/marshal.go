package hdc

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A form is the binary form of a value: a header, words, and a CRC-32C of both.
// All numbers are little-endian. docs/hdc.md has the details.
type form struct {
	dim   int
	kind  string
	words []uint64
}

// The kinds of form. The first release wrote zeros in place of a kind, and no checksum.
const (
	vectorsKind    = "hdcV"
	bundlerKind    = "hdcB"
	projectionKind = "hdcP"
	uncheckedKind  = "\x00\x00\x00\x00"
)

const (
	headerBytes   = 16
	checksumBytes = 4
	chunkWords    = 8 << 10 // read or written at a time
)

func checksum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

func (f form) appendHeader(data []byte) ([]byte, error) {
	if f.dim == 0 {
		return nil, errors.New("hdc: cannot marshal a zero value, which has no dimension")
	}
	data = binary.LittleEndian.AppendUint32(data, uint32(f.dim))
	data = append(data, f.kind...)
	return binary.LittleEndian.AppendUint64(data, uint64(len(f.words)/itemWords(f.kind, f.dim))), nil
}

// itemWords returns the size of what a header counts: vectors, or else words.
func itemWords(kind string, dim int) int {
	if kind == vectorsKind {
		return dim / 64
	}
	return 1
}

func appendWords(data []byte, words []uint64) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

func (f form) appendTo(data []byte) ([]byte, error) {
	start := len(data)
	data, err := f.appendHeader(slices.Grow(data, headerBytes+8*len(f.words)+checksumBytes))
	if err != nil {
		return nil, err
	}
	data = appendWords(data, f.words)
	return binary.LittleEndian.AppendUint32(data, checksum(0, data[start:])), nil
}

// readForm reads a form of the given kind that is size bytes long. It checks the
// header against that before it allocates.
func readForm(r io.Reader, size int64, kind string) (form, error) {
	if size < headerBytes {
		return form{}, fmt.Errorf("hdc: %d bytes are too few to hold a header", size)
	}
	buffer := make([]byte, min(size, 8*chunkWords))
	header := buffer[:headerBytes]
	if _, err := io.ReadFull(r, header); err != nil {
		return form{}, fmt.Errorf("hdc: reading the header: %w", err)
	}
	dim, items := int(binary.LittleEndian.Uint32(header)), binary.LittleEndian.Uint64(header[8:])
	checked := string(header[4:8]) == kind
	if !checked && (kind != vectorsKind || string(header[4:8]) != uncheckedKind) {
		return form{}, fmt.Errorf("hdc: header names the kind %q, want %q", header[4:8], kind)
	}
	if !validDim(dim) {
		return form{}, fmt.Errorf("hdc: header has an impossible dimension, %d", dim)
	}
	size -= headerBytes
	if checked {
		size -= checksumBytes
	}
	itemBytes := int64(8 * itemWords(kind, dim))
	if size < 0 || size > math.MaxInt || size%itemBytes != 0 || uint64(size/itemBytes) != items {
		return form{}, fmt.Errorf("hdc: header promises %d times %d bytes, but %d follow", items, itemBytes, max(size, 0))
	}
	f, sum := form{dim, kind, simd.AlignedWords(int(size / 8))}, checksum(0, header)
	for words := range slices.Chunk(f.words, chunkWords) {
		data := buffer[:8*len(words)]
		if _, err := io.ReadFull(r, data); err != nil {
			return form{}, fmt.Errorf("hdc: reading the words: %w", err)
		}
		sum = checksum(sum, data)
		for i := range words {
			words[i] = binary.LittleEndian.Uint64(data[8*i:])
		}
	}
	if checked {
		if _, err := io.ReadFull(r, buffer[:checksumBytes]); err != nil {
			return form{}, fmt.Errorf("hdc: reading the checksum: %w", err)
		}
		if binary.LittleEndian.Uint32(buffer) != sum {
			return form{}, errors.New("hdc: data is damaged: its checksum does not match")
		}
	}
	return f, nil
}

func parseForm(data []byte, kind string) (form, error) {
	return readForm(bytes.NewReader(data), int64(len(data)), kind)
}

// The text form of a value is its binary form in base64.
func marshalText(value encoding.BinaryMarshaler) ([]byte, error) {
	data, err := value.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

func unmarshalText(value encoding.BinaryUnmarshaler, text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("hdc: %w", err)
	}
	return value.UnmarshalBinary(data)
}

// AppendBinary implements encoding.BinaryAppender. A vector has the form of a
// Memory that holds it alone.
func (v Vector) AppendBinary(data []byte) ([]byte, error) {
	return form{v.Dim(), vectorsKind, v.words}.appendTo(data)
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (v Vector) MarshalBinary() ([]byte, error) { return v.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler. It gives v new storage,
// or on an error leaves it unchanged.
func (v *Vector) UnmarshalBinary(data []byte) error {
	f, err := parseForm(data, vectorsKind)
	if err != nil {
		return err
	}
	if n := len(f.words) / (f.dim / 64); n != 1 {
		return fmt.Errorf("hdc: data holds %d vectors, want one", n)
	}
	v.words = f.words
	return nil
}

// MarshalText gives the binary form in base64, which JSON holds as a string. The
// zero Vector is the empty text.
func (v Vector) MarshalText() ([]byte, error) {
	if v.words == nil {
		return nil, nil
	}
	return marshalText(v)
}

// UnmarshalText reverses MarshalText.
func (v *Vector) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*v = Vector{}
		return nil
	}
	return unmarshalText(v, text)
}

// AppendBinary implements encoding.BinaryAppender.
func (m *Memory) AppendBinary(data []byte) ([]byte, error) {
	return form{m.Dim(), vectorsKind, m.words}.appendTo(data)
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (m *Memory) MarshalBinary() ([]byte, error) { return m.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error, m is
// unchanged.
func (m *Memory) UnmarshalBinary(data []byte) error {
	loaded, err := ReadMemory(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		*m = *loaded
	}
	return err
}

// WriteTo writes the binary form a piece at a time, with no copy of the whole.
func (m *Memory) WriteTo(w io.Writer) (written int64, err error) {
	data, err := form{m.Dim(), vectorsKind, m.words}.appendHeader(nil)
	var sum uint32
	for words := m.words; err == nil; data = data[:0] {
		n := min(len(words), chunkWords)
		data, words = appendWords(data, words[:n]), words[n:]
		sum = checksum(sum, data)
		if len(words) == 0 {
			n, err = w.Write(binary.LittleEndian.AppendUint32(data, sum))
			return written + int64(n), err
		}
		n, err = w.Write(data)
		written += int64(n)
	}
	return written, err
}

// ReadMemory reads a memory whose binary form is size bytes long, such as a whole
// file. It needs room only for the vectors, where UnmarshalBinary holds them twice.
func ReadMemory(r io.Reader, size int64) (*Memory, error) {
	f, err := readForm(r, size, vectorsKind)
	if err != nil {
		return nil, err
	}
	return MemoryFromWords(f.dim, f.words), nil
}

// MarshalText gives the binary form in base64, which JSON holds as a string.
func (m *Memory) MarshalText() ([]byte, error) { return marshalText(m) }

// UnmarshalText reverses MarshalText.
func (m *Memory) UnmarshalText(text []byte) error { return unmarshalText(m, text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (b *Bundler) MarshalBinary() ([]byte, error) {
	words := make([]uint64, len(b.counts)/2)
	for i := range words {
		words[i] = uint64(uint32(b.counts[2*i])) | uint64(b.counts[2*i+1])<<32
	}
	return form{len(b.counts), bundlerKind, words}.appendTo(nil)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error, b is
// unchanged.
func (b *Bundler) UnmarshalBinary(data []byte) error {
	f, err := parseForm(data, bundlerKind)
	if err != nil {
		return err
	}
	if 2*len(f.words) != f.dim {
		return fmt.Errorf("hdc: data holds %d counts for %d bits", 2*len(f.words), f.dim)
	}
	*b = *NewBundler(f.dim)
	for i, word := range f.words {
		b.counts[2*i], b.counts[2*i+1] = int32(word), int32(word>>32)
	}
	b.bound = b.largest()
	return nil
}

// MarshalText gives the binary form in base64, which JSON holds as a string.
func (b *Bundler) MarshalText() ([]byte, error) { return marshalText(b) }

// UnmarshalText reverses MarshalText.
func (b *Bundler) UnmarshalText(text []byte) error { return unmarshalText(b, text) }

// MarshalBinary implements encoding.BinaryMarshaler.
func (p *Projection) MarshalBinary() ([]byte, error) {
	words := []uint64{p.seed}
	for j, mean := range p.means {
		words = append(words, math.Float64bits(mean), math.Float64bits(p.scales[j]))
	}
	return form{p.dim, projectionKind, words}.appendTo(nil)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error, p is
// unchanged.
func (p *Projection) UnmarshalBinary(data []byte) error {
	f, err := parseForm(data, projectionKind)
	if err != nil {
		return err
	}
	if len(f.words)%2 == 0 {
		return errors.New("hdc: data does not hold a seed, and two numbers for each feature")
	}
	var means, scales []float64
	for pair := range slices.Chunk(f.words[1:], 2) {
		means, scales = append(means, math.Float64frombits(pair[0])), append(scales, math.Float64frombits(pair[1]))
	}
	loaded, err := newProjection(f.dim, f.words[0], means, scales)
	if err == nil {
		*p = *loaded
	}
	return err
}

// MarshalText gives the binary form in base64, which JSON holds as a string.
func (p *Projection) MarshalText() ([]byte, error) { return marshalText(p) }

// UnmarshalText reverses MarshalText.
func (p *Projection) UnmarshalText(text []byte) error { return unmarshalText(p, text) }
