package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/internal/simd"
	"github.com/hdlang/hdlang/langid"
)

// twoCores prints a verb's speed by the clock on two cores, beside that on one.
func twoCores(k simd.Kernel, input string, data lab.Data, verb string, args ...string) {
	onCores := func(name string, cores int) side {
		return side{name, data.Bytes(), on(k, lab.Hdlang(cores, verb, args...)).Wall}
	}
	row(input, onCores(verb+", "+k.String()+", two cores", 2), onCores("one core", 1))
}

// tenTimes prints a verb's speed on an input ten times the size of another, and returns a note on its memory.
func tenTimes(input string, data, large lab.Data, save func(lab.Data) string, verb string, args ...string) string {
	onLarge, largePeak := lab.Hdlang(1, verb, append(args, save(large))...).WithPeak()
	onUsual, usualPeak := lab.Hdlang(1, verb, append(args, save(data))...).WithPeak()
	row(input, process(verb, large, onLarge), process("a tenth of it", data, onUsual))
	return fmt.Sprintf("- %s on %s peaks at %s MB, and on a tenth of it at %s MB.", verb, input, lab.Figure(largePeak()), lab.Figure(usualPeak()))
}

func scaling() {
	data, best := usual(sentences()), lab.Must(simd.Active())
	several := slices.Repeat(data, 3) // start-up cannot be shared between cores
	lines := plain(several)
	for _, k := range simd.Available() {
		twoCores(k, "sentences", several, "classify", lines)
	}
	twoCores(best, "sentences, JSON Lines", several, "classify", jsonLines(several))
	twoCores(best, "sentences", data, "count", "-o", lab.Scratch("shard"), tsv(data))
	twoCores(best, "training data", trainData(), "train", "-o", lab.Scratch("model.hdl"), tsv(trainData()))

	texts := data.Texts()
	goroutines := func(name string, n int) side {
		return side{name, data.Bytes(), warm(func() {
			var group sync.WaitGroup
			for part := range slices.Chunk(texts, len(texts)/n+1) {
				group.Go(func() {
					for _, text := range part {
						langid.Detect(text)
					}
				})
			}
			group.Wait()
		})}
	}
	row("sentences", goroutines("Classify, two goroutines", 2), goroutines("one", 1))

	large, text := slices.Repeat(data, 10), document()
	long := lab.Data{{Text: strings.Repeat(text[0].Text, 10)}}
	notes := []string{
		tenTimes(megabytes(large)+" of sentences", data, large, plain, "classify"),
		tenTimes("a document of "+megabytes(long), text, long, plain, "classify"),
		tenTimes(megabytes(large)+" of sentences", data, large, tsv, "count", "-o", lab.Scratch("shard")),
	}
	fmt.Println()
	for _, note := range notes {
		fmt.Println(note)
	}
}

func megabytes(data lab.Data) string { return lab.Figure(float64(data.Bytes())/1e6) + " MB" }
