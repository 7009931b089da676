package record

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// FuzzRead gives any bytes to every format. Nothing may panic, and no text may be invalid.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"en\ta b\nde\tc d\r\n", "sep=;\nlabel;text\n\"a\"\"\n\";b\n", `{"text":["a\ud83d"],"label":1}`, "__label__a b\n",
		"# c\n1\ta\tx\n\n#\ty\n", `<a lang="x"><comment>b&amp;<br/></comment></a>`, "\xff\xfea\x00", "\x1f\x8b", "a\rb\r",
	} {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(3))
	}
	f.Fuzz(func(t *testing.T, data string, switches uint8) {
		for format := range XML + 1 {
			o := Options{Format: format, Stdin: strings.NewReader(data), Lenient: switches&1 != 0}
			if switches&2 != 0 {
				o = labelled(o)
			}
			if switches&4 != 0 {
				o.TextField = []string{"2", "a.b"}[switches>>3&1]
			}
			if switches&16 != 0 {
				o.Header = new(switches&32 != 0)
			}
			got, _ := collect(nil, o)
			if i := slices.IndexFunc(got, func(s string) bool { return !utf8.ValidString(s) }); i >= 0 {
				t.Errorf("%s gave %q", formatNames[format], got[i])
			}
		}
	})
}

// FuzzBlockBoundaries checks that where a pipe pauses changes no record.
func FuzzBlockBoundaries(f *testing.F) {
	f.Add("1,\"a\n\"\"b\" \r\n\"c\nd\"e,2\n")
	f.Fuzz(func(t *testing.T, data string) {
		for format, header := range map[Format]string{Lines: "a\n", CSV: "id,text\n", JSONLines: "{\"text\":\"\"}\n"} {
			read := func(o Options) []string {
				o.Format, o.Lenient = format, true
				got, _ := collect(nil, o)
				return got
			}
			whole := read(Options{Stdin: &twoReads{header, data}})
			if slow := read(Options{Stdin: iotest.OneByteReader(strings.NewReader(header + data))}); !slices.Equal(whole, slow) {
				t.Errorf("%s: %q at once, %q byte by byte", formatNames[format], whole, slow)
			}
		}
	})
}

// twoReads gives a header alone, so that the layout is learned from nothing else.
type twoReads [2]string

func (r *twoReads) Read(p []byte) (int, error) {
	part := &r[0]
	if *part == "" {
		part = &r[1]
	}
	n, err := strings.NewReader(*part).Read(p)
	*part = (*part)[n:]
	return n, err
}

// FuzzRoundTrip reads back what the standard library writes.
func FuzzRoundTrip(f *testing.F) {
	f.Add(" a,\"b\"\n\u2028😀\\")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		var table strings.Builder
		if err := csv.NewWriter(&table).WriteAll([][]string{{"1", text, "x"}}); err != nil {
			t.Fatal(err)
		}
		got, err := collect(nil, Options{Format: CSV, Stdin: &twoReads{"id,text,more\n", table.String()}})
		expect(t, got, err, "|"+strings.ReplaceAll(text, "\r\n", "\n"))

		object, _ := json.Marshal(map[string]string{"text": text})
		got, err = collect(nil, Options{Format: JSONLines, Stdin: strings.NewReader(string(object))})
		expect(t, got, err, "|"+text)
	})
}
