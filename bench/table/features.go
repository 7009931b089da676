package main

import (
	"slices"
	"strings"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
)

// whichlangLanguages are those of the fastest detector that we know.
const whichlangLanguages = "ar,de,en,es,fr,hi,it,ja,ko,nl,pt,ru,sv,tr,vi,zh"

func features() {
	subset()
	adapted()
	hints()
	shares()
	severalLabels()
}

// subset times a model of 16 languages on the texts that are in them.
func subset() {
	path, kept := lab.Scratch("subset.hdl"), strings.Split(whichlangLanguages, ",")
	lab.Hdlang(1, "adapt", "-o", path, "--only", whichlangLanguages).Run(nil)
	model := lab.Must(profile.Load(path))
	for _, in := range []input{{"single words", singleWords()}, {"word pairs", pairs()}, {"sentences", sentences()}} {
		own := slices.DeleteFunc(slices.Clone(in.data), func(e lab.Example) bool {
			return !slices.Contains(kept, strings.Split(e.Label, "-")[0])
		})
		if len(own) == 0 {
			continue
		}
		many, few := forCommand(own), sample(own)
		row(in.name, classify("classify, 16 languages", many, plain(many), "-m", path), cld2Command(many))
		row(in.name, oneByOne("Classify, 16 languages", model, few), cld2Library(few))
	}
}

// adapted times learning from some of the comments, and then classifying with the result.
func adapted() {
	path, examples := lab.Scratch("adapted.hdl"), comments()[:min(len(comments()), 2000)]
	adapt := lab.Hdlang(1, "adapt", "-o", path, tsv(examples))
	subsetting := lab.Hdlang(1, "adapt", "-o", lab.Scratch("two.hdl"), "--only", "de,en")
	row(megabytes(examples)+" of comments", side{"adapt", 0, adapt.CPU}, side{"adapt --only de,en", 0, subsetting.CPU})
	data := sample(comments())
	row("comments", oneByOne("Classify, adapted", lab.Must(profile.Load(path)), data), oneByOne("the built-in model", langid.Model(), data))
}

func hints() {
	for _, in := range []input{{"single words", singleWords()}, {"sentences", sentences()}} {
		data, model := sample(in.data), langid.Model()
		hinted := each("ClassifyWithHint", data, func(text string) { model.ClassifyWithHint(text, "de-CH, en;q=0.5") })
		row(in.name, hinted, oneByOne("Classify", model, data))
	}
}

func shares() {
	for _, in := range []input{{"sentences", sentences()}, {"a document", document()}} {
		few, model, room := sample(in.data), langid.Model(), make([]profile.Share, 0, 8)
		row(in.name, each("Shares", few, func(text string) { model.Shares(room, text) }), oneByOne("Classify", model, few))
		many := usual(in.data)
		lines := plain(many)
		row(in.name, classify("classify --shares", many, lines, "--shares"), classify("classify", many, lines))
	}
}

// severalLabels times a model of sets beside one of single labels. Both learn
// -train, and for the first each question gets a second label.
func severalLabels() {
	withSets := trainData().Format(func(e lab.Example) string {
		if strings.Contains(e.Text, "?") {
			e.Label += "|question"
		}
		return lab.TSV(e)
	})
	several, single := lab.Scratch("several.hdl"), lab.Scratch("single.hdl")
	row("training data",
		process("train, several labels", trainData(), lab.Hdlang(1, "train", "-o", several, "--label-separator", "|", lab.Save(".tsv", withSets))),
		process("one label", trainData(), lab.Hdlang(1, "train", "-o", single, tsv(trainData()))))

	few, model, room := sample(testData()), lab.Must(profile.Load(several)), make([]profile.Result, 0, 8)
	row("test lines", each("ClassifySet", few, func(text string) { model.ClassifySet(room, text) }),
		oneByOne("Classify, one label", lab.Must(profile.Load(single)), few))
	many := usual(testData())
	lines := plain(many)
	row("test lines", classify("classify, several labels", many, lines, "-m", several), classify("one label", many, lines, "-m", single))
}
