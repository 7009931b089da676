package bench

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/translit"
	"github.com/hdlang/hdlang/translit/hi"
	"github.com/hdlang/hdlang/translit/kn"
)

var pairsFolder = flag.String("pairs", "", "a folder with dakshina-hi/dev.tsv and dakshina-kn/dev.tsv, of roman<TAB>native")

// BenchmarkTranslit converts a word at a time, and keeps no answer for the next.
func BenchmarkTranslit(b *testing.B) {
	if *pairsFolder == "" {
		b.Skip("name a folder of pairs with -pairs")
	}
	for _, c := range []struct {
		code string
		t    *translit.Transliterator
	}{{"hi", hi.Transliterator()}, {"kn", kn.Transliterator()}} {
		b.Run(c.code, func(b *testing.B) {
			data, err := os.ReadFile(filepath.Join(*pairsFolder, "dakshina-"+c.code, "dev.tsv"))
			if err != nil {
				b.Fatal(err)
			}
			var words []string
			for line := range strings.Lines(string(data)) {
				roman, _, _ := strings.Cut(line, "\t")
				words = append(words, roman)
			}
			c.t.Convert("a") // indexes the word list
			for b.Loop() {
				for _, word := range words {
					c.t.Convert(word)
				}
			}
			b.ReportMetric(float64(len(words)*b.N)/b.Elapsed().Seconds(), "words/s")
		})
	}
}

// BenchmarkTranslitFirstWord includes opening the model and indexing its word list.
func BenchmarkTranslitFirstWord(b *testing.B) {
	for b.Loop() {
		t, err := translit.Load("../translit/hi/model.hdl")
		if err != nil {
			b.Fatal(err)
		}
		t.Convert("kahin")
	}
}
