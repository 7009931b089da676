package hdc_test

import (
	"fmt"
	"log"

	"github.com/hdlang/hdlang/hdc"
)

// What is the dollar of Mexico? Each country is a bundle of bound pairs, and
// binding the two countries maps one's values to the other's.
func Example() {
	names := []string{"name", "capital", "currency", "USA", "Washington", "dollar", "Mexico", "Mexico City", "peso"}
	symbols, v := hdc.NewMemory(10240), map[string]hdc.Vector{}
	for i, name := range names {
		v[name] = hdc.Random(10240, uint64(i))
		symbols.Add(v[name])
	}
	country := func(name, capital, currency string) hdc.Vector {
		return hdc.Bundle(hdc.Bind(v["name"], v[name]), hdc.Bind(v["capital"], v[capital]), hdc.Bind(v["currency"], v[currency]))
	}
	mapping := hdc.Bind(country("USA", "Washington", "dollar"), country("Mexico", "Mexico City", "peso"))
	fmt.Println(names[symbols.Nearest(hdc.Bind(mapping, v["dollar"])).Index])
	// Output: peso
}

func ExampleRandom() {
	a, b := hdc.Random(10240, 1), hdc.Random(10240, 2)
	fmt.Println(hdc.Distance(a, hdc.Random(10240, 1)), hdc.Distance(a, b) > 5000)
	// Output: 0 true
}

func ExampleBind() {
	key, value := hdc.Random(10240, 1), hdc.Random(10240, 2)
	pair := hdc.Bind(key, value)
	fmt.Println(hdc.Bind(pair, key).Equal(value))
	// Output: true
}

func ExamplePermute() {
	a, b := hdc.Item(10240, 1, 'a'), hdc.Item(10240, 1, 'b')
	ab, ba := hdc.Bind(hdc.Permute(a, 1), b), hdc.Bind(hdc.Permute(b, 1), a)
	fmt.Println(hdc.Similarity(ab, ba) < 0.05, hdc.Permute(a, 10240).Equal(a))
	// Output: true true
}

func ExampleBundle() {
	a, b, c := hdc.Random(10240, 1), hdc.Random(10240, 2), hdc.Random(10240, 3)
	fmt.Printf("%.1f\n", hdc.Similarity(hdc.Bundle(a, b, c), a))
	// Output: 0.5
}

func ExampleBundler() {
	b := hdc.NewBundler(64)
	b.Add(hdc.FromWords(64, []uint64{0b0011}))
	b.AddWeighted(hdc.FromWords(64, []uint64{0b0101}), 3)
	majority := hdc.New(64)
	b.Majority(majority)
	fmt.Println(b.Counts()[:4], majority.BitSet())
	// Output: [4 -2 2 -4] {0,2}
}

func ExampleLevels() {
	levels := hdc.Levels(10240, 5, 1)
	for i := range levels.Len() {
		fmt.Print(hdc.Similarity(levels.At(0), levels.At(i)), " ")
	}
	// Output: 1 0.75 0.5 0.25 0
}

func ExampleMemory_TopK() {
	levels := hdc.Levels(10240, 11, 1)
	fmt.Println(levels.TopK(nil, levels.At(4), 3))
	// Output: [{4 0} {3 512} {5 512}]
}

func ExampleEncoder() {
	encoder := hdc.NewEncoder(10240, 1, 2, 3)
	encode := func(text string) hdc.Vector {
		v := hdc.New(encoder.Dim())
		encoder.Encode(v, []rune(text))
		return v
	}
	languages := hdc.NewMemory(encoder.Dim())
	languages.Add(encode("the weather is nice and the children are outside"))
	languages.Add(encode("das wetter ist schön und die kinder sind draußen"))
	fmt.Println([]string{"en", "de"}[languages.Nearest(encode("wo sind die schuhe")).Index])
	// Output: de
}

func ExampleVector_BitSet() {
	v := hdc.New(128)
	v.BitSet().Set(1).Set(64)
	fmt.Println(v.Words())
	// Output: [2 1]
}

func ExampleVector_MarshalBinary() {
	v := hdc.Random(10240, 1)
	data, err := v.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	var loaded hdc.Vector
	if err := loaded.UnmarshalBinary(data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(data), loaded.Equal(v))
	// Output: 1296 true
}
