package learn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/internal/simd"
)

// newTestLearner returns a learner of invented examples.
func newTestLearner(t *testing.T, labels, each int) *marginLearner {
	data := invented(1, false, labels, each)
	var classes []Class
	for label := range labels {
		classes = append(classes, Class{
			Label: data[label].label, Times: slices.Repeat([]int64{1}, each), Total: int64(each),
			Encode: func(i int, visit func(Input)) { visit(data[i*labels+label].in) },
		})
	}
	j := &job{Method: Margins, Dim: 1 << 14, Threads: 1, scores: make([]Scores, 1)}
	if err := j.prepare([][]Class{classes}); err != nil {
		t.Fatal(err)
	}
	return newMarginLearner(j, j.problems[0])
}

func TestExamplesPastTheCacheLearnTheSame(t *testing.T) {
	cached, uncached := newTestLearner(t, 20, 20), newTestLearner(t, 20, 20)
	cached.learn()
	uncached.findFeatures()
	for i := range uncached.examples[:200] {
		uncached.examples[i].features = nil
	}
	uncached.solve(uncached.kept, 0, uncached.epochs)
	if !slices.Equal(bytesOf(uncached.Classifier), bytesOf(cached.Classifier)) {
		t.Error("the profiles differ")
	}
}

// The work for each example must not grow with the labels.
func TestMachinesSeeOnlyCloseExamples(t *testing.T) {
	const labels, each = 600, 8
	l := newTestLearner(t, labels, each)
	l.learn()
	l.finish()
	pairs := 0
	for _, m := range l.machines {
		pairs += len(m.pairs)
	}
	if accuracy := accuracyOn(l.Classifier, invented(2, false, labels, 2)); pairs > 5*rivals*labels*each || accuracy < 0.85 {
		t.Errorf("%d pairs for %d examples, accuracy %v", pairs, labels*each, accuracy)
	}
}

func TestOpenMarginsDoubtWhatIsUnlikeTheExamples(t *testing.T) {
	data := invented(1, false, 30, 60)
	mean := func(o Options, from, to int) (confidence float64) {
		c, _ := trained(t, o, data)
		r := rand.New(rand.NewPCG(3, 3))
		for i := range 300 {
			confidence += c.Classify(Input{Codes: randomCodes(r, from+i%(to-from), 16)}).Confidence / 300
		}
		return confidence
	}
	own, other, closed := mean(Options{Open: true}, 0, 30), mean(Options{Open: true}, 30, 60), mean(Options{}, 30, 60)
	if own < 0.9 || other > 0.1 || other > closed/2 {
		t.Errorf("mean confidence is %v on the labels' own inputs, and %v on others; without Open, %v", own, other, closed)
	}
}

type labelledSet struct {
	labels []string
	in     Input
}

// inventedSets returns examples with the codes of each of their labels. A tenth
// of the labels that the codes show are left out.
func inventedSets(seed uint64, n int) (all []labelledSet) {
	r := rand.New(rand.NewPCG(seed, 2))
	for range n {
		e := labelledSet{in: Input{Codes: randomCodes(r, -1, 6)}}
		for label := range 20 {
			if r.IntN(12) > 0 {
				continue
			}
			e.in.Codes = append(e.in.Codes, randomCodes(r, label, 12)...)
			if r.IntN(10) > 0 {
				e.labels = append(e.labels, fmt.Sprintf("l%02d", label))
			}
		}
		all = append(all, e)
	}
	return all
}

func trainedOnSets(t *testing.T, o Options, data []labelledSet) (*Classifier, Summary, error) {
	trainer, err := NewTrainer(o)
	for i := 0; i < len(data) && err == nil; i++ {
		err = trainer.AddSet(data[i].labels, data[i].in)
	}
	if err != nil {
		t.Fatal(err)
	}
	return trainer.Train()
}

func TestSeveralLabels(t *testing.T) {
	data := inventedSets(1, 4000)
	trainedOne, summary, err := trainedOnSets(t, Options{Threads: 1}, data)
	if err != nil || !summary.Several || summary.Labels != 20 || summary.Examples != 4000 {
		t.Fatalf("%+v, %v", summary, err)
	}
	slices.Reverse(data)
	if again, _, _ := trainedOnSets(t, Options{Threads: 3}, data); !slices.Equal(bytesOf(again), bytesOf(trainedOne)) {
		t.Error("the classifier depends on the order or the threads")
	}
	c, err := Unmarshal(trainedOne.Marshal())
	if err != nil {
		t.Fatal(err)
	}
	var right, given, wanted, confidence, empty float64
	thresholds := c.Info().Thresholds
	for _, e := range inventedSets(2, 1000) {
		results := c.ClassifySet(nil, e.in)
		if len(results) == 0 {
			empty++
		}
		for i, r := range results {
			if r.Confidence < thresholds[r.Label] || i > 0 && r.Confidence > results[i-1].Confidence {
				t.Fatalf("got %v", results)
			}
			if slices.Contains(e.labels, r.Label) {
				right++
			}
			given, confidence = given+1, confidence+r.Confidence
		}
		wanted += float64(len(e.labels))
	}
	if f1 := 2 * right / (given + wanted); f1 < 0.88 || math.Abs(f1-summary.Accuracy) > 0.05 || empty < 100 {
		t.Errorf("micro F1 %v, and %v held out; %v empty sets", f1, summary.Accuracy, empty)
	}
	if math.Abs(confidence-right)/given > 0.08 {
		t.Errorf("mean confidence %v, precision %v", confidence/given, right/given)
	}
}

func TestSetsAreNeverEmptyIfNoExampleWas(t *testing.T) {
	data := slices.DeleteFunc(inventedSets(1, 500), func(e labelledSet) bool { return len(e.labels) == 0 })
	c, _, err := trainedOnSets(t, Options{}, data)
	if err != nil {
		t.Fatal(err)
	}
	in := noise(rand.New(rand.NewPCG(1, 1)), 20)
	if got := c.ClassifySet(nil, in); len(got) != 1 || got[0] != c.Classify(in) || got[0].Confidence > 0.3 {
		t.Errorf("got %v", got)
	}
	if _, _, err := trainedOnSets(t, Options{Method: Counts}, data); err == nil {
		t.Error("counts took several labels")
	}
}

func TestRegressionFindsTheWeights(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	observations := make([]observation, 20000)
	for i := range observations {
		x := float32(r.NormFloat64())
		observations[i] = observation{cues: [6]float32{1, x}, base: 1, weight: 1, yes: r.Float32() < simd.Logistic(3*x-1)}
	}
	weights := []float64{0, 0}
	regress(weights, 0.1, observations)
	if math.Abs(weights[0]+2) > 0.15 || math.Abs(weights[1]-3) > 0.15 {
		t.Errorf("got %v", weights)
	}
}
