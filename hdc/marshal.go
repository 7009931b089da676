package hdc

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// The binary form of a vector or a memory is a header, which holds the dimension
// and the number of vectors in 64 bits each, then the words. All are little-endian.
const marshalHeader = 16

// AppendBinary implements encoding.BinaryAppender.
func (m *Memory) AppendBinary(data []byte) ([]byte, error) {
	if m.width == 0 {
		return nil, errors.New("hdc: cannot marshal a zero value, which has no dimension")
	}
	data = slices.Grow(data, marshalHeader+8*len(m.words))
	data = binary.LittleEndian.AppendUint64(data, uint64(m.Dim()))
	data = binary.LittleEndian.AppendUint64(data, uint64(m.Len()))
	for _, word := range m.words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data, nil
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (m *Memory) MarshalBinary() ([]byte, error) { return m.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error, m is
// unchanged.
func (m *Memory) UnmarshalBinary(data []byte) error {
	if len(data) < marshalHeader {
		return fmt.Errorf("hdc: %d bytes are too few to hold a header", len(data))
	}
	dim, n := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])
	if dim > MaxDim || !validDim(int(dim)) {
		return fmt.Errorf("hdc: header has an impossible dimension, %d", dim)
	}
	data = data[marshalHeader:]
	if size := uint64(len(data)); size%(dim/8) != 0 || size/(dim/8) != n {
		return fmt.Errorf("hdc: header promises %d vectors of %d bytes, but %d bytes follow", n, dim/8, size)
	}
	words := simd.AlignedWords(len(data) / 8)
	for i := range words {
		words[i] = binary.LittleEndian.Uint64(data[8*i:])
	}
	*m = Memory{int(dim / 64), words}
	return nil
}

// AppendBinary implements encoding.BinaryAppender. A vector has the form of a
// Memory that holds it alone.
func (v Vector) AppendBinary(data []byte) ([]byte, error) {
	return (&Memory{len(v.words), v.words}).AppendBinary(data)
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (v Vector) MarshalBinary() ([]byte, error) { return v.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler. It gives v new storage,
// or on an error leaves it unchanged.
func (v *Vector) UnmarshalBinary(data []byte) error {
	var m Memory
	if err := m.UnmarshalBinary(data); err != nil {
		return err
	}
	if m.Len() != 1 {
		return fmt.Errorf("hdc: data holds %d vectors, want one", m.Len())
	}
	*v = m.At(0)
	return nil
}
