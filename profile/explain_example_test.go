package profile_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/hdlang/hdlang/profile"
)

// learnLines trains a model on labels and texts, given by turns.
func learnLines(o profile.Options, lines ...string) *profile.Model {
	trainer, err := profile.NewTrainer(o)
	if err != nil {
		log.Fatal(err)
	}
	for line := range slices.Chunk(lines, 2) {
		if err := trainer.Add(line[0], line[1]); err != nil {
			log.Fatal(err)
		}
	}
	model, _, err := trainer.Train()
	if err != nil {
		log.Fatal(err)
	}
	return model
}

func ExampleModel_Explain() {
	model := learnLines(profile.Options{Epochs: profile.NoRefinement}, "en", "good night, my friends", "pt", "boa noite, meus amigos")

	e := model.Explain("Boa noite friends meus amigos", 2)
	fmt.Println(e.Label)
	c := e.Comparisons[0]
	for _, word := range c.Words {
		if word.Pulls[1] > 0 {
			fmt.Println(word.Text, "pulled toward", c.Nearest[1].Label)
		}
	}
	// Output:
	// pt
	// friends pulled toward en
}

func ExampleModel_Similarity() {
	model := learnLines(profile.Options{NGrams: []int{3}, Words: profile.NoWords}, "en", "good night", "pt", "boa noite")
	for _, word := range []string{"Noite", "noites", "night"} {
		fmt.Printf("%s %.2f\n", word, model.Similarity("noite", word))
	}
	// Output:
	// Noite 1.00
	// noites 0.73
	// night 0.00
}

func ExampleModel_ProfileSimilarities() {
	model := learnLines(profile.Options{Epochs: profile.NoRefinement}, "en", "good night, friends", "gl", "boa noite, amigos", "pt", "boa noite, meus amigos")
	const en, gl, pt = 0, 1, 2 // as in model.Labels()
	similarities := model.ProfileSimilarities()
	fmt.Println(similarities[pt][gl] > similarities[pt][en])
	// Output: true
}
