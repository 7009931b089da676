package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func labelsOf(output string) string {
	var labels []string
	for line := range strings.Lines(output) {
		label, _, _ := strings.Cut(line, "\t")
		labels = append(labels, label)
	}
	return strings.Join(labels, " ")
}

func TestAdapt(t *testing.T) {
	inSandbox(t)
	succeed(t, "", "adapt -o few.hdl --only EN,de-AT,fra")
	if got := labelsOf(succeed(t, "good morning\nguten Morgen\nbonjour\nпривет\n", "classify -m few.hdl")); got != "en de fr und" {
		t.Errorf("the subset gives %s", got)
	}

	var examples strings.Builder
	for line := range strings.Lines(load(t, "train.tsv")) {
		if strings.HasPrefix(line, "es\t") {
			examples.WriteString(line)
		}
	}
	save(t, "examples.tsv", examples.String()+"de\tmerci vilmal\n")
	code, _, report := call("", "adapt -o few.hdl -m few.hdl --only fr examples.tsv")
	for _, want := range []string{"added es from 32 texts: accuracy is about", "most confused with", "1 correction", "labels: de, es, fr"} {
		if code != 0 || !strings.Contains(report, want) {
			t.Errorf("exit %d, and no %q in %s", code, want, report)
		}
	}
	const texts = "merci vilmal\nmerci\nmuchas gracias por la ayuda\n"
	if got := labelsOf(succeed(t, texts, "classify -m few.hdl")); got != "de fr es" {
		t.Errorf("the adapted model gives %s", got)
	}
	for _, line := range []string{"tag -m few.hdl", "explain -m few.hdl", "inspect -m few.hdl", "eval -m few.hdl test.tsv"} {
		succeed(t, texts, line)
	}

	save(t, "named.tsv", "German\tmoin moin\n")
	for line, want := range map[string]string{
		"adapt -o out.hdl -m m.hdl --only en": "train it again",
		"adapt -o out.hdl --only english":     `did you mean "en"`,
		"adapt -o train.tsv --only en":        "will not overwrite",
		"adapt -o out.hdl named.tsv":          `has "German" already, as "de"`,
		"adapt -o out.hdl":                    "no labelled text",
	} {
		if code, _, message := call("", line); code == 0 || !strings.Contains(message, want) {
			t.Errorf("%s: exit %d, %q", line, code, message)
		}
	}
}

func TestAdaptSaysWhatItCouldNotLearn(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "", "adapt -o few.hdl --only de,nl")
	for examples, want := range map[string]string{
		"de\tmoin\nnl\tmoin\n": `do not get their label: 1, such as "moin"`,
		"deu\t12345\n":         `do not get their label: 1, such as "12345"`,
	} {
		code, _, report := call(examples, "adapt -o out.hdl -m few.hdl")
		if code != 0 || !strings.Contains(report, want) || strings.Contains(report, "added") {
			t.Errorf("%q: exit %d, %s", examples, code, report)
		}
	}
}

func TestOtherNamesForLabelsAreScoredAsTheModels(t *testing.T) {
	t.Chdir(t.TempDir())
	const texts = "%s\twhere is the station\n%s\tWo ist der Bahnhof\n%s\tich habe heute keine Zeit\n"
	save(t, "own.tsv", fmt.Sprintf(texts, "en", "de", "en"))
	save(t, "other.tsv", fmt.Sprintf(texts, "en-US", "deu_Latn", "eng"))
	for own, other := range map[string]string{
		"eval own.tsv":            "eval other.tsv",
		"eval --label de own.tsv": "eval --label DEU other.tsv",
		"classify --label en":     "classify --label EN",
	} {
		if got, want := succeed(t, "hello\n", other), succeed(t, "hello\n", own); got != want {
			t.Errorf("%s gives\n%s\nand not\n%s", other, got, want)
		}
	}
}

func TestLanguagesFile(t *testing.T) {
	inSandbox(t)
	const train = "train -o m.hdl --languages languages.tsv train.tsv"
	save(t, "languages.tsv", "en\tEnglish\tanglais inglés\t2\nes\tSpanish\n")
	succeed(t, "", train)
	want := load(t, "m.hdl")
	if got := succeed(t, "", "explain -m m.hdl --only inglés,es hello there"); !strings.Contains(got, "(English)") {
		t.Errorf("explain gives %s", got)
	}
	for _, content := range []string{
		"Prior\tnotes\tLabel\tname\taliases\n2\tours\ten\tEnglish\tanglais, ingle\u0301s\n\t\t\n\t\tes\tSpanish\n",
		`"label","name","aliases","prior"` + "\r\n" + `"en","English","anglais inglés","2"` + "\r\nes,Spanish,,",
	} {
		save(t, "languages.tsv", content)
		succeed(t, "", train)
		if load(t, "m.hdl") != want {
			t.Errorf("%q gives another model", content)
		}
	}
	for content, want := range map[string]string{
		"en\tEnglish\nEN\tAgain\n": `languages.tsv:2: the label "en" has a line already`,
		"en\tEnglish\t\t0,5\n":     `and not "0,5"`,
		"label\tname\n":            "describes no language",
		"enn\tEnglish\n":           "labels that the data lacks: enn",
	} {
		save(t, "languages.tsv", content)
		if _, _, message := call("", train); !strings.Contains(message, want) {
			t.Errorf("%q gives %s", content, message)
		}
	}
	save(t, "languages.tsv", "en\tEnglish\n")
	save(t, "lists/en.tsv", "the\t5\n")
	save(t, "lists/es.csv", "el,5\n")
	if _, _, message := call("", "train -o m.hdl --words lists train.tsv"); !strings.Contains(message, "es.csv is not read") {
		t.Errorf("a list that is passed over gives %s", message)
	}
	for _, flags := range []string{"--languages languages.tsv", "--lenient --words lists"} {
		if code, _, message := call("", "train -o m.hdl --method margin train.tsv "+flags); code != exitWrongCall {
			t.Errorf("%s: exit %d, %s", flags, code, message)
		}
	}
}

func TestShares(t *testing.T) {
	const text = "Thank you all for coming, and see you again next year in the same place. Vielen Dank für euren Besuch!"
	for _, c := range []struct{ format, input, want string }{
		{"lines", text + "\n\n", `^en\t0\.\d{4}\tde\t0\.\d{4}\nund\t0\.0000\n$`},
		{"jsonl", `{"text":"` + text + `"}` + "\n" + `{"text":""}`, `"label":"en","shares":\{"en":0\.\d{4},"de":0\.\d{4}\}\}\n.*"label":"und","shares":\{\}\}`},
		{"csv", "id,text\n1,\"" + text + "\"\n", `^id,text,label,shares\n.*,en,en=0\.\d{4} de=0\.\d{4}\n$`},
	} {
		if got := succeed(t, c.input, "classify --shares --format "+c.format); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s: got %q", c.format, got)
		}
	}
}

func TestFlatPriors(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "lists/es/news.tsv", "casa\t40\nperro\t60\n")
	save(t, "lists/es/chat.tsv", "casa\t4\njaja\t6\n")
	save(t, "lists/pt.tsv", "casa\t60\ncachorro\t40\n")
	save(t, "languages.tsv", "label\tname\taliases\tprior\nes\tSpanish\tiberian\t8\npt\tPortuguese\tiberian\n")
	succeed(t, "", "train -o m.hdl --words lists --languages languages.tsv")
	for flags, want := range map[string]string{"": "es", "--prior flat": "pt", "--prior flat,es=8": "es", "--only iberian": "es"} {
		if got := labelsOf(succeed(t, "casa casa\n", "classify -m m.hdl "+flags)); got != want {
			t.Errorf("%q gives %s, want %s", flags, got, want)
		}
	}
	if got := succeed(t, "", "explain -m m.hdl jaja perros"); !regexp.MustCompile(`(?s)es \(Spanish\).*remembered +jaja.*spelled +perros`).MatchString(got) {
		t.Errorf("explain gives %s", got)
	}
}
