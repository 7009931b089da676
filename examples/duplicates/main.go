// Command duplicates finds the lines of standard input that nearly repeat an earlier one.
// For each it prints the earlier line's number, its own, their similarity and its text.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/hdlang/hdlang/hdc"
)

const (
	dim       = 4096 // a fingerprint is 512 bytes, whatever the length of its text
	threshold = 0.5  // unrelated comments are near 0, and equal ones at 1
)

func report(out io.Writer, in io.Reader) error {
	encoder := hdc.NewEncoder(dim, 1, 4) // bundles 4-grams
	fingerprint, seen := hdc.New(dim), hdc.NewMemory(dim)
	var lineOf []int // for each fingerprint in seen

	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 64<<20)
	for line := 1; lines.Scan(); line++ {
		words := strings.Fields(strings.ToLower(lines.Text()))
		if encoder.Encode(fingerprint, []rune(" "+strings.Join(words, " ")+" ")) == 0 {
			continue // too short for an n-gram
		}
		if nearest := seen.Nearest(fingerprint); nearest.Index >= 0 {
			if similarity := hdc.Similarity(fingerprint, seen.At(nearest.Index)); similarity >= threshold {
				fmt.Fprintf(out, "%d\t%d\t%.2f\t%s\n", lineOf[nearest.Index], line, similarity, lines.Text())
			}
		}
		seen.Add(fingerprint)
		lineOf = append(lineOf, line)
	}
	return lines.Err()
}

func main() {
	if err := report(os.Stdout, os.Stdin); err != nil {
		log.Fatal(err)
	}
}
