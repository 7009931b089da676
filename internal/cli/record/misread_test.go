package record

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func utf16LE(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func conllU(rows ...string) (text string) {
	for _, row := range rows {
		f := strings.Fields(row) // id, form, UPOS and MISC
		text += fmt.Sprintf("%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t%s\n", f[0], f[1], f[2], f[3])
	}
	return text
}

const labelStudio = `[
  {"id": 1, "annotations": [{"result": [{"value": {"choices": ["Good"]}}]}],
   "data": {"text": "fine, \"really\" ]"}},
  {"id": 2, "annotations": [{"result": [{"value": {"choices": ["Bad"]}}]}], "data": {"text": "no {"}}
]
`

func TestFilesAsTheirWritersMeantThem(t *testing.T) {
	spanish := conllU("1 Voy VERB _", "2-3 al _ _", "2 a ADP _", "3 el DET _", "4 pub NOUN Lang=en|SpaceAfter=No", "4.1 va VERB _", "5 . PUNCT _")
	for _, c := range []struct {
		name, content string
		options       Options
		want          []string
	}{
		{"line break.tsv", "en\t\"one\n\ntwo \"\"2\"\"\"\nde\tdrei\n", labelled(Options{}), []string{"en|one\n\ntwo \"2\"", "de|drei"}},
		{"line break first.tsv", "text\tlabel\r\n\"one\ntwo\"\ten\r\ndrei\tde\r\n", Options{}, []string{"|one\ntwo", "|drei"}},
		{"tab.tsv", "id\ttext\tn\n1\t\"a\tb\"\t2\n2\t5\" disk\t3\n", Options{}, []string{"|a\tb", "|5\" disk"}},
		{"doubled.tsv", "label\ttext\nen\t\"a \"\"b\"\"\"\n", Options{}, []string{`|a "b"`}},
		{"one column.tsv", "text\n\"one\ntwo\"\nthree\n", Options{}, []string{"|one\ntwo", "|three"}},
		{"unnamed column.tsv", "\"good day,\nall\"\nsee you\n", Options{Format: CSV}, []string{"|good day,\nall", "|see you"}},
		{"padded.csv", "label,text\n\"en\" ,\"a \"\" ,b\"  \nde,c\n", labelled(Options{}), []string{`en|a " ,b`, "de|c"}},
		{"raw pair.tsv", "en\t\"so\n\nde\tja\"\nen\t\"so\"\n", labelled(Options{}), []string{"en|\"so", "de|ja\"", "en|\"so\""}},
		{"raw doubled.tsv", "en\t\"desk 48\"\"\"\nen\ta lamp\n", Options{}, []string{`|"desk 48"""`, "|a lamp"}},
		{"raw open.tsv", "en\ta b\nde\t\"c d", Options{}, []string{"|a b", "|\"c d"}},

		{"question.csv", "Bonjour à tous\nça va bien\nComment ?\nmerci\n", Options{}, []string{"|Bonjour à tous", "|ça va bien", "|Comment ?", "|merci"}},
		{"word.tsv", "1\tgood day\n\n2\tguten Tag\n\n3\tComment\n4\tbuenos días\n", Options{}, []string{"|good day", "|guten Tag", "|Comment", "|buenos días"}},
		{"wide.csv", "a,x,good day\nb,x,guten Tag\nc,y,Message\n", Options{TextField: "3"}, []string{"|good day", "|guten Tag", "|Message"}},
		{"title.csv", "Our comments\n\ntext\ngood day\n", Options{Header: new(true)}, []string{"|good day"}},
		{"named rows.csv", "text\nhello\n\"\"\ntext\n", Options{}, []string{"|hello", "|", "|text"}},
		{"unnamed rows.csv", "hello there\n\"\"\ntext\n", Options{}, []string{"|hello there", "|", "|text"}},
		{"pandas.csv", ",0,1\n0,en,good day\n1,de,guten Tag\n", labelled(Options{}), []string{"en|good day", "de|guten Tag"}},
		{"pandas.tsv", "0\t1\nen\tgood day\nde\tguten Tag\n", labelled(Options{}), []string{"en|good day", "de|guten Tag"}},
		{"series.csv", "0\ngood day\nguten Tag\n", Options{}, []string{"|good day", "|guten Tag"}},
		{"floats.csv", "label,text\n1,a b\n1.0,c d\n1,e f\n1.10,g h\n1.1,i j\n", labelled(Options{}), []string{"1|a b", "1|c d", "1|e f", "1.10|g h", "1.1|i j"}},

		{"count.csv", "id,title,selftext,comments\n1,Help,my old cat will not eat,12\n2,Hi,I am new to all this,3\n", Options{}, []string{"|my old cat will not eat", "|I am new to all this"}},
		{"type.csv", "content,body\ntext/html,good day to you\ntext/html,see you soon\n", Options{}, []string{"|good day to you", "|see you soon"}},
		{"words.csv", "text,gloss\nHund,a pet that barks\nKatze,one that does not\n", Options{}, []string{"|Hund", "|Katze"}},
		{"no spaces.csv", "sentence,author\n这个问题我们明天再说吧好不好,Ann Lee\n今天的天气真是非常非常好啊,Bo Chen\n", Options{}, []string{"|这个问题我们明天再说吧好不好", "|今天的天气真是非常非常好啊"}},
		{"count.jsonl", `{"comment":3,"body":"good day"}`, Options{}, []string{"|good day"}},
		{"both.jsonl", `{"text":"a","lang":"en","label":"good"}`, labelled(Options{}), []string{"good|a"}},

		{"unicode text.txt", utf16LE("id\tKommentar\r\n1\t\"guten\nTag\"\r\n2\tbis bald\r\n"), Options{}, []string{"|guten\nTag", "|bis bald"}},
		{"notepad.txt", utf16LE("\tone\r\n\ttwo\r\n"), Options{}, []string{"|\tone", "|\ttwo"}},
		{"tab delimited.txt", "text\tlabel\ngood day\ten\n", Options{}, []string{"|good day"}},
		{"objects.txt", `{"text":"a"}` + "\n" + `{"text":"b"}`, Options{}, []string{"|a", "|b"}},
		{"one object.txt", `{"text":"a"}` + "\nb\n", Options{}, []string{`|{"text":"a"}`, "|b"}},
		{"label studio.json", labelStudio, labelled(Options{}), []string{`Good|fine, "really" ]`, "Bad|no {"}},
		{"one line.json", `[{"text":"a","sentiment":"x"},{"text":"b","sentiment":"y"}]`, labelled(Options{}), []string{"x|a", "y|b"}},
		{"indented.json", "{\n \"text\": \"a\"\n}\n{\n \"text\": \"b\"\n}\n", Options{}, []string{"|a", "|b"}},
		{"empty.json", "[]\n", Options{}, nil},
		{"nested.jsonl", `{"a":{"n":NaN,"b":"x","b":"y"}}` + "\n" + `{"a":{"b":NaN}}`, Options{TextField: "a.b"}, []string{"|y", "|"}},

		{"foreign word.conllu", spanish, labelled(Options{}), []string{"VERB,ADP,DET,NOUN,PUNCT|Voy,a,el,pub,."}},
		{"surface.conllu", spanish, Options{}, []string{"|Voy,al,pub,."}},
		{"a.ft", "__label__a\u00a0b see x__label__y\n", labelled(Options{}), []string{"a\u00a0b|see x__label__y"}},
		{"no label.train", "en\tsee x__label__y\nde\tund so\n", labelled(Options{}), []string{"en|see x__label__y", "de|und so"}},
		{"entities.xml", `<!DOCTYPE a [<!ENTITY both "&who; &#38; me"><!ENTITY who 'you'>]><a><s>&both;</s></a>`, Options{}, []string{"|you & me"}},

		{"padded.txt.gz", gzipped("one\n") + gzipped("two\n") + strings.Repeat("\x00", 50000), Options{}, []string{"|one", "|two"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := readFile(t, c.name, c.content, c.options)
			expect(t, got, err, c.want...)
		})
	}
}

func TestDoubtStopsTheRun(t *testing.T) {
	bomb := `<!ENTITY e0 "0123456789">`
	for i := range 12 {
		bomb += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for _, c := range []struct {
		name, content string
		options       Options
		message       string
	}{
		{"late.tsv", "en\tgood day\nlabel\ttext\nde\tguten Tag\n", Options{}, "late.tsv:2: this looks like a header"},
		{"title.csv", "Our comments\n\ntext\ngood day\n", Options{}, "title.csv:3: this looks like a header"},
		{"one column.tsv", "\"good day,\nall\"\nsee you\n", Options{}, "add --format csv if they do"},
		{"ascii.xml", "<?xml version='1.0' encoding='US-ASCII'?><a>caf\xe9</a>", Options{}, "invalid bytes"},
		{"chinese.xml", "<?xml version='1.0' encoding='GB18030'?><a>\x81 b</a>", Options{}, "invalid bytes"},
		{"lone word.csv", "Danke\nit was all very good\nnot at all what I wanted\n", Options{}, "--header=false"},
		{"id.csv", "post,title,selftext\nt3_a,my cat is ill,she will not eat\nt3_b,I am new,hello to you all\n", Options{}, "--text-field"},
		{"count.jsonl", `{"selftext":"my cat is ill","comments":3}`, Options{}, "--text-field"},
		{"two.jsonl", `{"text":"a","lang":"en","sentiment":"good"}`, labelled(Options{}), `both "lang" and "sentiment"`},
		{"two.csv", "text,lang,sentiment\na,en,good\n", labelled(Options{}), `both "lang" and "sentiment"`},
		{"two.xml", `<a><text lang="en" sentiment="good">a</text></a>`, labelled(Options{}), `both "lang" and "sentiment"`},
		{"few.conllu", conllU("1 a _ Lang=en", "2 b _ _", "3 c _ _"), labelled(Options{}), "--label-field Lang"},
		{"cut.json", "[\n{\"text\":\"a\"},\n{\"text\":\"b", Options{}, "cut.json:3: the file ends inside"},
		{"declared.xml", "<?xml version='1.0' encoding='Shift_JIS'?><a>\n<s>\x81 b</s></a>", Options{}, "declared.xml:2: invalid bytes"},
		{"nested.xml", "<!DOCTYPE a [" + bomb + "]><a>&e12;</a>", Options{}, "over the limit"},
		{"repeated.xml", `<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 1<<16) + `">]><a>` + strings.Repeat("&e;", 1<<16) + "</a>", Options{}, "over the limit"},
		{"window.txt.zst", "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00", Options{}, "zstd -dc --long"},
	} {
		if _, err := readFile(t, c.name, c.content, c.options); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: error %v, want %q", c.name, err, c.message)
		}
	}
}

func TestQuotedCellsFarBelowTheHead(t *testing.T) {
	text, want := strings.Repeat("en\tplain words\n", blockSize/10), slices.Repeat([]string{"en|plain words"}, blockSize/10)
	text += strings.Repeat("de\t\"eins\nzwei\"\nen\t\"so\nen\tends\"\n", blockSize/4)
	want = append(want, slices.Repeat([]string{"de|eins\nzwei", "en|\"so", "en|ends\""}, blockSize/4)...)
	got, err := readFile(t, "a.tsv", text, labelled(Options{}))
	expect(t, got, err, want...)
}

func TestArraySpansBlocks(t *testing.T) {
	got, err := readFile(t, "a.json", "["+strings.Repeat(`{"text":"é}\""},`, blockSize/4)+`{"text":"last"}]`, Options{})
	expect(t, got, err, append(slices.Repeat([]string{`|é}"`}, blockSize/4), "|last")...)
}

func TestTextKeepsItsWrittenForm(t *testing.T) {
	r, err := Open(nil, Options{Format: CoNLLU, Stdin: strings.NewReader(conllU("1-2 al _ _", "1 a ADP _", "2 el DET _", "3 mar NOUN SpaceAfter=No", "4 . PUNCT _"))})
	var b Block
	if err != nil || r.Next(&b) != nil {
		t.Fatal(err)
	}
	var texts []string
	err = b.Batches(func(records []Record) error {
		texts = Texts(texts, records)
		return nil
	})
	expect(t, texts, err, "al mar.")
}

func TestFolderOrField(t *testing.T) {
	folder := write(t, "spam/a.jsonl", `{"text":"win","lang":"en"}`, "ham/a.csv", "text,lang\nhallo,de\n")
	if _, err := collect([]string{folder}, labelled(Options{})); err == nil || !strings.Contains(err.Error(), `--folder-labels, or --label-field "lang"`) {
		t.Errorf("got %v", err)
	}
	got, err := collect([]string{folder}, labelled(Options{FolderLabels: true}))
	expect(t, got, err, "ham|hallo", "spam|win")
	got, err = collect([]string{folder}, labelled(Options{LabelField: "lang"}))
	expect(t, got, err, "de|hallo", "en|win")
	got, err = collect([]string{filepath.Join(folder, "spam")}, labelled(Options{}))
	expect(t, got, err, "en|win")
	got, err = collect([]string{write(t, "en/a.jsonl", `{"text":"a","lang":"en"}`, "de/a.txt", "b")}, labelled(Options{}))
	expect(t, got, err, "de|b", "en|a")
}

func TestOnlyTheBytesDecide(t *testing.T) {
	for _, c := range []struct {
		content string
		options Options
		want    []string
	}{
		{"1,2\ngood day to you,3\nsee you very soon,4\n", Options{Format: CSV, Header: new(false)}, []string{"|1", "|good day to you", "|see you very soon"}},
		{`{"body":"a"}` + "\n" + `{"body":"b","label":1}` + "\n", Options{Adds: []string{"label"}}, []string{"|a", "|b"}},
		{`{"text":"\u0434\u0430"}` + "\n", Options{}, []string{"|да"}},
		{`{"text":"a"}` + "\n", Options{Format: Lines}, []string{`|{"text":"a"}`}},
		{"{a}\n" + `{"text":"a"}`, Options{}, []string{"|{a}", `|{"text":"a"}`}},
		{labelStudio, Options{}, []string{`|fine, "really" ]`, "|no {"}},
		{utf16LE("text\tn\r\na b\t1\r\n"), Options{}, []string{"|a b"}},
	} {
		for _, in := range []io.Reader{strings.NewReader(c.content), iotest.OneByteReader(strings.NewReader(c.content))} {
			c.options.Stdin = in
			got, err := collect(nil, c.options)
			expect(t, got, err, c.want...)
		}
	}
	const late = "\n```json\n" + `{"text":"a"}` + "\n"
	for _, in := range []io.Reader{strings.NewReader(late), iotest.OneByteReader(strings.NewReader(late))} {
		if _, err := collect(nil, Options{Stdin: in}); err == nil || !strings.Contains(err.Error(), "--format jsonl") {
			t.Errorf("got %v", err)
		}
	}
}

func TestStreamWaitsForOneLine(t *testing.T) {
	in := io.MultiReader(strings.NewReader(`{"text":"a"}`+"\n"), iotest.ErrReader(io.ErrNoProgress))
	got, _ := collect(nil, Options{Stdin: in, Stream: true})
	expect(t, got, nil, "|a")
}

func TestEverySkippableZstdFrame(t *testing.T) {
	var out bytes.Buffer
	w, _ := zstd.NewWriter(&out)
	frame := compressed(w, &out, "one\n")
	for magic := byte(0x50); magic <= 0x5f; magic++ {
		got, err := readFile(t, "a.txt.zst", string(magic)+"\x2a\x4d\x18\x02\x00\x00\x00hi"+frame, Options{})
		expect(t, got, err, "|one")
	}
}

func TestAddField(t *testing.T) {
	for object, want := range map[string]string{
		`{"text":"}"}`:                      `{"text":"}","a":{"b":1}}`,
		`{"a": { }, "n": NaN}`:              `{"a": { "b":1}, "n": NaN}`,
		`{"n":1.50,"a":null}`:               `{"n":1.50,"a":{"b":1}}`,
		`{"x":{"a":{}},"\u0061":{"c":[1]}}`: `{"x":{"a":{}},"\u0061":{"c":[1],"b":1}}`,
	} {
		if got := AddField(object, "a.b", "1"); got != want {
			t.Errorf("%s gave %s, want %s", object, got, want)
		}
	}
}
