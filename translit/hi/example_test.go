package hi_test

import (
	"fmt"

	"github.com/hdlang/hdlang/translit/hi"
)

func ExampleTransliterator() {
	fmt.Println(hi.Transliterator().Convert("aaj 10 baje kahin chalte hain"))
	// Output: आज 10 बजे कहीं चलते हैं
}
