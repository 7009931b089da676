package learn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// crowded fits counts to far more codes than rows, and returns the accuracy on new inputs.
func crowded(t *testing.T, epochs int) (accuracy float64) {
	const labels, each = 8, 3000
	data := invented(1, false, labels, each)
	classes := make([]Class, labels)
	for label := range classes {
		encode := func(i int, visit func(Input)) { visit(Input{Codes: data[i*labels+label].in.Codes[:3]}) }
		classes[label] = Class{
			Label: fmt.Sprintf("l%04d", label), Times: slices.Repeat([]int64{1}, each), Total: each, Encode: encode,
			Draw: func(first int, random *rand.Rand, visit func(Input)) { encode(first+random.IntN(each-first), visit) },
		}
	}
	classifiers, summary, err := Fit(Options{Method: Counts, Dim: 128, Planes: 2, Epochs: epochs}, classes)
	if err != nil || summary.Refined != (epochs > 0) {
		t.Fatalf("got %+v, %v", summary, err)
	}
	test := invented(2, false, labels, 500)
	for _, d := range test {
		if classifiers[0].Classify(Input{Codes: d.in.Codes[:3]}).Label == d.label {
			accuracy += 1 / float64(len(test))
		}
	}
	return accuracy
}

func TestRefinementHelpsCrowdedCounts(t *testing.T) {
	if plain, refined := crowded(t, NoRefinement), crowded(t, 4); refined < plain+0.01 {
		t.Errorf("accuracy is %v refined, and %v not", refined, plain)
	}
}
