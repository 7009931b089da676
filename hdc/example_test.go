package hdc_test

import (
	"bytes"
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
	// Output: 1300 true
}

func ExampleRecord() {
	colour, red := hdc.Random(10240, 1), hdc.Random(10240, 2)
	weight, grams := hdc.Random(10240, 3), hdc.NewLevelEncoder(10240, 4, 11, 0, 500)
	apple := hdc.Record([]hdc.Vector{colour, weight}, []hdc.Vector{red, grams.At(150)})
	fmt.Println(grams.Decode(hdc.Bind(apple, weight)))
	// Output: 150
}

func ExampleSequence() {
	a, b, c := hdc.Random(10240, 1), hdc.Random(10240, 2), hdc.Random(10240, 3)
	first := hdc.Permute(hdc.Sequence(a, b, c), -2)
	fmt.Println(hdc.Similarity(first, a) > 0.4, hdc.Similarity(first, b) > 0.4)
	// Output: true false
}

func ExampleCircularLevels() {
	compass := hdc.CircularLevels(10240, 4, 1)
	for i := range compass.Len() {
		fmt.Print(hdc.Similarity(compass.At(0), compass.At(i)), " ")
	}
	// Output: 1 0.5 0 0.5
}

func ExampleNewLevelEncoder() {
	celsius := hdc.NewLevelEncoder(10240, 1, 41, 0, 40)
	fmt.Println(hdc.Similarity(celsius.At(20), celsius.At(24)), celsius.Decode(celsius.At(21.3)))
	// Output: 0.9 21
}

func ExampleNewCircularEncoder() {
	hours := hdc.NewCircularEncoder(10240, 1, 24, 24)
	fmt.Println(hdc.Similarity(hours.At(22), hours.At(1)))
	// Output: 0.75
}

func ExampleFitProjection() {
	rows := [][]float64{{150, 7}, {170, 7.5}, {1200, 19}, {1500, 21}} // grams and centimetres
	projection, err := hdc.FitProjection(10240, 1, rows)
	if err != nil {
		log.Fatal(err)
	}
	fruit, v := hdc.NewMemory(10240), hdc.New(10240)
	for _, row := range rows {
		projection.Encode(v, row)
		fruit.Add(v)
	}
	projection.Encode(v, []float64{1450, 20.5})
	fmt.Println(rows[fruit.Nearest(v).Index])
	// Output: [1500 21]
}

func ExampleEncoder_EncodeDistinct() {
	encoder, v := hdc.NewEncoder(1024, 1, 3), hdc.New(1024)
	fmt.Println(encoder.Encode(v, []rune("no........")), encoder.EncodeDistinct(v, []rune("no........")))
	// Output: 8 3
}

func ExampleMemory_Within() {
	levels := hdc.Levels(10240, 11, 1)
	fmt.Println(levels.Within(nil, levels.At(0), 1024))
	// Output: [{0 0} {1 512} {2 1024}]
}

func ExampleMemory_TopKAll() {
	levels := hdc.Levels(10240, 11, 1)
	fmt.Println(levels.TopKAll([]hdc.Vector{levels.At(0), levels.At(10)}, 2))
	// Output: [[{0 0} {1 512}] [{10 0} {9 512}]]
}

func ExampleMemory_NearPairs() {
	m := hdc.NewMemory(1024)
	for _, seed := range []uint64{1, 2, 3, 2} {
		m.Add(hdc.Random(1024, seed))
	}
	for pair := range m.NearPairs(100, 0.95) {
		fmt.Printf("%+v\n", pair)
	}
	// Output: {First:1 Second:3 Distance:0}
}

func ExampleReadMemory() {
	var file bytes.Buffer
	size, err := hdc.Levels(1024, 10, 1).WriteTo(&file)
	if err != nil {
		log.Fatal(err)
	}
	m, err := hdc.ReadMemory(&file, size)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Len())
	// Output: 10
}
