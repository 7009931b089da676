package migrate

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/internal/container"
)

// That migrated files give their old answers is tested where they are used.

func TestKnowledgeOfLanguagesBecomesData(t *testing.T) {
	v := version1{file: container.NewModel("", "")}
	v.addLanguages([]string{"en", "hi-Latn", "nb", "sr-Latn", "zh-Hans", "zh-Hant"})
	for section, want := range map[string]map[string][]string{
		container.Aliases: {"no": {"nb"}, "zh": {"zh-Hans", "zh-Hant"}},
	} {
		if got := v.file.Reader(section).Lists(); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", section, got)
		}
	}
}

// A body that is wrong under a right checksum must not cause a panic.
func FuzzVersion1(f *testing.F) {
	for _, path := range []string{"profile/testdata/v1-counts.hdl", "profile/testdata/v1-dense.hdl", "profile/testdata/v1.counts", "tag/testdata/v1.hdl"} {
		data, err := os.ReadFile("../../" + path)
		if err != nil {
			f.Fatal(err)
		}
		if _, err := Open(data, string(data[:8])); err != nil {
			f.Fatalf("%s: %v", path, err)
		}
		for at := container.PreludeBytes; at < 200; at += 7 {
			f.Add(data, uint16(at), byte(at*37))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, at uint16, value byte) {
		end := len(data) - crc32.Size
		if end < container.PreludeBytes {
			return
		}
		data = slices.Clone(data)
		data[int(at)%end] = value
		binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
		if file, err := Open(data, string(data[:8])); err == nil && file.Sections[container.Encoding] == nil {
			t.Error("a file opened with no encoding")
		}
	})
}
