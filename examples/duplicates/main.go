// Command duplicates finds the lines of standard input that nearly repeat an earlier one.
// For each it prints the earlier line's number, its own, their similarity and its text.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/hdlang/hdlang/hdc"
)

const (
	dim    = 2048    // a fingerprint is 256 bytes, whatever the length of its text
	radius = dim / 4 // a similarity of 0.5: unrelated comments are near 0, and equal ones at 1
)

// A comment is a line, with the nearest earlier one so far.
type comment struct {
	text     string
	earlier  int // a line number, or 0
	distance int
}

// read returns the comments, the fingerprint of each distinct one, and its line number.
func read(in io.Reader) (comments []comment, fingerprints *hdc.Memory, lineOf []int, err error) {
	encoder, fingerprint := hdc.NewEncoder(dim, 1, 4), hdc.New(dim) // bundles 4-grams
	fingerprints = hdc.NewMemory(dim)
	firstLine := map[string]int{} // n exact repeats would make n² pairs
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 64<<20)
	for line := 1; lines.Scan(); line++ {
		text := lines.Text()
		words := " " + strings.Join(strings.Fields(strings.ToLower(text)), " ") + " "
		comments = append(comments, comment{text: text, earlier: firstLine[words]})
		if firstLine[words] == 0 && encoder.EncodeDistinct(fingerprint, []rune(words)) > 0 {
			firstLine[words] = line
			fingerprints.Add(fingerprint)
			lineOf = append(lineOf, line)
		}
	}
	return comments, fingerprints, lineOf, lines.Err()
}

func report(out io.Writer, in io.Reader, recall float64) error {
	comments, fingerprints, lineOf, err := read(in)
	if err != nil {
		return err
	}
	for pair := range fingerprints.NearPairs(radius, recall) {
		earlier, c := lineOf[pair.First], &comments[lineOf[pair.Second]-1]
		if c.earlier == 0 || pair.Distance < c.distance || pair.Distance == c.distance && earlier < c.earlier {
			c.earlier, c.distance = earlier, pair.Distance
		}
	}
	buffered := bufio.NewWriter(out)
	for i, c := range comments {
		if c.earlier > 0 {
			fmt.Fprintf(buffered, "%d\t%d\t%.2f\t%s\n", c.earlier, i+1, 1-2*float64(c.distance)/dim, c.text)
		}
	}
	return buffered.Flush()
}

func main() {
	recall := flag.Float64("recall", 0.95, "the least chance of finding a pair; 1 compares all pairs")
	flag.Parse()
	if !(*recall > 0 && *recall <= 1) {
		log.Fatal("-recall must be above 0 and at most 1")
	}
	if err := report(os.Stdout, os.Stdin, *recall); err != nil {
		log.Fatal(err)
	}
}
