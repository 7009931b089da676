package hdc_test

import (
	"bytes"
	"encoding"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/hdc"
)

type saved interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func marshal(t *testing.T, value encoding.BinaryMarshaler) []byte {
	t.Helper()
	data, err := value.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavedValuesLoadUnlessDamaged(t *testing.T) {
	bundler := hdc.NewBundler(64)
	bundler.AddWeighted(hdc.Random(64, 1), 70000)
	cases := []struct{ value, loaded saved }{
		{new(hdc.Random(128, 1)), new(hdc.Vector)},
		{hdc.Levels(128, 3, 1), new(hdc.Memory)},
		{hdc.NewMemory(64), new(hdc.Memory)},
		{bundler, new(hdc.Bundler)},
		{fitProjection(t, 64, [][]float64{{1, 2}, {3, 5}}), new(hdc.Projection)},
	}
	for _, c := range cases {
		data := marshal(t, c.value)
		text, err := json.Marshal(c.value)
		if err != nil || json.Unmarshal(text, c.loaded) != nil || !bytes.Equal(marshal(t, c.loaded), data) {
			t.Fatalf("%T does not come back from JSON %s, error %v", c.value, text, err)
		}
		for i := range data {
			for _, flip := range []byte{1, 0x40, 0xff} {
				damaged := slices.Clone(data)
				damaged[i] ^= flip
				if c.loaded.UnmarshalBinary(damaged) == nil || c.loaded.UnmarshalBinary(data[:i]) == nil {
					t.Fatalf("%T loaded with byte %d flipped, or cut there", c.value, i)
				}
			}
		}
		if !bytes.Equal(marshal(t, c.loaded), data) {
			t.Errorf("%T was changed by data that it refused", c.value)
		}
	}
	if new(hdc.Memory).UnmarshalBinary(marshal(t, bundler)) == nil {
		t.Error("a bundler loaded as a memory")
	}
}

func TestLoadedValuesGoOnWorking(t *testing.T) {
	var loaded struct {
		Bundler    *hdc.Bundler
		Projection *hdc.Projection
		Unset      hdc.Vector
	}
	original, v := loaded, hdc.Random(64, 1)
	original.Bundler, original.Projection = hdc.NewBundler(64), fitProjection(t, 64, [][]float64{{1, 2}, {3, 5}})
	original.Bundler.AddWeighted(v, math.MaxInt32)
	text, err := json.Marshal(original)
	if err != nil || json.Unmarshal(text, &loaded) != nil {
		t.Fatalf("%s does not load, error %v", text, err)
	}
	got, want := hdc.New(64), hdc.New(64)
	loaded.Projection.Encode(got, []float64{2, 2})
	original.Projection.Encode(want, []float64{2, 2})
	if !got.Equal(want) || !slices.Equal(loaded.Bundler.Counts(), original.Bundler.Counts()) {
		t.Error("the loaded values differ")
	}
	defer func() {
		if recover() == nil {
			t.Error("a loaded bundler overflowed in silence")
		}
	}()
	loaded.Bundler.Add(v)
}

func TestMemoryStreamsWithoutACopy(t *testing.T) {
	for _, m := range []*hdc.Memory{hdc.NewMemory(64), hdc.Levels(8192, 64, 1), hdc.Levels(10240, 3000, 1)} {
		var file bytes.Buffer
		size, err := m.WriteTo(&file)
		if err != nil || size != int64(file.Len()) || !bytes.Equal(file.Bytes(), marshal(t, m)) {
			t.Fatalf("wrote %d bytes that are not the binary form, error %v", size, err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, err := hdc.ReadMemory(&file, size)
		runtime.ReadMemStats(&after)
		if err != nil || !slices.Equal(got.Words(), m.Words()) {
			t.Fatalf("the memory differs, error %v", err)
		}
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > size+200_000 {
			t.Errorf("reading %d bytes took %d", size, used)
		}
	}
}

func TestVectorBinaryForm(t *testing.T) {
	const (
		zeros    = "\x00\x00\x00\x00\x00\x00\x00"
		dim      = "\x40" + zeros
		word     = "\x01\x02\x03\x04\x05\x06\x07\x08"
		released = dim + "\x01" + zeros + word // as the first release wrote it
		current  = "\x40\x00\x00\x00hdcV\x01" + zeros + word + "\xae\x8f\x9c\xf2"
	)
	v := hdc.FromWords(64, []uint64{0x0807060504030201})
	if data := marshal(t, v); string(data) != current {
		t.Errorf("got %q, want %q", data, current)
	}
	var old hdc.Vector
	if err := old.UnmarshalBinary([]byte(released)); err != nil || !old.Equal(v) {
		t.Errorf("the first release's form gives %v, error %v", old, err)
	}
	if _, err := (hdc.Vector{}).MarshalBinary(); err == nil {
		t.Error("marshalled a vector with no dimension")
	}
	for data, want := range map[string]string{
		dim:                                "too few",
		"\x41" + released[1:]:              "impossible dimension",
		word + released[8:]:                "kind",
		dim + word + word:                  "promises",
		released + "\n":                    "promises",
		current[:24] + "1234":              "damaged",
		dim + "\x02" + zeros + word + word: "want one",
	} {
		got := v.Clone()
		if err := got.UnmarshalBinary([]byte(data)); err == nil || !strings.Contains(err.Error(), want) || !got.Equal(v) {
			t.Errorf("%q: got %v, error %v; want no change and %q", data, got, err, want)
		}
	}
}
