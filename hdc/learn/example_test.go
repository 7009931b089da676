package learn_test

import (
	"fmt"
	"log"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// Each animal is the bundle of its traits' vectors.
func Example() {
	const fur, feathers, scales, flies, swims, walks, eggs = 1, 2, 3, 4, 5, 6, 7
	animal := func(traits ...uint64) learn.Input {
		var vectors []hdc.Vector
		for _, trait := range traits {
			vectors = append(vectors, hdc.Random(1024, trait))
		}
		return learn.Input{Vector: hdc.Bundle(vectors...)}
	}
	trainer, err := learn.NewTrainer(learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for label, in := range map[string]learn.Input{
		"mammal": animal(fur, walks, swims),
		"bird":   animal(feathers, flies, eggs),
		"fish":   animal(scales, swims, eggs),
	} {
		if err := trainer.Add(label, in); err != nil {
			log.Fatal(err)
		}
	}
	classifier, summary, err := trainer.Train()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Method, classifier.Classify(animal(feathers, walks, eggs)).Label)
	// Output: bundling bird
}

// Fit keeps no inputs: it asks for each one when it needs it.
func ExampleFit() {
	encode := func(basket string) learn.Input {
		var in learn.Input
		for _, item := range basket {
			in.Codes = append(in.Codes, uint32(item)*0x9E3779B1)
		}
		return in
	}
	class := func(label string, baskets ...string) learn.Class {
		return learn.Class{
			Label: label, Times: []int64{1, 1}, Total: 2,
			Encode: func(i int, visit func(learn.Input)) { visit(encode(baskets[i])) },
		}
	}
	classes := []learn.Class{class("breakfast", "🥚🍞☕", "🥐☕"), class("dinner", "🍝🍷", "🍞🧀🍷")}
	classifiers, _, err := learn.Fit(learn.Options{}, classes)
	if err != nil {
		log.Fatal(err)
	}

	var scores learn.Scores
	scores.Reset(classifiers[0])
	scores.Add(encode("🍞"))
	scores.Add(encode("🥚☕"))
	scores.Finish()
	fmt.Println(scores.Result(scores.Best(), scores.Familiarity()).Label)
	// Output: breakfast
}
