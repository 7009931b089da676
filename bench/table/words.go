package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/pemistahl/lingua-go"

	"github.com/hdlang/hdlang/bench/internal/lab"
	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

// mixedSentences returns the sentences of -conll as running text.
func mixedSentences() (data lab.Data) {
	var tokens []string
	for line := range strings.Lines(string(lab.Must(os.ReadFile(*conllPath))) + "\n\n") {
		if token, _, ok := strings.Cut(line, "\t"); ok {
			tokens = append(tokens, token)
		} else if len(tokens) > 0 {
			data, tokens = append(data, lab.Example{Text: strings.Join(tokens, " ")}), nil
		}
	}
	if len(data) == 0 {
		lab.Check(fmt.Errorf("%s has no token<TAB>tag lines", *conllPath))
	}
	return data
}

func tagging(name string, model *profile.Model, data lab.Data) side {
	tagger, result := lab.Must(tag.New(model)), new(tag.Result)
	return each(name, data, func(text string) { tagger.TagInto(result, text) })
}

// linguaSpans is the one peer that finds the languages within a sentence.
func linguaSpans(codes []string, data lab.Data) side {
	var known []lingua.IsoCode639_1
	for _, code := range codes {
		known = append(known, lingua.GetIsoCode639_1FromValue(code))
		if len(codes) < 2 || known[len(known)-1] == lingua.UnknownIsoCode639_1 {
			lab.Check(fmt.Errorf("-conll-languages %s: name two or more that lingua-go has", *conllOnly))
		}
	}
	detector := lingua.NewLanguageDetectorBuilder().FromIsoCodes639_1(known...).WithPreloadedLanguageModels().Build()
	return each("lingua-go, "+*conllOnly, data, func(text string) { detector.DetectMultipleLanguagesOf(text) })
}

func words() {
	const input = "mixed sentences"
	mixed, codes, model := mixedSentences(), strings.Split(*conllOnly, ","), lab.Scratch("tagger.hdl")
	lab.Hdlang(1, "train", "--format", "conll", "-o", model, *conllPath).Run(nil)
	peer := linguaSpans(codes, mixed.Head(*corpus/500)) // all of them would take it minutes
	row(input, tagging("TagInto, "+*conllOnly, lab.Must(langid.Model().Only(codes...)), mixed), peer)
	row(input, tagging("TagInto, all languages", langid.Model(), mixed), peer)
	row(input, tagging("TagInto, trained", lab.Must(profile.Load(model)), mixed), peer)
	many := sample(usual(mixed))
	row(input, process("tag --only "+*conllOnly, many, lab.Hdlang(1, "tag", "--only", *conllOnly, plain(many))), peer)

	few := sentences().Head(*corpus / 100)
	row("sentences", each("Explain, top 3", few, func(text string) { langid.Model().Explain(text, 3) }),
		oneByOne("Classify", langid.Model(), few))
}
