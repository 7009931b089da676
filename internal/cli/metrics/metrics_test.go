package metrics

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var outcomes = []Outcome{
	{"a", "a", 5, 0.99, 0.99}, {"a", "a", 15, 0.9, 0.9}, {"a", "b", 9, 0.55, 0.55}, {"b", "b", 700, 0.5, 0.5}, {"b", "und", 0, 0, 0},
}

func report(target string) Report {
	tally := Tally{Target: target}
	for _, o := range outcomes {
		tally.Add(o)
	}
	return tally.Report()
}

func TestScores(t *testing.T) {
	r := report("")
	if r.Texts != 5 || r.Accuracy != 0.6 || math.Abs(r.MacroF1-0.65) > 1e-12 || math.Abs(r.WeightedF1-0.68) > 1e-12 {
		t.Errorf("got %+v", r)
	}
	if want := []LabelScore{{"a", 1, 2.0 / 3, 0.8, 3}, {"b", 0.5, 0.5, 0.5, 2}, {"und", 0, 0, 0, 0}}; !slices.Equal(r.Labels, want) {
		t.Errorf("labels %v, want %v", r.Labels, want)
	}
	if want := []LengthScore{{0, 9, 1.0 / 3, 3}, {10, 19, 1, 1}, {640, 0, 1, 1}}; !slices.Equal(r.ByLength, want) {
		t.Errorf("lengths %v, want %v", r.ByLength, want)
	}
	if r.Confusion["a"]["b"] != 1 || r.Confusion["b"]["a"] != 0 {
		t.Errorf("confusion %v", r.Confusion)
	}
}

func TestThresholds(t *testing.T) {
	for target, want := range map[string]ThresholdScore{"": {0.5, 0.75, 0.6, 4}, "b": {0.5, 0.25, 0.5, 4}} {
		if got := report(target).ByThreshold; !slices.Contains(got, want) {
			t.Errorf("target %q: %v lacks %v", target, got, want)
		}
	}
}

func TestTables(t *testing.T) {
	const matrix = `label \ answer  a  b  und
a               2  1    0
b               0  1    1

`
	if got := report("").String(); !strings.Contains(got, matrix) {
		t.Errorf("no matrix in\n%s", got)
	}
	var many Tally
	for i := range 100 {
		many.Add(Outcome{Gold: fmt.Sprint(min(i, 90)), Answer: "0"})
	}
	rows := strings.Split(many.Report().confusionTable("label", "texts"), "\n")
	if len(rows) != maxConfusions+2 || !slices.Equal(strings.Fields(rows[1]), []string{"90", "0", "10"}) {
		t.Errorf("mistakes: %q", rows)
	}
}
