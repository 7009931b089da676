// Package filter makes a command of a Go peer, so that each peer's start-up and
// memory are those of a process that holds nothing else.
package filter

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
)

// Main prints the code that detect gives to each line of standard input or, with
// -list, the codes that it can give.
func Main(codes []string, detect func(text string) string) {
	list := flag.Bool("list", false, "print the detector's languages")
	flag.Parse()
	if *list {
		fmt.Println(strings.Join(codes, "\n"))
		return
	}
	in, out := bufio.NewScanner(os.Stdin), bufio.NewWriter(os.Stdout)
	in.Buffer(nil, 64<<20)
	for in.Scan() {
		fmt.Fprintln(out, detect(in.Text()))
	}
	if err := errors.Join(in.Err(), out.Flush()); err != nil {
		log.Fatal(err)
	}
}
