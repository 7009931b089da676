package kn_test

import (
	"fmt"

	"github.com/hdlang/hdlang/translit/kn"
)

func ExampleTransliterator() {
	fmt.Println(kn.Transliterator().Convert("naanu 10 gantege manege baruttene"))
	// Output: ನಾನು 10 ಗಂಟೆಗೆ ಮನೆಗೆ ಬರುತ್ತೇನೆ
}
