package lab

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// FastTextPrefix marks a label in fastText's input and output.
const FastTextPrefix = "__label__"

// An Example is a text with its label.
type Example struct{ Label, Text string }

// Data is a list of examples.
type Data []Example

// Read returns the label<TAB>text lines of a file in a fixed random order: runs of one
// language would flatter every detector's caches, and any first part is a fair sample.
func Read(path string) Data {
	var data Data
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(string(Must(os.ReadFile(path))), "\ufeff")) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		label, text, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if !ok {
			Check(fmt.Errorf("%s:%d: no tab: lines must be label<TAB>text", path, number))
		}
		data = append(data, Example{strings.TrimSpace(label), text})
	}
	if len(data) == 0 {
		Check(fmt.Errorf("%s has no lines", path))
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(data), func(i, j int) { data[i], data[j] = data[j], data[i] })
	return data
}

// Bytes returns the size of the texts, with a line end each.
func (d Data) Bytes() (n int) {
	for _, e := range d {
		n += len(e.Text) + 1
	}
	return n
}

// Head returns the first examples, up to the one with which they reach size bytes.
func (d Data) Head(size int) Data {
	for i, e := range d {
		if size -= len(e.Text) + 1; size <= 0 {
			return d[:i+1]
		}
	}
	return d
}

// Texts returns the texts, end to end in memory as a program that had just read them would have them.
func (d Data) Texts() []string {
	return strings.Split(d.Format(Plain), "\n")[:len(d)]
}

// Format returns a line for each example.
func (d Data) Format(line func(Example) string) string {
	var text strings.Builder
	for _, e := range d {
		text.WriteString(line(e))
		text.WriteByte('\n')
	}
	return text.String()
}

// Plain formats an example as its text alone.
func Plain(e Example) string { return e.Text }

// TSV formats an example as label<TAB>text.
func TSV(e Example) string { return e.Label + "\t" + e.Text }

// FastText formats an example as fastText's training data.
func FastText(e Example) string { return FastTextPrefix + e.Label + " " + e.Text }

// Accuracy returns the percentage of answers that are their example's label.
func (d Data) Accuracy(answers []string, same func(label, answer string) bool) float64 {
	right := 0
	for i, e := range d {
		if same(e.Label, answers[i]) {
			right++
		}
	}
	return 100 * float64(right) / float64(len(d))
}
