package main

import (
	"flag"
	"strconv"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/langid"
)

var (
	pythonPath = flag.String("python", "", "the `file` of a Python that has hdlang, pyarrow and fasttext")
	ftzPath    = flag.String("ftz", "", "fastText's language model, the `file` lid.176.ftz")
)

// inPython is one of timer.py's ways, timed inside its own process.
func inPython(name, way string, data lab.Data) side {
	c := lab.Command{Args: []string{*pythonPath, lab.Built("timer.py"), way}, Stdin: plain(data)}
	return side{name, data.Bytes(), func() float64 { return lab.Must(strconv.ParseFloat(c.Lines()[0], 64)) }}
}

func python() {
	data := sample(sentences())
	inGo := inBatch("ClassifyAll, in Go", langid.Model(), data)
	arrow := inPython("detect_all, Arrow", "arrow", data)
	fastText := inPython("fastText's predict, on a list", *ftzPath, data)
	row("sentences", arrow, inGo)
	row("sentences", arrow, fastText)
	row("sentences", inPython("detect_all, list", "list", data), fastText)
	row("sentences", inPython("detect, one by one", "detect", data), fastText)
}
