package translit_test

import (
	"fmt"
	"log"

	"github.com/hdlang/hdlang/translit"
	"github.com/hdlang/hdlang/translit/hi"
)

func ExampleTransliterator_Convert() {
	fmt.Println(hi.Transliterator().Convert("Namaste @asha, example.com par 2 baje milte hain!"))
	// Output: नमस्ते @asha, example.com पर 2 बजे मिलते हैं!
}

func ExampleTransliterator_Rank() {
	for _, s := range hi.Transliterator().Rank(nil, "kam", 2) {
		fmt.Println(s.Text)
	}
	// Unordered output:
	// कम
	// काम
}

func ExampleLoad() {
	t, err := translit.Load("hi/model.hdl")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Convert("kahin"))
	// Output: कहीं
}

func ExampleTrainer() {
	trainer, err := translit.NewTrainer(translit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for roman, native := range map[string]string{"mama": "мама", "dom": "дом", "tam": "там", "kot": "кот", "da": "да", "tok": "ток"} {
		if err := trainer.Add(roman, native); err != nil {
			log.Fatal(err)
		}
	}
	t, _, err := trainer.Train()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(t.Convert("moda"))
	// Output: мода
}
