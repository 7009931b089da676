package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/internal/simd"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/langid/small"
	"github.com/hdlang/hdlang/profile"
)

func oneByOne(name string, model *profile.Model, data lab.Data) side {
	return each(name, data, func(text string) { model.Classify(text) })
}

func inBatch(name string, model *profile.Model, data lab.Data) side {
	texts, results := data.Texts(), make([]profile.Result, 0, len(data))
	return side{name, data.Bytes(), warm(func() { model.ClassifyAll(results, texts) })}
}

// classify is the command on one core, with its input in the file at path.
func classify(name string, data lab.Data, path string, flags ...string) side {
	return process(name, data, lab.Hdlang(1, "classify", append(flags, path)...))
}

func library() {
	for _, in := range slices.Concat(byLength(), byScript()) {
		data := sample(in.data)
		row(in.name, oneByOne("Classify", langid.Model(), data), cld2Library(data))
	}
	for _, in := range []input{{"single words", singleWords()}, {"sentences", sentences()}} {
		data := sample(in.data)
		cld2, top := cld2Library(data), make([]profile.Result, 0, 3)
		row(in.name, inBatch("ClassifyAll", langid.Model(), data), cld2)
		row(in.name, oneByOne("Classify, small", small.Model(), data), cld2)
		row(in.name, each("Rank, top 3", data, func(text string) { langid.Model().Rank(top, text, 3) }), cld2)
	}
}

func command() {
	for _, in := range slices.Concat(byLength(), byScript()) {
		data := forCommand(in.data)
		row(in.name, classify("classify", data, plain(data)), cld2Command(data))
	}
	data := usual(sentences())
	lines, cld2 := plain(data), cld2Command(data)
	row("sentences", classify("classify, small", data, lines, "-m", lab.Built("small.hdl")), cld2)
	row("sentences", classify("classify --top 3", data, lines, "--top", "3"), cld2)

	onLines := classify("hdlang on plain lines", data, lines)
	row("sentences, CSV", classify("classify", data, csvFile(data)), onLines)
	row("sentences, JSON Lines", classify("classify", data, jsonLines(data)), onLines)
	packed := gzipped(data)
	row("sentences, gzip", classify("classify", data, packed), process("gzip -dc alone", data, lab.Command{Args: []string{"gzip", "-dc", packed}}))
}

// on returns c, a call of hdlang, on a kernel.
func on(k simd.Kernel, c lab.Command) lab.Command {
	c.Env = append(c.Env, "HDLANG_KERNEL="+k.String())
	return c
}

// using returns s, a side in this process, on a kernel.
func (s side) using(k simd.Kernel) side {
	return side{s.name + ", " + k.String(), s.bytes, func() float64 {
		defer simd.Use(k)()
		return s.time()
	}}
}

func kernels() {
	data, few, dense := usual(sentences()), sample(sentences()), sample(denseData())
	lines, model := plain(data), lab.Must(profile.Load(denseModel()))
	cld2, cld2Few, cld2Dense := cld2Command(data), cld2Library(few), cld2Library(dense)
	for _, k := range simd.Available() {
		row("sentences", process("classify, "+k.String(), data, on(k, lab.Hdlang(1, "classify", lines))), cld2)
		row("sentences", oneByOne("Classify", langid.Model(), few).using(k), cld2Few)
		row("dense data", oneByOne("Classify, dense", model, dense).using(k), cld2Dense)
	}
}

func loading() {
	builtIn := lab.Scratch("built-in.hdl")
	lab.Check(langid.Model().Save(builtIn))
	one := plain(lab.Data{{Text: "Where is the nearest station, please?"}})
	cld2 := side{"CLD2", 0, lab.Command{Args: []string{lab.Built("cld2")}, Stdin: one}.Wall}
	row("one line", side{"classify, start to exit", 0, lab.Hdlang(1, "classify", one).Wall}, cld2)
	row("one line", side{"classify -m, start to exit", 0, lab.Hdlang(1, "classify", "-m", builtIn, one).Wall}, cld2)

	for _, path := range []string{builtIn, lab.Built("small.hdl")} {
		file := lab.Must(os.ReadFile(path))
		name, spare := fmt.Sprintf("%.1f MB model", float64(len(file))/1e6), make([]byte, len(file))
		row(name, side{"Load", 0, warm(func() { lab.Must(profile.Load(path)) })},
			side{"os.ReadFile", 0, warm(func() { lab.Must(os.ReadFile(path)) })})
		row(name, side{"FromBytes", 0, warm(func() { lab.Must(profile.FromBytes(file)) })},
			side{"copying it", 0, warm(func() { copy(spare, file) })})
	}
}
