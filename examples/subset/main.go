// Command subset tells English, French, German and Spanish apart, with a cut-down
// and corrected copy of a built-in model inside the binary.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"

	"github.com/hdlang/hdlang/profile"
)

// Leave out -m to start from the large model, which is better on a word or two.
//
//go:generate go run github.com/hdlang/hdlang/cmd/hdlang adapt -o model.hdl -m ../../langid/small/model.hdl --only de,en,es,fr corrections.tsv
//go:embed model.hdl
var file []byte

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: subset TEXT LOCALE")
	}
	model, err := profile.FromEmbedded(file)
	if err != nil {
		log.Fatal(err)
	}
	result := model.ClassifyWithHint(os.Args[1], os.Args[2])
	fmt.Printf("%s\t%s\t%.2f\n", result.Label, model.Name(result.Label), result.Confidence)
}
