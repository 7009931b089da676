// Command plain is the size of a program that imports nothing of hdlang's.
package main

import (
	"fmt"
	"os"
)

func main() { fmt.Println(os.Args[1]) }
