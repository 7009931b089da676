package profile_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/hdlang/hdlang/profile"
)

var reviews = [][2]string{
	{"praise", "great video, thank you"},
	{"praise", "loved it, great work"},
	{"spam", "win free coins, click my link"},
	{"spam", "click here for free followers"},
	{"question", "how did you make this?"},
	{"question", "where can I buy one?"},
}

func reviewTrainer(options profile.Options, examples [][2]string) *profile.Trainer {
	trainer, err := profile.NewTrainer(options)
	for i := 0; i < len(examples) && err == nil; i++ {
		err = trainer.Add(examples[i][0], examples[i][1])
	}
	if err != nil {
		log.Fatal(err)
	}
	return trainer
}

func reviewModel() *profile.Model {
	model, _, err := reviewTrainer(profile.Options{}, reviews).Train()
	if err != nil {
		log.Fatal(err)
	}
	return model
}

func Example() {
	trainer, err := profile.NewTrainer(profile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, review := range reviews {
		if err := trainer.Add(review[0], review[1]); err != nil {
			log.Fatal(err)
		}
	}
	model, summary, err := trainer.Train()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Labels, "labels:", model.Classify("FREE coins here").Label)
	// Output: 3 labels: spam
}

func ExampleModel_ClassifyAll() {
	for _, result := range reviewModel().ClassifyAll(nil, []string{"great stuff", "click the link", ""}) {
		fmt.Println(result.Label)
	}
	// Output:
	// praise
	// spam
	// und
}

func ExampleModel_Rank() {
	for _, result := range reviewModel().Rank(nil, "great work, thank you! how?", 2) {
		fmt.Println(result.Label)
	}
	// Output:
	// praise
	// question
}

func ExampleModel_Probability() {
	p, _ := reviewModel().Probability("click my link for free followers", "spam")
	fmt.Println("hold for review:", p > 0.5)
	// Output: hold for review: true
}

func ExampleModel_Only() {
	_, err := reviewModel().Only("praise", "spamm")
	fmt.Println(err)
	// Output: the model has no label "spamm": did you mean "spam"?
}

func ExampleFromBytes() {
	var file bytes.Buffer // or a []byte from go:embed
	if _, err := reviewModel().WriteTo(&file); err != nil {
		log.Fatal(err)
	}
	model, _ := profile.FromBytes(file.Bytes())
	fmt.Println(model.Labels())

	_, err := profile.FromBytes(file.Bytes()[:10])
	fmt.Println(err)
	// Output:
	// [praise question spam]
	// file is truncated: it has only 10 bytes
}

func ExampleTrainer_WriteCounts() {
	options := profile.Options{Epochs: profile.NoRefinement}
	var shard bytes.Buffer
	if err := reviewTrainer(options, reviews[:4]).WriteCounts(&shard); err != nil {
		log.Fatal(err)
	}

	// Later or elsewhere, a label joins without the first texts.
	trainer := reviewTrainer(options, reviews[4:])
	if err := trainer.ReadCounts(&shard); err != nil {
		log.Fatal(err)
	}
	model, _, _ := trainer.Train()
	fmt.Println(model.Labels())
	// Output: [praise question spam]
}

func ExampleModel_ClassifySet() {
	trainer, err := profile.NewTrainer(profile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for text, labels := range map[string][]string{
		"my card was charged twice":                    {"billing"},
		"I forgot my password":                         {"login"},
		"the password fails, and I was charged anyway": {"billing", "login"},
		"thank you, and have a nice day":               nil,
	} {
		if err := trainer.AddSet(labels, text); err != nil {
			log.Fatal(err)
		}
	}
	model, _, err := trainer.Train()
	if err != nil {
		log.Fatal(err)
	}
	for _, text := range []string{"I was charged twice and forgot my password", "have a nice day"} {
		fmt.Println(len(model.ClassifySet(nil, text)), "labels")
	}
	// Output:
	// 2 labels
	// 0 labels
}
