package main

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/profile"
)

func fastText(args ...string) lab.Command {
	return lab.Command{Args: append([]string{"fasttext"}, args...)}
}

// fastTextTraining writes model+".bin". It has character n-grams, as hdlang does:
// without them fastText is faster, and far less accurate on short or misspelt text.
func fastTextTraining(data lab.Data, model, epochs string) lab.Command {
	return fastText(append([]string{"supervised", "-input", fastTextFile(data), "-output", model, "-epoch", epochs},
		strings.Fields("-minn 2 -maxn 5 -dim 16 -lr 1 -bucket 500000 -thread 1 -verbose 0")...)...)
}

func trained() {
	ours, theirs := lab.Scratch("trained.hdl"), lab.Scratch("fasttext.bin")
	row(fmt.Sprintf("%d lines, %s", len(trainData()), megabytes(trainData())),
		side{"train", 0, lab.Hdlang(1, "train", "-o", ours, tsv(trainData())).CPU},
		side{"fasttext supervised, 25 epochs", 0, fastTextTraining(trainData(), strings.TrimSuffix(theirs, ".bin"), "25").CPU})

	data := usual(testData())
	lines := plain(data)
	predict := process("fasttext predict", data, fastText("predict", theirs, lines))
	row("test lines", classify("classify", data, lines, "-m", ours), predict)
	row("test lines", oneByOne("Classify", lab.Must(profile.Load(ours)), sample(testData())), predict)
	row("test lines", process("eval", data, lab.Hdlang(1, "eval", "-m", ours, tsv(data))),
		process("fasttext test", data, fastText("test", theirs, fastTextFile(data))))

	test := plain(testData())
	describe := func(model string, c lab.Command) string {
		answers, _ := c.Labels(len(testData()))
		accuracy := testData().Accuracy(answers, func(label, answer string) bool { return label == answer })
		return fmt.Sprintf("%.1f%% accurate in %s MB", accuracy, lab.Figure(float64(lab.Must(os.Stat(model)).Size())/1e6))
	}
	fmt.Printf("\nhdlang's model is %s, and fastText's %s.\n",
		describe(ours, lab.Hdlang(1, "classify", "-m", ours, test)), describe(theirs, fastText("predict", theirs, test)))
}

func denseTraining(model string) lab.Command {
	return lab.Hdlang(1, "train", "--dense", "--epochs", "0", "-o", model, tsv(denseData()))
}

// denseModel returns the path of a model of -dense.
var denseModel = sync.OnceValue(func() string {
	path := lab.Scratch("dense.hdl")
	denseTraining(path).Run(nil)
	return path
})

func counting() {
	data, output := usual(sentences()), lab.Scratch("counted")
	labelled := tsv(data)
	oneEpoch := func(data lab.Data) side {
		return process("fasttext supervised, 1 epoch", data, fastTextTraining(data, output, "1"))
	}
	row("sentences", process("count", data, lab.Hdlang(1, "count", "-o", output, labelled)), classify("classifying them", data, plain(data)))
	row("sentences", process("train --epochs 0", data, lab.Hdlang(1, "train", "--epochs", "0", "-o", output+".hdl", labelled)), oneEpoch(data))
	row("sentences", process("eval, built-in", data, lab.Hdlang(1, "eval", labelled)), cld2Command(data))

	row("dense data", process("train --dense --epochs 0", denseData(), denseTraining(output+".hdl")), oneEpoch(denseData()))
	dense := usual(denseData())
	row("dense data", classify("classify, dense", dense, plain(dense), "-m", denseModel()), cld2Command(dense))
}
