package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/internal/cli/inspect"
	"github.com/hdlang/hdlang/profile"
)

func TestInspect(t *testing.T) {
	wantAll(t, succeed(t, "", "inspect --only bs,hr,el"), "hdlang classify", "Cyrillic", "bs, hr  (Bosnian, Croatian)")
	inSandbox(t)
	for _, settings := range []string{"", "--dense"} {
		succeed(t, "", "train -o m.hdl train.tsv "+settings)
		var d inspect.Description
		if err := json.Unmarshal([]byte(succeed(t, "", "inspect -m m.hdl --json train.tsv")), &d); err != nil {
			t.Fatal(err)
		}
		if len(d.Labels) != 6 || len(d.Closest) != 10 || len(d.Telling) != 6 || d.Size != len(load(t, "m.hdl")) {
			t.Fatalf("%+v", d)
		}
		if en := d.Telling[slices.Index(d.Labels, "en")]; !slices.ContainsFunc(en.Words, func(w inspect.TellingWord) bool { return w.Word == "the" }) {
			t.Errorf("%s: %+v", settings, en)
		}
	}
	wantWrongCall(t, "inspect m.hdl", "use -m m.hdl")
}

func TestInspectLike(t *testing.T) {
	text := strings.Repeat("boa noite, amigos\n", 100_000) + "Noite de chuva\nnoiteee!\n"
	got := strings.Fields(succeed(t, text, "inspect --like noite --limit 3 --threads 3"))
	if len(got) != 12 || strings.Join(got[3:9], " ") != "1.00 1 Noite 1.00 100000 noite" || got[11] != "noiteee" {
		t.Errorf("got %q", got)
	}
	wantWrongCall(t, "inspect --like 42", "nothing that the model encodes")
}

func TestOtherKindsAreInspectedAndNotExplained(t *testing.T) {
	inSandbox(t)
	model, err := profile.Load("m.hdl")
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"tag", "translit"} {
		if err := model.Attach(kind, make([]byte, 2000)).Save("k.hdl"); err != nil {
			t.Fatal(err)
		}
		wantAll(t, succeed(t, "", "inspect -m k.hdl"), "hdlang "+kind, "2.0 kB")
		for _, line := range []string{"explain -m k.hdl text", "inspect -m k.hdl train.tsv", "inspect -m k.hdl --like word"} {
			wantWrongCall(t, line, kind)
		}
	}
}

func TestEvalPage(t *testing.T) {
	inSandbox(t)
	save(t, "more.tsv", "<i>x</i>\t<script>alert(1)</script> das ist wirklich nicht gut\n")
	printed := succeed(t, "", "eval -m m.hdl --html r.html --threads 1 test.tsv more.tsv")
	page := load(t, "r.html")
	wantAll(t, page, "<!DOCTYPE html>", "<dd>49</dd>", "&lt;script&gt;alert(1)", "&lt;i&gt;x", "<circle", `texts">the</bdi>`)
	for _, unwanted := range []string{"<script", "<i>", "ZgotmplZ", "NaN", "src=", "http:", "https:"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page has %q", unwanted)
		}
	}
	succeed(t, "", "eval -m m.hdl --html r.html --threads 4 test.tsv more.tsv")
	if load(t, "r.html") != page || printed != succeed(t, "", "eval -m m.hdl test.tsv more.tsv") {
		t.Error("the page depends on the threads, or the scores on the page")
	}
	succeed(t, "", "eval --folds 2 --label en --html r.html train.tsv")
	wantAll(t, load(t, "r.html"), "2-fold", "<dd>192</dd>", "How often a text is <bdi>en")
	succeed(t, load(t, "test.tsv"), "eval -m m.hdl --html r.html")
	wantAll(t, load(t, "r.html"), "standard input", "<dd>48</dd>")

	save(t, "a.conll", "the\ten\n")
	wantWrongCall(t, "eval -m m.hdl --precision 0.9 a.conll", "for labelled texts")
	wantWrongCall(t, "eval -m m.hdl --html m.hdl test.tsv", "such as report.html")
	wantWrongCall(t, "eval -m m.hdl --html no/r.html test.tsv", "no folder")
}
