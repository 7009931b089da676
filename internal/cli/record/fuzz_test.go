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
		expect(t, got, err, "|"+text)

		object, _ := json.Marshal(map[string]string{"text": text})
		got, err = collect(nil, Options{Format: JSONLines, Stdin: strings.NewReader(string(object))})
		expect(t, got, err, "|"+text)
	})
}

// FuzzJSONScanner holds the scanner to what encoding/json accepts and decodes.
func FuzzJSONScanner(f *testing.F) {
	for _, seed := range []string{
		`{}`, `{"a":-0.1e+5, "b" : [true,{"c":null},[]],"\u0061":"long enough\/\ud83d\uDE00\ud83d\u00e9\n"}`,
		`{"a":01}`, `{"a":"\u12g4"}`, `{"a":"\x"}`, "{\"a\":\"\t\"}", `{"a":1,}`, `{"a":[1}}`, `{"a":"\u12`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if line = trimJSON(line); !utf8.ValidString(line) || strings.Contains(line, "NaN") || strings.Contains(line, "Inf") || len(line) > MaxJSONDepth {
			return
		}
		var want map[string]json.RawMessage
		valid := json.Unmarshal([]byte(line), &want) == nil && want != nil
		got := map[string]jsonValue{}
		if new(jsonScanner).members(line, func(key string, value jsonValue) { got[key] = value }) != valid {
			t.Fatalf("valid should be %v", valid)
		}
		for key, raw := range want {
			text := got[key].text
			if raw[0] == '"' {
				_ = json.Unmarshal(raw, &text)
			}
			if valid && got[key] != (jsonValue{string(raw), text}) {
				t.Errorf("%q is %q, want %s", key, got[key], raw)
			}
		}
	})
}
