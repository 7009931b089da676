package container

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"unsafe"
)

// A Writer is a section that is being built. Each method appends a field that
// the Reader's method of the same name reads.
type Writer []byte

// Uint appends a number in as few bytes as it needs.
func (w *Writer) Uint(x uint64) { *w = binary.AppendUvarint(*w, x) }

// Int is Uint for a count or an index.
func (w *Writer) Int(n int) { w.Uint(uint64(n)) }

// Fixed appends the low size bytes of x, little-endian.
func (w *Writer) Fixed(x uint64, size int) {
	*w = binary.LittleEndian.AppendUint64(*w, x)[:len(*w)+size]
}

// Bool appends a byte that is 1 or 0.
func (w *Writer) Bool(b bool) {
	if b {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

// Floats appends each number in four bytes, and not how many there are.
func (w *Writer) Floats(xs ...float32) {
	for _, x := range xs {
		w.Fixed(uint64(math.Float32bits(x)), 4)
	}
}

// Bytes appends a length and that many bytes.
func (w *Writer) Bytes(b []byte) {
	w.Int(len(b))
	*w = append(*w, b...)
}

// Text is Bytes for a string.
func (w *Writer) Text(s string) { w.Bytes([]byte(s)) }

// Texts appends a count and that many strings.
func (w *Writer) Texts(list []string) {
	w.Int(len(list))
	for _, s := range list {
		w.Text(s)
	}
}

// Lists appends a count, and each key with its strings.
func (w *Writer) Lists(lists map[string][]string) {
	w.Int(len(lists))
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		w.Text(key)
		w.Texts(lists[key])
	}
}

// A Reader takes a section apart. After a fault it yields zeros, so the caller
// need check only once, with Close.
type Reader struct {
	name string
	data []byte
	err  error
}

// NewReader returns a Reader of data, whose errors give the name.
func NewReader(name string, data []byte) *Reader { return &Reader{name: name, data: data} }

// Require notes a fault in the named field unless ok, and reports whether all is well so far.
func (r *Reader) Require(ok bool, field string) bool {
	if !ok && r.err == nil {
		r.err = fmt.Errorf("%w: bad %s in its %s", ErrCorrupt, field, r.name)
	}
	return r.err == nil
}

// Err returns the first fault.
func (r *Reader) Err() error { return r.err }

// Close is Err for a section that should have been read to its end.
func (r *Reader) Close() error {
	r.Require(len(r.data) == 0, "length")
	return r.err
}

// Len returns how many bytes are left.
func (r *Reader) Len() int { return len(r.data) }

// Version reads the number that a section starts with if its layout may change.
// It is from 1, and one past latest is ErrNewer.
func (r *Reader) Version(latest int) int {
	version := r.Int(math.MaxInt32)
	if r.Require(version > 0, "version") && version > latest {
		r.err = fmt.Errorf("%w: its %s is of version %d, and this one reads up to %d", ErrNewer, r.name, version, latest)
	}
	return version
}

// Take returns the next n bytes, in place.
func (r *Reader) Take(n int64) []byte {
	if !r.Require(n >= 0 && n <= int64(len(r.data)), "length") {
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

// Uint reads a number of at most limit.
func (r *Reader) Uint(limit uint64) uint64 {
	x, n := binary.Uvarint(r.data)
	if !r.Require(n > 0 && x <= limit, "number") {
		return 0
	}
	r.data = r.data[n:]
	return x
}

// Int reads a count or an index of at most limit.
func (r *Reader) Int(limit int) int { return int(r.Uint(uint64(max(limit, 0)))) }

// Fixed reads a number of size bytes.
func (r *Reader) Fixed(size int) uint64 {
	var wide [8]byte
	copy(wide[:], r.Take(int64(size)))
	return binary.LittleEndian.Uint64(wide[:])
}

// Bool reads a byte that is 1 or 0.
func (r *Reader) Bool() bool { return r.Int(1) == 1 }

// Float reads a number from -limit to limit.
func (r *Reader) Float(limit float32) float32 {
	x := math.Float32frombits(uint32(r.Fixed(4)))
	if !r.Require(x >= -limit && x <= limit, "weight") {
		return 0
	}
	return x
}

// Floats fills dst with numbers from -limit to limit.
func (r *Reader) Floats(dst []float32, limit float32) {
	for i := range dst {
		dst[i] = r.Float(limit)
	}
}

// Bytes reads a length, and returns that many bytes in place.
func (r *Reader) Bytes() []byte { return r.Take(int64(r.Int(MaxBytes))) }

// Text is Bytes for a string, which it copies.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Texts reads at most limit strings.
func (r *Reader) Texts(limit int) []string {
	list := make([]string, r.Int(min(limit, r.Len())))
	for i := range list {
		list[i] = r.Text()
	}
	return list
}

// Lists reads keys with their strings. A section that is missing has none.
func (r *Reader) Lists() map[string][]string {
	lists := map[string][]string{}
	if r.Len() == 0 {
		return lists
	}
	for range r.Int(r.Len()) {
		key := r.Text()
		lists[key] = r.Texts(r.Len())
	}
	return lists
}

// A Number is an element of a section that is used in place.
type Number interface{ uint16 | uint32 | uint64 }

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// AsBytes returns numbers as a little-endian section. It shares their memory
// where the machine allows.
func AsBytes[T Number](numbers []T) []byte {
	if littleEndian {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(T(0))))
	}
	data, _ := binary.Append(nil, binary.LittleEndian, numbers) // fails only for types of no fixed size
	return data
}

// AsNumbers is the inverse of AsBytes. It copies data that is not aligned for T.
func AsNumbers[T Number](data []byte) []T {
	start, size := unsafe.Pointer(unsafe.SliceData(data)), unsafe.Sizeof(T(0))
	if littleEndian && uintptr(start)%size == 0 && len(data) >= int(size) {
		return unsafe.Slice((*T)(start), len(data)/int(size))
	}
	numbers := make([]T, len(data)/int(size))
	_, _ = binary.Decode(data, binary.LittleEndian, numbers) // data is long enough
	return numbers
}
