package tag_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

func Example() {
	tagger, err := tag.New(langid.Model())
	if err != nil {
		log.Fatal(err)
	}
	result := tagger.Tag("I would love to come, pero mañana tengo que trabajar.")
	for _, span := range result.Spans {
		fmt.Println(span.Start, span.End, span.Tag, span.Text)
	}
	for _, share := range result.Shares {
		fmt.Printf("%s %.0f%%\n", share.Tag, 100*share.Fraction)
	}
	// Output:
	// 0 21 en I would love to come,
	// 22 54 es pero mañana tengo que trabajar.
	// es 62%
	// en 38%
}

func ExampleTagger_TagTokens() {
	model, err := langid.Model().Only("hi-Latn", "en")
	if err != nil {
		log.Fatal(err)
	}
	tagger, err := tag.New(model)
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range tagger.TagTokens([]string{"kal", "meeting", "hai", ",", "please", "time", "pe", "aana"}).Tokens {
		fmt.Print(token.Text, "/", token.Tag, " ")
	}
	// Output: kal/hi-Latn meeting/en hai/hi-Latn ,/other please/en time/en pe/hi-Latn aana/hi-Latn
}

func ExampleTagger_TagInto() {
	tagger, err := tag.New(langid.Model())
	if err != nil {
		log.Fatal(err)
	}
	var result tag.Result
	for _, line := range []string{"Wir sehen uns morgen früh.", "明日のmeetingは何時ですか"} {
		tagger.TagInto(&result, line)
		fmt.Println(len(result.Spans), result.Shares[0].Tag)
	}
	// Output:
	// 1 de
	// 3 ja
}

func ExampleTrainer() {
	trainer, err := tag.NewTrainer(profile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for tokens, tags := range map[string]string{
		"Ravi kal office aayega": "name hi en hi",
		"meeting kal hai":        "en hi hi",
		"Priya is in the office": "name en en en en",
	} {
		if err := trainer.Add(strings.Fields(tokens), strings.Fields(tags)); err != nil {
			log.Fatal(err)
		}
	}
	model, _, err := trainer.Train() // model.Save writes all that a tagger needs
	if err != nil {
		log.Fatal(err)
	}
	tagger, err := tag.New(model)
	if err != nil {
		log.Fatal(err)
	}
	for _, token := range tagger.Tag("Priya kal office aayegi").Tokens {
		fmt.Print(token.Text, "/", token.Tag, " ")
	}
	// Output: Priya/name kal/hi office/en aayegi/hi
}

func ExampleTagger_Parts() {
	tagger, err := tag.New(langid.Model())
	if err != nil {
		log.Fatal(err)
	}
	book := strings.Repeat("The children were playing in the garden. ", 2000) + "Дети играли в саду весь вечер."
	for part := range tagger.Parts(book) {
		for _, span := range part.Spans {
			fmt.Println(span.Start, span.Tag)
		}
	}
	// Output:
	// 0 en
	// 82000 ru
}
