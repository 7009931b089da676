// Command native-language guesses the native language of each writer in TEST.tsv,
// from their English. README.md describes it.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
)

// folds is how many parts the training texts are split into, to weigh the kinds.
const folds = 4

// read returns the documents in a file of label<TAB>text lines.
func read(path string, e *english) ([]document, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var documents []document
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		label, text, ok := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if !ok {
			return nil, fmt.Errorf("%s:%d: want a label, a tab and a text", path, len(documents)+1)
		}
		documents = append(documents, document{label, e.features(text)})
	}
	return documents, nil
}

// crossValidate returns opinions on the documents from ensembles that had not seen
// them, and their true labels. A label's first document is never held out, so that
// every ensemble knows every label.
func crossValidate(documents []document) (opinions []opinion, truths []int, err error) {
	for fold := range folds {
		var kept, held []document
		seen := map[string]int{}
		for _, d := range documents {
			if n := seen[d.label]; n > 0 && n%folds == fold {
				held = append(held, d)
			} else {
				kept = append(kept, d)
			}
			seen[d.label]++
		}
		e, err := train(kept)
		if err != nil {
			return nil, nil, err
		}
		for _, d := range held {
			opinions, truths = append(opinions, e.opinion(d)), append(truths, slices.Index(e[0].Labels(), d.label))
		}
	}
	return opinions, truths, nil
}

// weigh returns the kinds' weights, and reports what each adds to those before it.
func weigh(report io.Writer, opinions []opinion, truths []int) []float64 {
	if len(opinions) == 0 {
		return slices.Repeat([]float64{1}, len(kinds))
	}
	accuracy := func(weights []float64) (percent float64) {
		for i, o := range opinions {
			if o.best(weights) == truths[i] {
				percent += 100 / float64(len(opinions))
			}
		}
		return percent
	}
	weights := fitWeights(opinions, truths, len(kinds))
	fmt.Fprintf(report, "%% right, of %d held-out texts\n%-26s %6s %16s %7s\n", len(opinions), "", "alone", "with those above", "weight")
	for kind, name := range kinds {
		alone := append(make([]float64, kind), 1)
		fmt.Fprintf(report, "%-26s %6.1f %16.1f %7.2f\n", name, accuracy(alone), accuracy(fitWeights(opinions, truths, kind+1)), weights[kind])
	}
	return weights
}

func run(out, report io.Writer, treebankPath, trainPath, testPath string) error {
	english, err := learnEnglish(treebankPath)
	if err != nil {
		return err
	}
	known, err := read(trainPath, english)
	if err != nil {
		return err
	}
	unknown, err := read(testPath, english)
	if err != nil {
		return err
	}
	e, err := train(known)
	if err != nil {
		return fmt.Errorf("%s: %w", trainPath, err)
	}
	opinions, truths, err := crossValidate(known)
	if err != nil {
		return err
	}
	weights, labels := weigh(report, opinions, truths), e[0].Labels()
	buffered := bufio.NewWriter(out)
	for _, d := range unknown {
		fmt.Fprintln(buffered, labels[e.opinion(d).best(weights)])
	}
	return buffered.Flush()
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: native-language TREEBANK.conllu TRAIN.tsv TEST.tsv")
	}
	if err := run(os.Stdout, os.Stderr, os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}
