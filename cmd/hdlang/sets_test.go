package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

type ticket struct {
	Text   string   `json:"text"`
	Labels []string `json:"labels"`
}

var topics = []string{"billing", "login", "shipping"}

// tickets returns texts on every combination of the topics, and on none.
func tickets(n int) (all []ticket) {
	phrases := [][]string{
		{"my card was charged twice", "the invoice is wrong", "I want a refund"},
		{"I forgot my password", "the account is locked", "cannot sign in"},
		{"the parcel never came", "delivery is late", "where is my package"},
	}
	for i := range n {
		t := ticket{Text: []string{"hello", "good morning", "thanks a lot", "dear team", "hi there"}[i%5], Labels: []string{}}
		for k, topic := range topics {
			if i>>k&1 != 0 {
				t.Text, t.Labels = t.Text+" "+phrases[k][i/(8+k)%3], append(t.Labels, topic)
			}
		}
		t.Text += fmt.Sprint(" ticket ", i)
		all = append(all, t)
	}
	return all
}

func jsonLine(t ticket) string {
	line, _ := json.Marshal(t)
	return string(line)
}

func saveTickets(t *testing.T, path, header string, line func(ticket) string) {
	lines := []string{header}
	for _, ticket := range tickets(240) {
		lines = append(lines, line(ticket))
	}
	save(t, path, strings.TrimLeft(strings.Join(lines, "\n"), "\n")+"\n")
}

// each writes the format for every topic, with its name and 1 or 0, and joins them.
func (t ticket) each(format, separator string) string {
	var parts []string
	for _, topic := range topics {
		flag := 0
		if slices.Contains(t.Labels, topic) {
			flag = 1
		}
		parts = append(parts, fmt.Sprintf(format, topic, flag))
	}
	return strings.Join(parts, separator)
}

func TestEveryFormOfSeveralLabelsGivesOneModel(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTickets(t, "a.jsonl", "", jsonLine)
	if _, _, summary := call("", "train -o want.hdl a.jsonl"); !strings.Contains(summary, "3 labels from 240 texts") || !strings.Contains(summary, "margin, several labels a text\nmicro F1") {
		t.Fatalf("got %q", summary)
	}
	cell := func(open, separator, end string) func(ticket) string {
		return func(t ticket) string { return open + strings.Join(t.Labels, separator) + end + t.Text }
	}
	columns := func(t ticket) string { return t.Text + "," + t.each("%[2]d", ",") }
	for call, file := range map[string]struct {
		header string
		line   func(ticket) string
	}{
		"comma.tsv":                          {"", cell("", ",", "\t")},
		"spaced.csv":                         {"label,text", cell(`"`, ", ", `",`)},
		"bar.csv":                            {"category,text", cell("", "|", ",")},
		"slash.tsv --label-separator /":      {"", cell("", "/", "\t")},
		"columns.csv":                        {"text,billing,login,shipping", columns},
		"named.csv --label-field billing..4": {"text,billing,login,shipping", columns},
		"some.csv --label-field 2,login,shipping": {"text,billing,login,shipping,read", func(t ticket) string { return columns(t) + ",1" }},
		"pandas.csv": {"labels,text", func(t ticket) string {
			return strings.Replace(cell(`"['`, "', '", `']",`)(t), "['']", "[]", 1)
		}},
		"words.ft": {"", func(t ticket) string {
			return strings.TrimPrefix(cell("__label__", " __label__", " ")(t), "__label__ ")
		}},
		"string.jsonl": {"", func(t ticket) string {
			return fmt.Sprintf(`{"text":%q,"label":%q}`, t.Text, strings.Join(t.Labels, ";"))
		}},
		"fields.jsonl": {"", func(t ticket) string { return fmt.Sprintf(`{"text":%q,%s}`, t.Text, t.each("%q:%d", ",")) }},
		"object.jsonl": {"", func(t ticket) string { return fmt.Sprintf(`{"text":%q,"labels":{%s}}`, t.Text, t.each("%q:%d", ",")) }},
	} {
		if path := strings.Fields(call)[0]; path == "words.ft" { // its first line must show what it is
			saveTickets(t, path, "", file.line)
			first, rest, _ := strings.Cut(load(t, path), "\n")
			save(t, path, rest+first+"\n")
		} else {
			saveTickets(t, path, file.header, file.line)
		}
		succeed(t, "", "train -o got.hdl "+call)
		if load(t, "got.hdl") != load(t, "want.hdl") {
			t.Errorf("%s gives another model", call)
		}
		if r := scores(t, "-m want.hdl "+call); r.Texts != 240 || !r.Sets || *r.MicroF1 < 0.99 {
			t.Errorf("%s: %+v", call, r)
		}
	}
}

func TestSomeCellsAreOneLabel(t *testing.T) {
	t.Chdir(t.TempDir())
	for want, c := range map[string][2]string{
		"labels: a, a+b, b\n":                 {"a\tone\nb\ttwo\na+b\tone two\n", ""},
		"labels: Books, new, Books, used\n":   {"label\ttext\nBooks, new\tone\nBooks, used\ttwo\n", ""},
		"labels: a, a,b, b\n":                 {"a\tone\nb\ttwo\na,b\tone two\n", "--label-separator none"},
		"a row of 0 and 1, with no names":     {"label\ttext\n[0, 1, 0]\tone\n[1, 0, 0]\ttwo\n", ""},
		`the label "b" has "-1", and not 0`:   {"text\ta\tb\none\t1\t0\ntwo\t0\t-1\n", "--label-field a,b"},
		`the label "b" has "n/a", and not 0`:  {"text\ta\tb\n" + strings.Repeat("one\t1\t0\ntwo\t0\t1\n", 12) + "three\t1\tn/a\n", ""},
		"need sparse profiles and the method": {"a\tone\nb\ttwo\na,b\tone two\n", "--method counts"},
	} {
		save(t, "a.tsv", c[0])
		if _, _, got := call("", "train -o m.hdl a.tsv "+c[1]); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestClassifyGivesSets(t *testing.T) {
	t.Chdir(t.TempDir())
	saveTickets(t, "a.jsonl", "", jsonLine)
	succeed(t, "", "train -o m.hdl a.jsonl")
	const both, none = "hello I want a refund and I forgot my password", "good morning ticket 7"
	labels := func(flags string) (sets []string) {
		for line := range strings.Lines(succeed(t, both+"\n"+none+"\n", "classify -m m.hdl "+flags)) {
			cell, _, _ := strings.Cut(line, "\t")
			sets = append(sets, strings.Join(slices.Sorted(strings.SplitSeq(cell, ",")), " "))
		}
		return sets
	}
	for flags, want := range map[string][]string{
		"":                                 {"billing login", ""},
		"--only login,shipping":            {"login", ""},
		"--min-confidence login=never":     {"billing", ""},
		"--min-confidence shipping=0":      {"billing login shipping", "shipping"},
		"--min-confidence 0,billing=never": {"login shipping", "login shipping"},
		"--label shipping":                 {"shipping", "shipping"},
		"--keep login":                     {both + "\n"},
		"--keep und":                       {none + "\n"},
	} {
		if got := labels(flags); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
	var object struct {
		Labels      []string
		Confidences []float64
	}
	out := succeed(t, `{"text":"`+both+`"}`+"\n"+`{"text":"`+none+`"}`, "classify -m m.hdl")
	first, second, _ := strings.Cut(out, "\n")
	if err := json.Unmarshal([]byte(first), &object); err != nil || len(object.Labels) != 2 || len(object.Confidences) != 2 || !strings.Contains(second, `"labels":[],"confidences":[]}`) {
		t.Errorf("got %s", out)
	}
	// What classify adds to a table can be read back as labels.
	save(t, "in.csv", "id,text\n1,"+both+"\n2,"+none+"\n")
	save(t, "out.csv", succeed(t, "", "classify -m m.hdl in.csv"))
	if r := scores(t, "-m m.hdl out.csv"); r.Texts != 2 || r.Accuracy != 1 {
		t.Errorf("%+v from %s", r, load(t, "out.csv"))
	}
	succeed(t, "", "eval --folds 2 --precision 0.9 --html page.html a.jsonl")
	if page := load(t, "page.html"); !strings.Contains(page, "micro F1") || !strings.Contains(page, "Thresholds for 90.0% precision") {
		t.Error("the page lacks micro F1 or the thresholds")
	}
}

// The thresholds that eval finds must give its figures when they are applied.
func TestThresholdsForAPrecision(t *testing.T) {
	inSandbox(t)
	var short strings.Builder // single words, on which the model errs
	for line := range strings.Lines(load(t, "test.tsv")) {
		label, text, _ := strings.Cut(line, "\t")
		for word := range strings.FieldsSeq(text) {
			short.WriteString(label + "\t" + word + "\n")
		}
	}
	save(t, "words.tsv", "label\ttext\n"+short.String())
	found := scores(t, "-m m.hdl --precision 0.95 words.tsv")
	applied := scores(t, "-m m.hdl words.tsv "+strings.ReplaceAll(found.MinConfidence(), "'", ""))
	if len(found.AtPrecision) != 6 || found.Accuracy > 0.9 || applied.Accuracy >= found.Accuracy {
		t.Fatalf("got %+v", found)
	}
	for i, point := range found.AtPrecision {
		got := applied.Labels[i]
		if got.Label != point.Label || got.Precision != point.Precision || got.Recall != point.Recall || point.Threshold != nil && got.Precision < 0.95 {
			t.Errorf("found %+v, and applied it gives %+v", point, got)
		}
	}
	if code, _, message := call("", "classify -m m.hdl --min-confidence dee=0.5"); code != 2 || !strings.Contains(message, `"de"`) {
		t.Errorf("exit %d: %s", code, message)
	}
}

func TestMethodOverridesTheChoice(t *testing.T) {
	inSandbox(t)
	for flags, want := range map[string]string{
		"--method counts": "B, counts\n", "--method bundling": "B, refined bundling\n", "--method margin": "B, margin\n",
		"--method margin --epochs 0": "at least one epoch", "--method counts --dense": "not by counts",
	} {
		if _, _, got := call("", "train -o m.hdl train.tsv "+flags); !strings.Contains(got, want) {
			t.Errorf("%s: got %q", flags, got)
		}
	}
}

func TestPageOfATagger(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "a.conll", "the\ten\nhouse\ten\n<b>is</b>\tde\nlarge\ten\n\n")
	succeed(t, "", "eval --only en,de --html page.html a.conll")
	page := load(t, "page.html")
	if !strings.Contains(page, "the house <mark>&lt;b&gt;is&lt;/b&gt;</mark> large") || !strings.Contains(page, "<dt>tokens</dt><dd>4") || strings.Contains(page, "Calibration") {
		t.Errorf("got %s", page)
	}
}
