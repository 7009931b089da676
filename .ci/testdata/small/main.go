// Command small detects the language of a text with the small built-in model.
package main

import (
	"fmt"
	"os"

	"github.com/hdlang/hdlang/langid/small"
)

func main() { fmt.Println(small.Detect(os.Args[1]).Label) }
