package fold

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

var update = flag.Bool("update", false, "rewrite the generated table")

// tableUnicode is the version that table.bin comes from. Saved models depend on it.
const tableUnicode = "17.0.0"

func TestGenerated(t *testing.T) {
	if unicode.Version != tableUnicode || norm.Version != tableUnicode {
		t.Skipf("the table is from Unicode %s, and this toolchain has %s", tableUnicode, unicode.Version)
	}
	want := generateTable()
	if *update {
		if err := os.WriteFile("table.bin", want, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(tableBytes, want) {
		t.Error("table.bin is out of date: run go generate")
	}
}

func generateTable() []byte {
	entries := make([]uint32, 1<<16)
	for r := range entries {
		entries[r] = derive(rune(r))
	}
	// The two halves of an Indic vowel are common apart, and need norm only together.
	for r := range rune(1 << 16) {
		parts := []rune(norm.NFD.String(string(r)))
		if last := len(parts) - 1; last > 0 && entries[parts[last]]&simd.FoldCloses != 0 && norm.NFC.IsNormalString(string(r)) {
			entries[[]rune(norm.NFC.String(string(parts[:last])))[0]] |= simd.FoldOpens
		}
	}
	out, _ := binary.Append(nil, binary.LittleEndian, entries)
	return out
}

func derive(r rune) uint32 {
	switch {
	case utf16.IsSurrogate(r):
		return ' ' | simd.FoldStops
	case strings.ContainsRune("@#<&\u115F", r): // the last is a letter that shows nothing
		return normalEntry(r) | simd.FoldStops
	case r == '/':
		return normalEntry(r) | simd.FoldOpens | simd.FoldCloses
	case strings.ContainsRune(`0123456789.:;_=\`, r):
		return normalEntry(r) | simd.FoldOpens
	case r == '-' || r < unicode.MaxASCII && unicode.IsLetter(r):
		return normalEntry(r) | simd.FoldCloses
	}
	normal := []rune(norm.NFKC.String(string(r)))
	// NFKC would spell ™, ℹ and ㊗ with letters, but they are in no language.
	circledLetter := r >= 'Ⓐ' && r <= 'ⓩ'
	radical := unicode.Is(unicode.Han, r)
	if r == 'ℹ' || (unicode.IsSymbol(r) || unicode.IsNumber(r)) && !circledLetter && !radical && (len(normal) > 1 || unicode.IsLetter(normal[0])) {
		return uint32(r) | simd.FoldSymbol
	}
	if len(normal) > 1 {
		return normalEntry(r) | simd.FoldStops
	}
	e := normalEntry(normal[0])
	p := norm.NFC.PropertiesString(string(normal))
	switch {
	case p.BoundaryBefore():
		return e
	case normal[0] != r || lookUpScript(r) == Hangul || e == 0 && (composes(r) || r >= 0x300 && r < 0x370):
		return e | simd.FoldStops
	case e == 0:
		return e
	case p.CCC() == virama && !composes(r):
		return e | simd.FoldOpens
	case p.CCC() == 0:
		return e | simd.FoldCloses
	}
	return e | simd.FoldOpens | simd.FoldCloses
}

const virama = 9 // its combining class

// composes reports whether r can join the character before it.
func composes(r rune) bool { return norm.NFC.QuickSpanString("a"+string(r)) < 1+len(string(r)) }
