// Command embed routes a support ticket with a model of its own, which is inside the binary.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hdlang/hdlang/profile"
)

//go:generate go run github.com/hdlang/hdlang/cmd/hdlang train -o model.hdl --size 40kB tickets.tsv
//go:embed model.hdl
var file []byte

func main() {
	model, err := profile.FromBytes(file) // uses the profiles in place
	if err != nil {
		log.Fatal(err)
	}
	result := model.Classify(strings.Join(os.Args[1:], " "))
	fmt.Printf("%s\t%.2f\n", result.Label, result.Confidence)
}
