package container

import (
	"bytes"
	"errors"
	"hash/crc32"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"unsafe"
)

func sampleFile(t testing.TB, large int) (*File, []byte) {
	f := NewModel("kind", FirstFolding)
	f.Sections = map[string][]byte{"a": {1, 2, 3}, "empty": {}, "large": bytes.Repeat([]byte{7}, large), "z": {9}}
	data, err := f.Bytes()
	if err != nil || int64(len(data)) != f.Size() {
		t.Fatalf("%d bytes, not %d: %v", len(data), f.Size(), err)
	}
	return f, data
}

func TestSectionsAreAlignedAndInPlace(t *testing.T) {
	want, data := sampleFile(t, 100)
	got, err := Open(data, ModelMagic)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, %v", got, err)
	}
	offset := bytes.Index(data, want.Sections["large"])
	if offset%Alignment != 0 || &got.Sections["large"][0] != &data[offset] {
		t.Errorf("the large section is at %d, or was copied", offset)
	}
}

func TestDamageIsNamed(t *testing.T) {
	_, data := sampleFile(t, 100)
	check := func(data []byte, want error) {
		t.Helper()
		read, err := ReadAll(bytes.NewReader(data), ModelMagic)
		if err == nil {
			_, err = Open(read, ModelMagic)
		}
		if !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
	for i := range data {
		check(data[:i], ErrTruncated)
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		if i < len(ModelMagic) {
			check(flipped, ErrFormat)
		} else {
			check(flipped, ErrCorrupt)
		}
	}
	check(append(slices.Clone(data), 0), ErrCorrupt)

	newer := prelude(ModelMagic, 100)[:20]
	newer[8]++
	newer.Fixed(uint64(crc32.ChecksumIEEE(newer)), 4)
	check(newer, ErrNewer)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	check(prelude(ModelMagic, 1<<30), ErrTruncated)
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("a claim of 1 GB allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestTrustSkipsOnlyLargeSections(t *testing.T) {
	_, data := sampleFile(t, largeBytes)
	data[len(data)-2]++
	if _, err := OpenTrusted(data, ModelMagic); err != nil {
		t.Errorf("a large section was verified: %v", err)
	}
	data[len(data)-1]++
	if _, err := OpenTrusted(data, ModelMagic); !errors.Is(err, ErrCorrupt) {
		t.Errorf("a small section: %v", err)
	}
}

func TestCodec(t *testing.T) {
	lists := map[string][]string{"zh": {"zh-Hans", "zh-Hant"}, "": {}}
	var w Writer
	w.Int(3)
	w.Uint(math.MaxUint64)
	w.Fixed(0x1234, 2)
	w.Bool(true)
	w.Floats(-1.5)
	w.Lists(lists)
	read := func(r *Reader, latest int, limit float32) (bool, error) {
		same := r.Version(latest) == 3 && r.Uint(math.MaxUint64) == math.MaxUint64 && r.Fixed(2) == 0x1234 &&
			r.Bool() && r.Float(limit) == -1.5 && reflect.DeepEqual(r.Lists(), lists)
		return same, r.Close()
	}
	if same, err := read(NewReader("test", w), 3, 2); !same || err != nil {
		t.Errorf("the fields changed: %v", err)
	}
	if _, err := read(NewReader("test", w), 2, 2); !errors.Is(err, ErrNewer) {
		t.Errorf("a later version: %v", err)
	}
	if _, err := read(NewReader("test", w), 3, 1); !errors.Is(err, ErrCorrupt) {
		t.Errorf("a weight out of range: %v", err)
	}
	if _, err := read(NewReader("test", w[:len(w)-1]), 3, 2); !errors.Is(err, ErrCorrupt) {
		t.Errorf("a short section: %v", err)
	}
}

func TestNumbersAtAnyAlignment(t *testing.T) {
	numbers := []uint64{1, 2 << 40}
	data := AsBytes(numbers)
	shifted := append(make([]byte, 1, 64), data...)[1:]
	if data[0] != 1 || !slices.Equal(AsNumbers[uint64](shifted), numbers) {
		t.Errorf("got %v", data)
	}
	if littleEndian && unsafe.SliceData(AsNumbers[uint64](data)) != &numbers[0] {
		t.Error("aligned numbers were copied")
	}
}

func TestPiecesAreWrittenAsOneSection(t *testing.T) {
	section := bytes.Repeat([]byte("0123456789"), 10)
	whole, divided := NewModel("", ""), NewModel("", "")
	whole.Sections["a"], whole.Sections["b"] = section, section
	divided.Sections["b"] = section
	divided.SetPieces("a", []Writer{section[:33], nil, section[33:]})
	want, _ := whole.Bytes()
	if got, err := divided.Bytes(); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
