// Command analogy answers Pentti Kanerva's question, "What is the dollar of Mexico?",
// with nothing but binding, bundling and a search for the nearest vector.
package main

import (
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/hdc"
)

const dim = 10240

var names = []string{
	"country", "capital", "currency",
	"USA", "Washington", "dollar",
	"Mexico", "Mexico City", "peso",
}

func main() {
	// Each name gets a random vector, unrelated to all the others.
	symbols := hdc.NewMemory(dim)
	for i := range names {
		symbols.Add(hdc.Random(dim, uint64(i)))
	}
	symbol := func(name string) hdc.Vector { return symbols.At(slices.Index(names, name)) }

	// A record is one vector too: the bundle of its fields, each bound to its value.
	record := func(country, capital, currency string) hdc.Vector {
		return hdc.Bundle(
			hdc.Bind(symbol("country"), symbol(country)),
			hdc.Bind(symbol("capital"), symbol(capital)),
			hdc.Bind(symbol("currency"), symbol(currency)),
		)
	}

	// Binding two records cancels the fields, and pairs each value with its counterpart.
	mapping := hdc.Bind(record("USA", "Washington", "dollar"), record("Mexico", "Mexico City", "peso"))

	// The result is the counterpart plus noise, which the search takes away.
	fmt.Println(names[symbols.Nearest(hdc.Bind(mapping, symbol("dollar"))).Index])
}
