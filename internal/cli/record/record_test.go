package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func labelled(o Options) Options {
	o.Labels = NewLabels(4096, o.Note)
	return o
}

// collect returns each record as label|text, or as token/tag pairs.
func collect(paths []string, o Options) (got []string, err error) {
	r, err := Open(paths, o)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	var b Block
	for err == nil {
		err = r.Next(&b)
		if errors.Is(err, io.EOF) {
			return got, nil
		} else if err == nil {
			err = b.Batches(func(records []Record) error {
				for _, r := range records {
					switch {
					case r.Kind == Broken:
						got = append(got, "broken")
					case r.Kind == Data && r.Tokens != nil:
						got = append(got, strings.Join(r.Tags, ",")+"|"+strings.Join(r.Tokens, ","))
					case r.Kind == Data:
						got = append(got, r.Label+"|"+r.Text)
					}
				}
				return nil
			})
		}
	}
	return got, err
}

// write makes files from pairs of a name and its content, and returns their folder.
func write(t testing.TB, pairs ...string) string {
	t.Helper()
	folder := t.TempDir()
	for pair := range slices.Chunk(pairs, 2) {
		path := filepath.Join(folder, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(pair[1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func readFile(t testing.TB, name, content string, o Options) ([]string, error) {
	t.Helper()
	return collect([]string{filepath.Join(write(t, name, content), name)}, o)
}

func expect(t *testing.T, got []string, err error, want ...string) {
	t.Helper()
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %.300q, %v\nwant %.300q", got, err, want)
	}
}

func encoding1252(t *testing.T) (e Encoding) {
	if err := e.UnmarshalText([]byte("windows-1252")); err != nil {
		t.Fatal(err)
	}
	return e
}

func compressed(w io.WriteCloser, out *bytes.Buffer, text string) string {
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	return compressed(gzip.NewWriter(&out), &out, text)
}

func TestOneTableInEveryForm(t *testing.T) {
	const tsv = "en\tgood morning, all\nde\tschöne Grüße an alle\nen\tsee you soon\nde\tbis bald dann\n"
	const rows = "en,\"good morning, all\"\nde,schöne Grüße an alle\nen,see you soon\nde,bis bald dann\n"
	each := func(format string) (out string) {
		for i, line := range strings.Split(strings.TrimSpace(tsv), "\n") {
			label, text, _ := strings.Cut(line, "\t")
			out += strings.NewReplacer("LABEL", label, "TEXT", text, "ID", fmt.Sprint(i)).Replace(format) + "\n"
		}
		return out
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tsv)
	var zst bytes.Buffer
	zstdWriter, _ := zstd.NewWriter(&zst)
	for _, c := range []struct {
		name, content string
		options       Options
	}{
		{name: "plain.tsv", content: tsv},
		{name: "named as text.txt", content: tsv},
		{name: "crlf.TSV", content: strings.ReplaceAll(tsv, "\n", "\r\n")},
		{name: "old mac.tsv", content: strings.ReplaceAll(tsv, "\n", "\r")},
		{name: "no last end.tsv", content: strings.TrimSpace(tsv)},
		{name: "blank lines.tsv", content: "\n" + each("LABEL\tTEXT\n \n\t")},
		{name: "bom.tsv", content: "\uFEFF" + tsv},
		{name: "utf16.tsv", content: utf16},
		{name: "legacy.tsv", content: strings.NewReplacer("ö", "\xf6", "ü", "\xfc", "ß", "\xdf").Replace(tsv), options: Options{Encoding: encoding1252(t)}},
		{name: "a.tsv.gz", content: gzipped(tsv)},
		{name: "a.tsv.zst", content: compressed(zstdWriter, &zst, tsv)},
		{name: "header.tsv", content: "Label \tTEXT\n" + tsv},
		{name: "header twice.tsv", content: "label\ttext\n" + strings.Replace(tsv, "en\tsee", "label\ttext\nen\tsee", 1)},
		{name: "foreign header.tsv", content: "Sprache\tKommentar\n" + tsv},
		{name: "swapped.tsv", content: each("TEXT\tLABEL")},
		{name: "swapped with tabs.csv", content: each("TEXT\tLABEL\t")},
		{name: "ids.tsv", content: each("ID\tLABEL\tTEXT")},
		{name: "all quoted.tsv", content: each(`"LABEL"` + "\t" + `"TEXT"`)},
		{name: "spellings.tsv", content: strings.Replace(tsv, "en\tsee", " EN\u00a0\tsee", 1)},
		{name: "full stop.tsv", content: strings.Replace(tsv, "en\tsee", "en.\tsee", 1)},
		{name: "title alone.tsv", content: "Our comments\n\n" + tsv},
		{name: "constant column.tsv", content: each("LABEL\tTEXT\tweb")},
		{name: "numbered.tsv", content: each("x y z\tTEXT\tLABEL\tLABEL"), options: Options{TextField: "2", LabelField: "4"}},
		{name: "plain.csv", content: rows},
		{name: "header.csv", content: "label,text\n" + rows},
		{name: "typed.csv", content: "label,text\n" + each("LABEL,TEXT")},
		{name: "spaced.csv", content: "label, text\n" + each(`LABEL, "TEXT"`)},
		{name: "titles.csv", content: "Comments,\nExported,2024-01-02\n,\nLanguage,Comment\n" + rows + ",\n,\n"},
		{name: "semicolons.csv", content: "id;Comment Text;Class\r\n" + each("ID;TEXT;LABEL\r")},
		{name: "sep.csv", content: "sep=;\n" + each("LABEL;TEXT")},
		{name: "pandas.csv", content: ",text,label\n" + each(`ID,"TEXT",LABEL`)},
		{name: "named.csv", content: "a,b,c\n" + each(`LABEL,"TEXT",no`), options: Options{TextField: "B", LabelField: "a"}},
		{name: "a.jsonl", content: each(`{"id":ID,"text":"TEXT","label":"LABEL"}` + "\r\n")},
		{name: "escaped.jsonl", content: strings.ReplaceAll(each(`{"Lang": "LABEL", "body": "TEXT"}`), "ö", `\u00F6`)},
		{name: "nested.jsonl", content: each(`{"a":{"b*":["TEXT"]},"c.d":["LABEL"]}`), options: Options{TextField: "a.b*.0", LabelField: "c.d"}},
		{name: "fasttext.txt", content: each("__label__LABEL TEXT")},
		{name: "label last.train", content: each("TEXT\t__label__LABEL")},
		{name: "attribute.xml", content: "<a>" + each(`<comment lang="LABEL"> TEXT </comment>`) + "</a>"},
		{name: "sibling.xml", content: "<a>" + each(`<row><id>ID</id><text>TEXT</text><label>LABEL</label></row>`) + "</a>"},
		{name: "declared.xml", content: `<?xml version="1.0" encoding="ISO-8859-1"?><a>` +
			strings.NewReplacer("ö", "\xf6", "ü", "&uuml;", "ß", "&#223;").Replace(each(`<g class="LABEL"><s>TEXT</s></g>`)) + "</a>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := readFile(t, c.name, c.content, labelled(c.options))
			expect(t, got, err, "en|good morning, all", "de|schöne Grüße an alle", "en|see you soon", "de|bis bald dann")
		})
	}
}

func TestWhatIsText(t *testing.T) {
	for _, c := range []struct {
		name, content string
		options       Options
		want          []string
	}{
		{"odd lines.txt", "a\rb\n\n\x00\x1b\u2028\"\r\n\t", Options{}, []string{"|a\rb", "|", "|\x00\x1b\u2028\"", "|\t"}},
		{"quotes.tsv", "en\t\"so\nde\t\"ja\" b\tc\nen\tx\"\n", labelled(Options{}), []string{"en|\"so", "de|\"ja\" b\tc", "en|x\""}},
		{"words like names.tsv", "en\ttext\nfr\tmessage\nde\tklasse\n", labelled(Options{}), []string{"en|text", "fr|message", "de|klasse"}},
		{"commonest spelling.tsv", "EN\ta b\nen\tc d\nen\te f\n", labelled(Options{Header: new(false)}), []string{"en|a b", "en|c d", "en|e f"}},
		{"labels like names.tsv", "review\ta b\ntweet\tc d\nreview\te f\ntweet\tg h\n", labelled(Options{}), []string{"review|a b", "tweet|c d", "review|e f", "tweet|g h"}},
		{"survey.csv", "When,What did you think?\n2024-01-02 10:00,quite good\n", Options{}, []string{"|quite good"}},
		{"feedback.csv", "name,feedback\nAnn Lee,it was all very good\n", Options{}, []string{"|it was all very good"}},
		{"feedback alone.csv", "feedback\nit was all very good, thanks\nnot at all what I wanted\n", Options{Header: new(true)}, []string{"|it was all very good, thanks", "|not at all what I wanted"}},
		{"odd labels.tsv", "a+b\tone two\nund\tthree four\n", labelled(Options{}), []string{"a+b|one two", "und|three four"}},
		{"breaks.csv", "text,n\n\"a\r\n\"\"b\"\"\",1\n5\" disk,2\n\"Hi\" she said,3\n", Options{}, []string{"|a\n\"b\"", "|5\" disk", `|"Hi" she said`}},
		{"padded.csv", "text,n\n\"a, b\" ,1\n\"c, d\"  ,2\n", Options{}, []string{"|a, b", "|c, d"}},
		{"one column.csv", "Comment\nwell, no\n\"yes, sir\"\nfine\n", Options{}, []string{"|well, no", "|yes, sir", "|fine"}},
		{"no header.csv", "well then, no\noh yes, sir\n", Options{}, []string{"|well then, no", "|oh yes, sir"}},
		{"values.jsonl", `{"text":null,"n":NaN,"m":-Infinity}` + "\n" + `{"text":["a","b\n\ud83d\ude00\ud83d"]}` + "\n" + `{"text":1.50}`, Options{}, []string{"|", "|a\nb\n😀\uFFFD", "|1.50"}},
		{"a.conll", "# sent = 1\n#\tO\n#tag\tX\nnude    en\n\n\nb\tde\r\n", labelled(Options{}), []string{"O,X,en|#,#tag,nude", "de|b"}},
		{"tokens.conll", "#\nNew York\nx\n\n\u00a0\n", Options{}, []string{"|#,New York,x", "|\u00a0"}},
		{"numbered.conll", "1\ta\ten\n2\tb\tde\n", labelled(Options{}), []string{"en,de|a,b"}},
		{"a.conllu", "#c\n1-2\tim\t_\t_\t_\t_\t_\t_\t_\t_\n1\tin\t_\tADP\t_\t_\t_\t_\t_\tCSID=DE|X=1\n2\to\t_\tPRON\t_\t_\t_\t_\t_\tCSID=TR\n", labelled(Options{}), []string{"DE,TR|in,o"}},
		{"upos.conllu", "1\tin\t_\tADP\t_\t_\t_\t_\t_\tLang=de\n", labelled(Options{LabelField: "upos"}), []string{"ADP|in"}},
		{"utterances.xml", "<data><utterance id='1'>\n\tR&D <b>now</b>\n</utterance><utterance/></data>", Options{}, []string{"|R&D now", "|"}},
		{"inherited.xml", "<a lang='x'><s>a</s><b lang='y'><s>b</s></b><s lang='z'>c</s></a>", labelled(Options{}), []string{"x|a", "y|b", "z|c"}},
		{"writer.xml", "<w><comment>a</comment><comment><![CDATA[<b>]]></comment></w>", Options{}, []string{"|a\n<b>"}},
		{"comments.xml", "<w><comment>a</comment><comment>b</comment></w>", Options{Unit: RecordUnit}, []string{"|a", "|b"}},
		{"empty.txt", "", Options{Unit: FileUnit}, []string{"|"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := readFile(t, c.name, c.content, c.options)
			expect(t, got, err, c.want...)
		})
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		name, content string
		options       Options
		message       string
		lenient       []string // nil if it is refused even so
	}{
		{"a.txt", "ok\ncaf\xe9\nok\n", Options{}, "a.txt:2: invalid bytes", []string{"|ok", "|caf\uFFFD", "|ok"}},
		{"a.tsv", "en\ta\nen b\nde\tc\n", labelled(Options{}), "a.tsv:2: the row has 1 of", []string{"en|a", "de|c"}},
		{"b.tsv", "en\ta\n\tb\nde\tc\n", labelled(Options{}), "b.tsv:2: the label is empty", []string{"en|a", "de|c"}},
		{"a.csv", "text,n\n\"a\nb\",1\n\"open,2\nc,3\n", Options{}, "a.csv:4: a cell opens a quote", []string{"|a\nb", "broken", "|c"}},
		{"b.csv", "text,n\na, b,1\nc,2\n", Options{}, "b.csv:2: the row has 3 cells", []string{"broken", "|c"}},
		{"a.jsonl", "{\"text\":\"a\"}\n{\"text\":\n{\"x\":1}\n", Options{}, "a.jsonl:2: the record is not one JSON object", []string{"|a", "broken", "broken"}},
		{"deep.jsonl", `{"text":"a","b":` + strings.Repeat("[", 1e5), Options{}, "nested at most", []string{"broken"}},
		{"a.conll", "a\tx\nb\nc\ty\n", labelled(Options{}), "a.conll:2: the token has no tag", []string{"x,y|a,c"}},
		{"a.xml", "<a>\n<s>x</s>\n<s>y", Options{}, "a.xml:3: broken XML: the file ends inside <s>", []string{"|x", "broken"}},
		{"wide.xml", "<a " + strings.Repeat("a=b ", 2*MaxParts), Options{}, "over the limit", nil},
		{"long.conll", strings.Repeat("a\n", MaxParts+1), Options{}, "over the limit", nil},
		{"deep.xml", strings.Repeat("<a>", 300), Options{}, "limit of 256", nil},
		{"utf16.txt", "h\x00e\x00l\x00l\x00o\x00\n\x00", Options{}, "--encoding utf-16le", nil},
		{"cut.txt.gz", gzipped("one\ntwo\n")[:20], Options{}, "cut short", nil},
		{"a.xlsx", "PK", Options{}, "save it as CSV", nil},
		{"lines.txt", "one text\nand another\n", labelled(Options{}), "no labels here", nil},
		{"lying.csv", "label,text\nhow are you,en\nwie geht es,de\nall is well,en\n", labelled(Options{}), "look swapped", nil},
		{"two.csv", "q,a\nhow are you,all is well\nwie geht es,sehr gut danke\n", Options{Header: new(true)}, `--text-field, from "q", "a"`, nil},
		{"c.csv", "id,text\n1,a\n", Options{TextField: "body"}, `no column "body" among "id", "text"`, nil},
		{"no text.csv", "id,label\n1,en\n2,en\n", Options{}, "which column holds the text", nil},
		{"many.tsv", "a\tx\nb\ty\nc\tz\n", Options{Labels: NewLabels(2, nil)}, "many.tsv:3: too many labels", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := readFile(t, c.name, c.content, c.options); err == nil || !strings.Contains(err.Error(), c.message) {
				t.Errorf("error %v, want %q", err, c.message)
			}
			c.options.Lenient = true
			if got, err := readFile(t, c.name, c.content, c.options); c.lenient != nil {
				expect(t, got, err, c.lenient...)
			} else if err == nil {
				t.Error("lenient reading accepted it")
			}
		})
	}
}

func TestFolders(t *testing.T) {
	folder := write(t,
		"README.md", "about", "BE/.DS_Store", "\xff",
		"BE/1.xml", "<w><comment>a</comment><comment>b</comment></w>",
		"en/a.txt", "one\ttab\n\ntwo\n", "en/more/b.txt.gz", gzipped("three\n"),
		"en/c.csv", "id,text\n1,four\n", "mixed/d.jsonl", `{"label":"de","text":"fünf"}`)
	got, err := collect([]string{folder}, labelled(Options{}))
	expect(t, got, err, "BE|a\nb", "en|one\ttab", "en|two", "en|four", "en|three", "de|fünf")

	folder = write(t, "en/a.txt", "one\r\ntwo\r\n", "en/b.txt", "three")
	got, err = collect([]string{filepath.Join(folder, "en")}, labelled(Options{Unit: FileUnit}))
	expect(t, got, err, "en|one\ntwo", "en|three")
	got, err = collect([]string{folder}, Options{})
	expect(t, got, err, "|one\ntwo", "|three")
}

func TestRecordsSpanBlocks(t *testing.T) {
	var csv, conll strings.Builder
	var texts, sentences []string
	csv.WriteString("n,text\n")
	for i := range 3000 {
		text := strings.Repeat("é\"\n,", i%97) + "x"
		if i == 1500 {
			text = strings.Repeat("long\n", blockSize)
		}
		fmt.Fprintf(&csv, "%d,\"%s\"\n", i, strings.ReplaceAll(text, `"`, `""`))
		conll.WriteString(strings.Repeat("word\n", i%97+1) + "\n")
		texts, sentences = append(texts, "|"+text), append(sentences, "|"+strings.Repeat("word,", i%97)+"word")
	}
	got, err := readFile(t, "a.csv", csv.String()+`1,"cut`, Options{})
	expect(t, got, nil, texts...)
	if at := fmt.Sprintf(":%d:", strings.Count(csv.String(), "\n")+1); err == nil || !strings.Contains(err.Error(), at) {
		t.Errorf("error %v, want one at line %s", err, at)
	}
	got, err = collect(nil, Options{Format: CoNLL, Stdin: iotest.HalfReader(strings.NewReader(conll.String()))})
	expect(t, got, err, sentences...)
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	p[0] = byte(e)
	for n := 1; n < len(p); n *= 2 {
		copy(p[n:], p[:n])
	}
	return len(p), nil
}

func TestEndlessRecordIsRefused(t *testing.T) {
	for format, start := range map[Format]string{Lines: "", CSV: "text\n\"", XML: "<a><text>a</text>\n<text>"} {
		in := io.MultiReader(strings.NewReader(start), endless('a'))
		if _, err := collect(nil, Options{Format: format, Stdin: in, Lenient: true}); !errors.Is(err, errTooLong) {
			t.Errorf("%s: %v", formatNames[format], err)
		}
	}
}

var speedSamples = []struct {
	format       Format
	header, line string
}{
	{Lines, "", "Wörter\n"},
	{Lines, "", "Das ist ein ganz gewöhnlicher Satz, wie er in einem Kommentar stehen könnte, mit etwa hundert Zeichen.\n"},
	{CSV, "id,text\n", "17,Wörter\n"},
	{CSV, "id,text\n", "17,\"Das ist ein ganz gewöhnlicher Satz, wie er in einem \"\"Kommentar\"\" stehen könnte, mit etwa hundert Zeichen.\"\n"},
	{JSONLines, "", `{"id":17,"text":"Wörter"}` + "\n"},
	{JSONLines, "", `{"id":17,"text":"Das ist ein ganz gewöhnlicher Satz, wie er in einem Kommentar stehen k\u00f6nnte, mit etwa hundert Zeichen."}` + "\n"},
}

func drain(t testing.TB, format Format, data string) (records int) {
	r, err := Open(nil, Options{Format: format, Stdin: strings.NewReader(data), Adds: []string{"label", "confidence"}})
	var b Block
	for err == nil {
		err = r.Next(&b)
		if err == nil {
			err = b.Batches(func(batch []Record) error { records += len(batch); return nil })
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return records
}

func TestNoAllocationForARecord(t *testing.T) {
	for _, s := range speedSamples {
		if strings.Contains(s.line, `""`) {
			continue // encoding/csv makes a string of each row
		}
		allocations := func(lines int) float64 {
			data := s.header + strings.Repeat(s.line, lines)
			return testing.AllocsPerRun(1, func() { drain(t, s.format, data) })
		}
		if more := allocations(60000) - allocations(30000); more > 300 {
			t.Errorf("%q: %v more allocations for 30,000 more records", s.line, more)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, s := range speedSamples {
		data := s.header + strings.Repeat(s.line, 500000)
		b.Run(fmt.Sprintf("%s/%dB", formatNames[s.format], len(s.line)), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			records := 0
			for b.Loop() {
				records += drain(b, s.format, data)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(records), "ns/record")
		})
	}
}
