package learn_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

func ExampleTrainRows() {
	labels := []string{"apple", "apple", "melon", "melon"}
	rows := [][]float64{{150, 7}, {170, 7.5}, {1200, 19}, {1500, 21}} // grams and centimetres
	classifier, err := learn.TrainRows(labels, rows, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(classifier.Classify([]float64{1100, 18}).Label)
	// Output: melon
}

// chessboard labels points by the colour of their square, which no line or centre tells.
func chessboard(seed uint64, n int) (labels []string, rows [][]float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range n {
		x, y := 4*random.Float64(), 4*random.Float64()
		labels, rows = append(labels, []string{"black", "white"}[(int(x)+int(y))%2]), append(rows, []float64{x, 1000 * y})
	}
	return labels, rows
}

func TestRowsAreLearnedAndSavedWithTheirProjection(t *testing.T) {
	labels, rows := chessboard(1, 1000)
	trained, err := learn.TrainRows(labels, rows, learn.Options{Dim: 4096})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "rows.hdl")
	if err := trained.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := learn.LoadRows(path)
	if err != nil {
		t.Fatal(err)
	}
	labels, rows = chessboard(2, 1000)
	var right, confidence float64
	for i, row := range rows {
		result := loaded.Classify(row)
		if want := trained.Classify(row); result != want {
			t.Fatalf("loaded, it answers %v, want %v", result, want)
		}
		if result.Label == labels[i] {
			right += 0.001
		}
		confidence += result.Confidence / 1000
	}
	if right < 0.93 || math.Abs(confidence-right) > 0.05 {
		t.Errorf("%.3f are right, at a mean confidence of %.3f", right, confidence)
	}

	other, err := hdc.FitProjection(64, 1, rows)
	if err != nil || trained.Classifier.Save(path, other) != nil {
		t.Fatal("cannot save with another projection")
	}
	if _, err := learn.LoadRows(path); err == nil {
		t.Error("loaded a projection of another dimension")
	}
}

func TestTrainRowsRefusesBadInput(t *testing.T) {
	rows := [][]float64{{1}, {2}}
	for want, c := range map[string]struct {
		labels  []string
		options learn.Options
	}{
		"1 labels for 2 rows": {labels: []string{"a"}},
		"row 2: label":        {labels: []string{"a", ""}},
		"multiple of 64":      {[]string{"a", "b"}, learn.Options{Dim: 100}},
		"by bundling":         {[]string{"a", "b"}, learn.Options{Method: learn.Counts}},
	} {
		if _, err := learn.TrainRows(c.labels, rows, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
