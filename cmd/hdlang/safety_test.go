package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyItsOwnKindIsReplaced(t *testing.T) {
	inSandbox(t)
	succeed(t, "", "count -o a.shard train.tsv")
	save(t, "reviews.train", load(t, "test.tsv"))
	save(t, "book.xlsx", "PK\x03\x04")
	save(t, "index.html", "<!DOCTYPE html>\n<p>mine")
	save(t, "kept.hdl", load(t, "m.hdl"))
	if err := os.Chmod("kept.hdl", 0o444); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"train -o reviews.train", "train -o book.xlsx", "train -o a.shard", "train -o kept.hdl", "train --translit -o reviews.train",
		"count -o m.hdl", "count -o reviews.train", "eval -m m.hdl --html index.html",
	} {
		path := line[strings.LastIndexByte(line, ' ')+1:]
		before := load(t, path)
		wantWrongCall(t, line+" train.tsv", "will not overwrite")
		if load(t, path) != before {
			t.Errorf("%s changed the file", line)
		}
	}
	save(t, "empty", "")
	for _, line := range []string{"train -o empty", "train -o m.hdl", "count -o a.shard"} {
		succeed(t, "", line+" train.tsv")
	}
}

func TestTrainSaysWhatItRead(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "mail/spam/a.jsonl", `{"body":"win a prize","lang":"en"}`)
	save(t, "mail/ham/a.jsonl", `{"body":"bis morgen","lang":"de"}`)
	_, _, message := call("", "train -o m.hdl --folder-labels mail")
	wantAll(t, message, "\nlabels: ham, spam\n", `the text is read from "body"`)
}

func TestTooManyFolds(t *testing.T) {
	inSandbox(t)
	wantWrongCall(t, "eval --folds 1000000 test.tsv", "the data has 48")
}

func TestAnswerFields(t *testing.T) {
	inSandbox(t)
	const text = `"text":"das ist wirklich nicht gut"`
	confidence := regexp.MustCompile(`[01]\.\d{4}`)
	for _, c := range []struct{ flags, in, want string }{
		{"--label-field meta.lang --confidence-field meta.p", `{"meta": {"n": 1.50}, ` + text + `}`, `{"meta": {"n": 1.50,"lang":"de","p":P}, ` + text + `}`},
		{"--label-field a.b.c", `{` + text + `}`, `{` + text + `,"a":{"b":{"c":"de"}},"confidence":P}`},
		{"--label-field meta.lang", `{"meta":{"lang":1},` + text + `}`, `{"meta":{"lang":1,"predicted_lang":"de"},` + text + `,"confidence":P}`},
		{"--confidence-field p --format csv", "text\ndas ist wirklich nicht gut\n", "text,label,p\ndas ist wirklich nicht gut,de,P"},
		{"", "[\n  {\n    " + text + "\n  }\n]\n", `{` + text + `,"label":"de","confidence":P}`},
	} {
		if got := confidence.ReplaceAllString(succeed(t, c.in, "classify -m m.hdl "+c.flags), "P"); got != c.want+"\n" {
			t.Errorf("%s:\n got %s\nwant %s", c.flags, got, c.want)
		}
	}
	if code, _, message := call(`{"meta":"mine",`+text+`}`, "classify -m m.hdl --label-field meta.lang"); code != exitBadData {
		t.Errorf("a field that is not an object gave exit %d, %s", code, message)
	}
	wantWrongCall(t, "classify --label-field a --confidence-field a.p", "a field each")
}
