package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/hdlang/hdlang/bench/internal/lab"
)

// An input is a kind of text.
type input struct {
	name string
	data lab.Data
}

func lazily(path *string) func() lab.Data {
	return sync.OnceValue(func() lab.Data { return lab.Read(*path) })
}

var (
	sentences, pairs, singleWords = lazily(sentencesPath), lazily(pairsPath), lazily(wordsPath)
	comments, denseData           = lazily(commentsPath), lazily(densePath)
	trainData, testData           = lazily(trainPath), lazily(testPath)
)

// usual returns a usual corpus, for a process: enough that its start-up hardly counts.
func usual(data lab.Data) lab.Data {
	return slices.Repeat(data, *corpus/data.Bytes()+1).Head(*corpus)
}

// forCommand is usual with a limit on the lines, since CLD2 would take seconds over so many words.
func forCommand(data lab.Data) lab.Data {
	data = usual(data)
	return data[:min(len(data), *corpus/30)]
}

// sample returns texts for a pass through the library: none twice, and too many for
// the caches to hold just the rows that they need.
func sample(data lab.Data) lab.Data { return data.Head(*corpus / 5) }

// document returns the start of -document as one text of a tenth of the usual corpus.
func document() lab.Data {
	text := strings.Join(strings.Fields(string(lab.Must(os.ReadFile(*documentPath)))), " ") + " "
	size := *corpus / 10
	return lab.Data{{Text: strings.ToValidUTF8(strings.Repeat(text, size/len(text)+1)[:size], "")}}
}

// byLength returns texts from a word to a document.
func byLength() []input {
	return []input{
		{"single words", singleWords()},
		{"word pairs", pairs()},
		{"comments", comments()},
		{"sentences", sentences()},
		{lab.Figure(float64(*corpus)/1e7) + " MB document", document()},
	}
}

// byScript returns the sentences in each of four scripts, if there are any.
func byScript() (inputs []input) {
	for _, script := range []string{"Latin", "Cyrillic", "Devanagari", "Han"} {
		var data lab.Data
		for _, e := range sentences() {
			if mostlyIn(unicode.Scripts[script], e.Text) {
				data = append(data, e)
			}
		}
		if len(data) > 0 {
			inputs = append(inputs, input{script + " sentences", data})
		}
	}
	return inputs
}

func mostlyIn(script *unicode.RangeTable, text string) bool {
	letters, inScript := 0, 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
			if unicode.Is(script, r) {
				inScript++
			}
		}
	}
	return 10*inScript > 9*letters
}

// These save data in a format, and return the file's path.

func plain(data lab.Data) string { return lab.Save(".txt", data.Format(lab.Plain)) }

func tsv(data lab.Data) string { return lab.Save(".tsv", data.Format(lab.TSV)) }

func fastTextFile(data lab.Data) string { return lab.Save(".txt", data.Format(lab.FastText)) }

func csvFile(data lab.Data) string {
	records := [][]string{{"source", "text"}}
	for _, e := range data {
		records = append(records, []string{e.Label, e.Text})
	}
	var text strings.Builder
	lab.Check(csv.NewWriter(&text).WriteAll(records))
	return lab.Save(".csv", text.String())
}

func jsonLines(data lab.Data) string {
	return lab.Save(".jsonl", data.Format(func(e lab.Example) string {
		return string(lab.Must(json.Marshal(map[string]string{"source": e.Label, "text": e.Text})))
	}))
}

func gzipped(data lab.Data) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	lab.Must(w.Write([]byte(data.Format(lab.Plain))))
	lab.Check(w.Close())
	return lab.Save(".txt.gz", packed.String())
}
