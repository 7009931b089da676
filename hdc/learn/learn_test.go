package learn

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/hdc"
)

type labelled struct {
	label string
	in    Input
}

// randomCodes returns n codes, of which about half are among the label's favourites.
func randomCodes(r *rand.Rand, label, n int) []hdc.Code {
	codes := make([]hdc.Code, n)
	for i := range codes {
		owner := uint64(label+1) * r.Uint64N(2)
		codes[i] = rand.New(rand.NewPCG(owner, r.Uint64N(40))).Uint32()
	}
	return codes
}

// invented returns examples of each label: codes, or noisy copies of a vector.
func invented(seed uint64, dense bool, labels, each int) (all []labelled) {
	r := rand.New(rand.NewPCG(seed, 1))
	for i := range labels * each {
		in := Input{Codes: randomCodes(r, i%labels, 8+r.IntN(12))}
		if dense {
			in = Input{Vector: hdc.Random(512, uint64(i%labels))}
			for w := range in.Vector.Words() {
				in.Vector.Words()[w] ^= r.Uint64() & (r.Uint64() | r.Uint64())
			}
		}
		all = append(all, labelled{fmt.Sprintf("l%04d", i%labels), in})
	}
	return all
}

func trained(t testing.TB, o Options, data []labelled) (*Classifier, Summary) {
	t.Helper()
	trainer, err := NewTrainer(o)
	for i := 0; i < len(data) && err == nil; i++ {
		err = trainer.Add(data[i].label, data[i].in)
	}
	if err != nil {
		t.Fatal(err)
	}
	c, summary, err := trainer.Train()
	if err != nil {
		t.Fatal(err)
	}
	return c, summary
}

func accuracyOn(c *Classifier, data []labelled) (right float64) {
	for _, d := range data {
		if c.Classify(d.in).Label == d.label {
			right++
		}
	}
	return right / float64(len(data))
}

func bytesOf(c *Classifier) []byte {
	description, profiles := c.Marshal()
	return slices.Concat(description, profiles)
}

func eachMethod(t *testing.T, test func(t *testing.T, o Options, dense bool)) {
	for _, method := range []Method{Bundling, Counts, Margins} {
		t.Run(method.String(), func(t *testing.T) { test(t, Options{Method: method}, method == Bundling) })
	}
}

func TestLearnsWhateverTheOrderAndThreads(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options, dense bool) {
		data := invented(1, dense, 20, 40)
		o.Threads = 1
		c, summary := trained(t, o, data)
		if got := accuracyOn(c, invented(2, dense, 20, 20)); got < 0.95 || summary.Accuracy < 0.9 || summary.Examples != 800 || summary.HeldOut != 200 {
			t.Errorf("accuracy %v, %+v", got, summary)
		}
		o.Threads = 3
		slices.Reverse(data)
		if other, _ := trained(t, o, data); !bytes.Equal(bytesOf(other), bytesOf(c)) {
			t.Error("the classifier depends on the order or the threads")
		}
	})
}

func TestSummaryNamesWhatWasDone(t *testing.T) {
	for _, c := range []struct {
		options        Options
		dense, refined bool
		method         Method
	}{
		{Options{}, false, false, Margins},
		{Options{Epochs: NoRefinement}, false, false, Counts},
		{Options{Method: Counts, Epochs: 2}, false, false, Counts}, // there are no fragments to refine on
		{Options{}, true, true, Bundling},
		{Options{Epochs: NoRefinement}, true, false, Bundling},
	} {
		if _, got := trained(t, c.options, invented(1, c.dense, 2, 5)); got.Method != c.method || got.Refined != c.refined {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

func TestViews(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options, dense bool) {
		data := invented(1, dense, 3, 60)
		c, _ := trained(t, o, data)
		in, costs := data[0].in, make([]float32, 3)
		only := c.Only(func(label string) bool { return label != "l0000" })
		ranked := only.Rank(nil, in, 5)
		if len(ranked) != 2 || ranked[0].Label == "l0000" || ranked[0].Confidence < ranked[1].Confidence || ranked[0] != only.Classify(in) {
			t.Errorf("got %v", ranked)
		}
		if !only.Costs(costs, in) || costs[0] != infinity || !c.Costs(costs, in) || costs[0] != 0 || costs[1] <= 0 {
			t.Errorf("costs %v", costs)
		}
		biased := c.WithPriors(func(label string) float64 {
			return map[string]float64{"l0000": 1e-30, "l0001": 1e30, "l0002": 1}[label]
		})
		if got := biased.Classify(in); got.Label != "l0001" {
			t.Errorf("with priors, got %v", got)
		}
		if c.Classify(Input{}) != (Result{}) || c.Costs(costs, Input{}) {
			t.Error("an empty input has an answer")
		}
	})
}

// With a fifth of the labels wrong, confidence should be about 0.8 and not 1.
func TestConfidenceIsCalibrated(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options, dense bool) {
		noisy := func(seed uint64) []labelled {
			data := invented(seed, dense, 2, 1500)
			for i := 0; i < len(data); i += 5 {
				data[i].label = data[i+1].label
			}
			return data
		}
		c, _ := trained(t, o, noisy(1))
		var mean float64
		for _, d := range noisy(2) {
			mean += c.Classify(d.in).Confidence / 3000
		}
		if accuracy := accuracyOn(c, noisy(2)); math.Abs(mean-accuracy) > 0.06 {
			t.Errorf("mean confidence %v, accuracy %v", mean, accuracy)
		}
	})
}

func noise(r *rand.Rand, n int) Input {
	codes := make([]hdc.Code, n)
	for i := range codes {
		codes[i] = r.Uint32()
	}
	return Input{Codes: codes}
}

func TestForeignFragmentsTeachFamiliarity(t *testing.T) {
	var classes []Class
	for label := range 8 {
		random := func(i int) *rand.Rand { return rand.New(rand.NewPCG(uint64(label), uint64(i))) }
		classes = append(classes, Class{
			Label: fmt.Sprint(label), Times: slices.Repeat([]int64{1}, 1000), Total: 1000, Bytes: 1e5,
			Encode: func(i int, visit func(Input)) { visit(Input{Codes: randomCodes(random(i), label, 30)}) },
			Fragments: func(i int, visit func(Input, bool)) {
				visit(Input{Codes: randomCodes(random(i), label, 10)}, false)
				visit(noise(random(i), 20), true)
			},
		})
	}
	classifiers, _, err := Fit(Options{Method: Counts}, classes)
	if err != nil {
		t.Fatal(err)
	}
	c, r := classifiers[0], rand.New(rand.NewPCG(9, 9))
	for range 50 {
		own, other := c.compare(Input{Codes: randomCodes(r, 3, 30)}), c.compare(noise(r, 30))
		if own.Familiarity() < 0.8 || own.Foreign() || own.misfit() > c.maxMisfit {
			t.Fatalf("a label's own input has familiarity %v, and misfit %v of %v", own.Familiarity(), own.misfit(), c.maxMisfit)
		}
		if !other.Foreign() {
			t.Fatalf("noise has familiarity %v", other.Familiarity())
		}
	}
}

type seedEncoder struct{ seed string }

func (e seedEncoder) MarshalBinary() ([]byte, error) { return []byte(e.seed), nil }

func (e *seedEncoder) UnmarshalBinary(data []byte) error {
	e.seed = string(data)
	return nil
}

func TestSaveAndLoad(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options, dense bool) {
		data := invented(1, dense, 3, 20)
		c, _ := trained(t, o, data)
		path := filepath.Join(t.TempDir(), "c.hdl")
		if err := c.Save(path, seedEncoder{"seven"}); err != nil {
			t.Fatal(err)
		}
		var encoder seedEncoder
		loaded, err := Load(path, &encoder)
		if err != nil || encoder.seed != "seven" || !slices.Equal(loaded.Rank(nil, data[0].in, 3), c.Rank(nil, data[0].in, 3)) {
			t.Errorf("the classifier or its encoder changed: %v", err)
		}
		description, profiles := c.Marshal()
		if _, err := Unmarshal(description, profiles[1:]); !errors.Is(err, ErrCorrupt) {
			t.Errorf("short profiles: %v", err)
		}
	})
}

func TestSizeIsKept(t *testing.T) {
	for _, o := range []Options{{Size: 3000}, {Size: 9000, Planes: 1}, {Size: 5000, Method: Counts}} {
		c, _ := trained(t, o, invented(1, false, 6, 100))
		if size := len(bytesOf(c)); size > o.Size || size < o.Size*9/10 {
			t.Errorf("%+v: %d bytes", o, size)
		}
	}
}

func TestUnfitInputsAreRefused(t *testing.T) {
	codes, vector := Input{Codes: []hdc.Code{1}}, Input{Vector: hdc.New(64)}
	for want, c := range map[string]struct {
		options Options
		inputs  []Input
	}{
		"all be codes":   {Options{}, []Input{codes, vector}},
		"one dimension":  {Options{}, []Input{vector, {Vector: hdc.New(128)}}},
		"does not take":  {Options{Method: Counts}, []Input{vector}},
		"either":         {Options{}, []Input{{Codes: codes.Codes, Vector: vector.Vector}}},
		"sparse profile": {Options{Planes: 2}, []Input{vector}},
		"no examples":    {Options{}, nil},
		`the label "b"`:  {Options{ClassWeights: map[string]float64{"b": 2}}, []Input{codes}},
		"do not fit":     {Options{Size: 10}, []Input{codes}},
	} {
		trainer, err := NewTrainer(c.options)
		for _, in := range c.inputs {
			err = errors.Join(err, trainer.Add("a", in))
		}
		if err == nil {
			_, _, err = trainer.Train()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
