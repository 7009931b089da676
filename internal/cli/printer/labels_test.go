package printer

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/cutoff"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

const awkward = `=x,"y"`

func model(t testing.TB) *profile.Model {
	t.Helper()
	trainer, err := profile.NewTrainer(profile.Options{Epochs: profile.NoRefinement})
	if err == nil {
		err = errors.Join(trainer.Add("a", "apple apricot"), trainer.Add("b", "busy bumble"), trainer.Add(awkward, "zoom zoo"))
	}
	if err != nil {
		t.Fatal(err)
	}
	m, _, err := trainer.Train()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func answer(t testing.TB, out io.Writer, m *profile.Model, o Labels, format record.Format, input string) {
	t.Helper()
	o.Model = m
	in, err := record.Open(nil, record.Options{Format: format, Stdin: strings.NewReader(input), Adds: o.Fields(), Lenient: true})
	if err == nil {
		err = pipeline.Run(in, out, 1, o.Work)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestForms(t *testing.T) {
	m, confidence := model(t), regexp.MustCompile(`[01]\.\d{4}`)
	for _, c := range []struct {
		name        string
		options     Labels
		format      record.Format
		input, want string
	}{
		{"lines", Labels{}, record.Lines, "apple\n\nbusy", "a\tP\nund\tP\nb\tP\n"},
		{"top", Labels{Top: 2}, record.Lines, "apple apricot busy\n", "a\tP\tb\tP\n"},
		{"unsure", Labels{MinConfidence: threshold(t, "1"), Top: 2}, record.Lines, "apple busy\n", "und\tP\n"},
		{"one label", Labels{Label: "b"}, record.Lines, "apple\n", "b\tP\n"},
		{"one label's threshold", Labels{Label: "b", MinConfidence: threshold(t, "0.4")}, record.Lines, "apple apricot\n", "und\tP\n"},
		{"keep lines", Labels{Keep: []string{"b", "und"}}, record.Lines, "apple\n!\r\nbusy", "!\r\nbusy\n"},
		{"keep rows", Labels{Keep: []string{"b"}}, record.CSV, "id,text\n1,apple\n\n2,busy\n", "id,text,label,confidence\n2,busy,b,P\n"},
		{"tsv", Labels{}, record.TSV, "x\t\"apple pie\n\nx\tbusy bumble\n", "x\t\"apple pie\ta\tP\n\nx\tbusy bumble\tb\tP\n"},
		{"csv", Labels{}, record.CSV,
			"\uFEFFTitle\r\ntext;Label;n\r\n\"apple\n\";x;007\r\nbusy\r\na;b;c;d\r\n",
			"\uFEFFTitle\r\ntext;Label;n;predicted_label;confidence\r\n\"apple\n\";x;007;a;P\r\nbusy;;;b;P\r\na;b;c;d;und;P\r\n"},
		{"csv top", Labels{Top: 2, Field: "lang"}, record.CSV, "id,text\n1,\n", "id,text,lang,confidence,lang_2,confidence_2\n1,,und,P,,\n"},
		{"typed csv", Labels{}, record.CSV, "id,text\n1,apple, apricot\n", "id,text,label,confidence\n1,\"apple, apricot\",a,P\n"},
		{"no formula", Labels{}, record.CSV, "text\nzoom\n", "text,label,confidence\nzoom,\"'=x,\"\"y\"\"\",P\n"},
		{"json", Labels{}, record.JSONLines,
			`{"n": 1.50E+2, "text":"zoom"} ` + "\r\n\n{bad\n",
			`{"n": 1.50E+2, "text":"zoom","label":"=x,\"y\"","confidence":P}` + "\n" + `{"unreadable":"{bad","label":"und","confidence":P}` + "\n"},
		{"json top", Labels{Top: 2}, record.JSONLines, `{"label":1,"text":"apple apricot busy"}`,
			`{"label":1,"text":"apple apricot busy","predicted_label":"a","confidence":P,"top":[{"label":"a","confidence":P},{"label":"b","confidence":P}]}` + "\n"},
		{"sentences", Labels{}, record.CoNLL, "\napple\napricot\n\nbusy\n", "a\tP\nb\tP\n"},
		{"document", Labels{}, record.XML, "<w><comment>apple</comment><comment>apricot</comment></w>", "standard input\ta\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var out strings.Builder
			answer(t, &out, m, c.options, c.format, c.input)
			if got := confidence.ReplaceAllString(out.String(), "P"); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestConfidenceIsRounded(t *testing.T) {
	for p := 0.0; p < 1.00007; p += 0.00007 {
		text := string(appendFraction(nil, min(p, 1)))
		if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-min(p, 1)) > 0.0000501 {
			t.Fatalf("%v gave %s", p, text)
		}
	}
}

func BenchmarkAnswer(b *testing.B) {
	m := model(b)
	for _, c := range []struct {
		format       record.Format
		header, line string
	}{{record.Lines, "", "apple\n"}, {record.CSV, "id,text\n", "1,apple\n"}, {record.JSONLines, "", `{"id":1,"text":"apple"}` + "\n"}} {
		const lines = 200000
		input := c.header + strings.Repeat(c.line, lines)
		b.Run(fmt.Sprint(c.format), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				answer(b, io.Discard, m, Labels{}, c.format, input)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*lines), "ns/record")
		})
	}
}

func threshold(t *testing.T, text string) (parsed cutoff.Thresholds) {
	if err := parsed.Parse(text); err != nil {
		t.Fatal(err)
	}
	return parsed
}
