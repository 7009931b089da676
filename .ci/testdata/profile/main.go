// Command profile loads a model and classifies a text.
package main

import (
	"fmt"
	"os"

	"github.com/hdlang/hdlang/profile"
)

func main() {
	model, err := profile.Load(os.Args[1])
	if err != nil {
		panic(err)
	}
	fmt.Println(model.Classify(os.Args[2]).Label)
}
