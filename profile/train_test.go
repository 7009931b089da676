package profile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

func TestLearnsComments(t *testing.T) {
	for method, o := range methods {
		m, summary, err := fed(t, o, comments(t, "train")).Train()
		if err != nil || summary.Method != method || summary.Lines != 192 || summary.Labels != 6 || summary.HeldOut == 0 || summary.Accuracy < 0.8 {
			t.Fatalf("%s: %+v, %v", method, summary, err)
		}
		if got := accuracyOn(m, comments(t, "test")); got < 0.9 {
			t.Errorf("%s: accuracy %v", method, got)
		}
		if tables := len(m.Info().Tables); !o.Dense && tables != 2 {
			t.Errorf("%s: Latin and Cyrillic labels are in %d tables", method, tables)
		}
	}
}

// withList makes a trainer that counts, and refines if it has epochs.
func withList(t *testing.T, o Options, data []labelled) *Trainer {
	trainer := fed(t, o, data)
	if err := errors.Join(trainer.AddWord("l000", "quixotic", 50), trainer.AddWord("l001", "wyvern", 7), trainer.AddWord("absent", "x", 1)); err != nil {
		t.Fatal(err)
	}
	return trainer
}

func TestSameFileHoweverItIsMade(t *testing.T) {
	data := invented(1, 3, 1100) // more than is kept without refinement
	reversed := slices.Clone(data)
	slices.Reverse(reversed)
	check := func(t *testing.T, o Options, feed func(*testing.T, Options, []labelled) *Trainer) {
		o.Threads, o.Dim = 1, 2048
		want := fileOf(t, finished(t, feed(t, o, data)))
		defer simd.Use(simd.Available()[min(1, len(simd.Available())-1)])()
		if o.Threads = 3; !bytes.Equal(fileOf(t, finished(t, feed(t, o, reversed))), want) {
			t.Error("the file depends on the order, the threads or the kernel")
		}
		if o.Seed = 2; bytes.Equal(fileOf(t, finished(t, feed(t, o, data))), want) {
			t.Error("the file does not depend on the seed")
		}
	}
	eachMethod(t, func(t *testing.T, o Options) {
		check(t, o, func(t *testing.T, o Options, data []labelled) *Trainer { return fed(t, o, data) })
	})
	t.Run("word lists", func(t *testing.T) { check(t, Options{Epochs: 1}, withList) })
}

func TestAddAllCountsAsAddDoes(t *testing.T) {
	var texts []string
	for i, d := range invented(1, 1, 6000) {
		if i%100 == 0 {
			d.text = strings.Repeat(d.text, 300) // several windows
		}
		texts = append(texts, d.text, "")
	}
	together, apart := fed(t, methods["counts"], nil), fed(t, methods["counts"], nil)
	err := together.AddAll("x", texts)
	for _, text := range slices.Backward(texts) { // so that other lines pass through the sample
		err = errors.Join(err, apart.Add("x", text))
	}
	var got, want bytes.Buffer
	if err := errors.Join(err, together.WriteCounts(&got), apart.WriteCounts(&want)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Error("the shards differ")
	}
}

func TestWordLists(t *testing.T) {
	// Counts have no use for a label that has no texts.
	for labels, o := range map[int]Options{3: {}, 2: {Epochs: NoRefinement}} {
		m := finished(t, withList(t, o, invented(1, 2, 30)))
		if a, b := m.Classify("quixotic"), m.Classify("wyvern"); a.Label != "l000" || b.Label != "l001" || len(m.Labels()) != labels {
			t.Errorf("got %v and %v among %v", a, b, m.Labels())
		}
	}
}

func TestDefaultsSuitAnyShapeOfData(t *testing.T) {
	for _, shape := range []struct {
		labels, lines int
		method        string
	}{{2, 10, "margin"}, {3, 1, "margin"}, {40, 20, "margin"}, {300, 12, "margin"}} {
		m, summary, err := fed(t, Options{}, invented(1, shape.labels, shape.lines)).Train()
		if err != nil || summary.Method != shape.method {
			t.Fatalf("%v: %+v, %v", shape, summary, err)
		}
		if got := accuracyOn(m, invented(2, shape.labels, 20)); got < 0.85 {
			t.Errorf("%v: accuracy %v", shape, got)
		}
	}
}

func TestLabelWithOneExampleAndUnd(t *testing.T) {
	m := trained(t, Options{}, append(invented(1, 2, 200), labelled{Und, "xq wy 1234 xqwy"}))
	if got := m.Classify("xq wy 1234"); got.Label != Und || got.Confidence == 0 {
		t.Errorf("got %v", got)
	}
}

func TestConfidenceIsCalibrated(t *testing.T) {
	noisy := func(seed uint64) []labelled {
		data := invented(seed, 2, 2500)
		for i := 0; i < len(data); i += 5 {
			data[i].label = data[i+1].label
		}
		return data
	}
	m, test := trained(t, Options{}, noisy(1)), noisy(2)
	var mean float64
	for _, d := range test {
		mean += m.Classify(d.text).Confidence / float64(len(test))
	}
	if accuracy := accuracyOn(m, test); math.Abs(mean-accuracy) > 0.06 {
		t.Errorf("mean confidence %v, accuracy %v", mean, accuracy)
	}
}

func TestSizeAndPlanes(t *testing.T) {
	for _, o := range []Options{{Size: 3000}, {Size: 9000, Planes: 1}, {Size: 9000, Planes: 8, NoIDF: true}, {Size: 5000, Epochs: NoRefinement}} {
		m := trained(t, o, invented(1, 6, 100))
		size := len(fileOf(t, m))
		if accuracy := accuracyOn(m, invented(2, 6, 50)); size > o.Size || size < o.Size*3/4 || size != m.Info().Size || accuracy < 0.9 {
			t.Errorf("%+v: %d bytes, accuracy %v", o, size, accuracy)
		}
	}
}

func TestSelectKeepsTheTellingRows(t *testing.T) {
	for _, epochs := range []int{0, NoRefinement, 1} {
		trainer := fed(t, Options{Select: 150, Epochs: epochs, Dim: 4096}, invented(1, 3, 200))
		if epochs == 1 {
			trainer = withList(t, Options{Select: 150, Epochs: 1, Dim: 4096}, invented(1, 3, 200))
		}
		m := finished(t, trainer)
		used, rows := 0, m.scoring.(*bundles).tables[0].Sparse()
		for row := range 4096 {
			if rows.Weight(0, row)|rows.Weight(1, row)|rows.Weight(2, row) != 0 {
				used++
			}
		}
		if accuracy := accuracyOn(m, invented(2, 3, 100)); used > 150 || accuracy < 0.9 {
			t.Errorf("epochs %d: %d rows in use, accuracy %v", epochs, used, accuracy)
		}
	}
}

func TestClassWeightsBreakTies(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options) {
		o.ClassWeights = map[string]float64{"b": 8}
		if got := trained(t, o, []labelled{{"a", "the same"}, {"b", "the same"}}).Classify("the same"); got.Label != "b" {
			t.Errorf("got %v", got)
		}
	})
}

func TestCodes(t *testing.T) {
	trainer := fed(t, Options{}, nil)
	for i := range uint32(100) {
		if err := trainer.AddCodes(fmt.Sprint(i%2), []hdc.Code{i % 2 << 31, (i + 1) * 0x9E3779B1}); err != nil {
			t.Fatal(err)
		}
	}
	costs := make([]float32, 2)
	if !finished(t, trainer).CodeCosts(costs, []hdc.Code{1 << 31}) || costs[1] != 0 || costs[0] < 1 {
		t.Errorf("costs %v", costs)
	}
	if trainer.Add("0", "text") == nil {
		t.Error("a text was accepted among codes")
	}
}

func TestTrainerErrors(t *testing.T) {
	for _, o := range []Options{{Dim: -1}, {Dense: true, Dim: 100}, {Dense: true, Size: 5}, {NGrams: []int{0}}, {Planes: 3}, {Epochs: -2}, {ClassWeights: map[string]float64{"a": 0}}} {
		if _, err := NewTrainer(o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
	for want, trainer := range map[string]*Trainer{
		"no examples":        fed(t, Options{}, nil),
		"anything to encode": fed(t, Options{Fold: ASCII}, []labelled{{"a", "да"}, {"b", "нет"}}),
		"do not fit":         fed(t, Options{Size: 100}, invented(1, 2, 5)),
		"did you mean":       fed(t, Options{ClassWeights: map[string]float64{"l00": 2}}, invented(1, 2, 5)),
	} {
		if _, _, err := trainer.Train(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	trainer := fed(t, Options{}, nil)
	if trainer.Add("", "x") == nil || trainer.Add("a\tb", "x") == nil || trainer.AddWord("a", "x", -1) == nil {
		t.Error("a bad label or count was accepted")
	}
}

func TestHugeDimensionIsRefusedAtOnce(t *testing.T) {
	for labels, o := range map[int]Options{33: {Dim: 1 << 24}, 513: {Dense: true, Dim: 1 << 20}} {
		trainer := fed(t, o, invented(1, labels-1, 1))
		if err := trainer.Add("one more", "text"); err == nil || !strings.Contains(err.Error(), "gigabytes") {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}

func TestSampleIsBounded(t *testing.T) {
	trainer := fed(t, methods["counts"], append(invented(1, 1, 9000), labelled{"l000", strings.Repeat("long ", 1<<17)}))
	size := 0
	for _, line := range trainer.corpora()[0].Items {
		size += line.Bytes
	}
	if size > calibrationBytes || size < calibrationBytes/4 {
		t.Errorf("the sample has %d bytes", size)
	}
}

func TestCodesAreNotCalledRefined(t *testing.T) {
	trainer := fed(t, Options{Method: Counts, Epochs: 1}, nil)
	if err := errors.Join(trainer.AddCodes("a", []hdc.Code{1}), trainer.AddCodes("b", []hdc.Code{1 << 31})); err != nil {
		t.Fatal(err)
	}
	if _, summary, err := trainer.Train(); err != nil || summary.Method != "counts" {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestCountsDoubtAnUnknownLanguage(t *testing.T) {
	m := trained(t, methods["counts"], invented(1, 8, 600))
	var known, unknown, und float64
	for _, d := range invented(2, 16, 50) {
		got := m.Classify(d.text)
		if d.label < "l008" {
			known += got.Confidence / 400
			continue
		}
		unknown += got.Confidence / 400
		if got.Label == Und {
			und += 1.0 / 400
		}
	}
	if known < 0.9 || unknown > 0.3 || und < 0.3 {
		t.Errorf("mean confidence is %v in known languages, and %v in others, of which %v are und", known, unknown, und)
	}
}

func TestConfidenceFallsOnAnotherLanguage(t *testing.T) {
	m := trained(t, Options{}, comments(t, "train"))
	var own, other float64
	for _, d := range comments(t, "test") {
		own += m.Classify(d.text).Confidence / float64(len(comments(t, "test")))
	}
	portuguese := []string{"Muito obrigado, isso foi muito útil para mim", "Não consigo abrir o ficheiro depois da atualização", "Alguém sabe a que horas fecha a loja hoje?"}
	for _, text := range portuguese {
		other += m.Classify(text).Confidence / float64(len(portuguese))
	}
	if own < 0.9 || other > 0.5 {
		t.Errorf("confidence is %v in its own languages, and %v in another", own, other)
	}
}

func TestSeveralLabelsAText(t *testing.T) {
	trainer, data := fed(t, Options{}, nil), invented(1, 4, 300)
	for i := 0; i < len(data); i += 4 {
		a, b := data[i+i/4%3], data[i+(i/4+1)%3] // the fourth language is no label
		err := errors.Join(trainer.Add(a.label, a.text), trainer.AddSet([]string{b.label, a.label, b.label}, a.text+b.text), trainer.AddSet(nil, data[i+3].text))
		if err != nil {
			t.Fatal(err)
		}
	}
	m, summary, err := trainer.Train()
	if err != nil || !summary.Several || summary.Labels != 3 || summary.Lines != 900 || len(m.Info().Thresholds) != 3 {
		t.Fatalf("%+v, %v", summary, err)
	}
	test, right := invented(2, 4, 50), 0
	for i := 0; i < len(test); i += 4 {
		for text, want := range map[string][]string{test[i].text: {"l000"}, test[i+1].text + test[i+2].text: {"l001", "l002"}, test[i+3].text: nil} {
			var got []string
			for _, r := range m.ClassifySet(nil, text) {
				got = append(got, r.Label)
			}
			slices.Sort(got)
			if slices.Equal(got, want) {
				right++
			}
		}
	}
	if right < 135 {
		t.Errorf("%d of 150 sets are right", right)
	}
	if fed(t, methods["counts"], nil).AddSet([]string{"a", "b"}, "text") == nil || trainer.AddSet([]string{""}, "text") == nil {
		t.Error("counts took several labels, or an empty label was accepted")
	}
}
