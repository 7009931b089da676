package metrics

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func TestSets(t *testing.T) {
	var tally Tally
	for _, c := range [][2]string{{"a b", "a b"}, {"a b", "a c"}, {"", ""}, {"", "a"}, {"b", ""}} {
		o := SetOutcome{Gold: strings.Fields(c[0])}
		for label := range strings.FieldsSeq(c[1]) {
			o.Answers = append(o.Answers, profile.Result{Label: label})
		}
		tally.AddSet(o)
	}
	// Of 5 labels and 5 answers, 3 agree. The F1 of a is 4/5, and that of b is 2/4.
	r := tally.Report()
	if r.Texts != 5 || r.Accuracy != 0.4 || *r.MicroF1 != 0.6 || math.Abs(r.MacroF1-0.65) > 1e-9 {
		t.Errorf("got %+v", r)
	}
	if want := (map[string]map[string]int{"a": {"a": 2}, "b": {"b": 1, "c": 1, None: 1}, None: {"a": 1}}); !reflect.DeepEqual(r.Confusion, want) {
		t.Errorf("got %v", r.Confusion)
	}
}

func TestLowestThresholdForAPrecision(t *testing.T) {
	tally := Tally{Precision: 0.75}
	for i, gold := range strings.Fields("a b a a b b a b b") {
		tally.Add(Outcome{Gold: gold, Answer: "a", Confidence: 0.875 - float64(i)/16})
	}
	r := tally.Report()
	if a := r.AtPrecision[0]; *a.Threshold != 0.6875 || a.Precision != 0.75 || a.Recall != 0.75 || r.MinConfidence() != "--min-confidence 'a=0.6875,b=never'" {
		t.Errorf("got %+v, %s", a, r.MinConfidence())
	}
}
