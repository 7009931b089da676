package small_test

import (
	"fmt"

	"github.com/hdlang/hdlang/langid/small"
)

func ExampleDetect() {
	fmt.Println(small.Name(small.Detect("Het regent al de hele dag").Label))
	// Output: Dutch
}
