package profile

import (
	"flag"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/race"
	"github.com/hdlang/hdlang/internal/simd"
)

func init() {
	testing.Init()
	_ = flag.Set("rapid.seed", "1")
}

var awkwardTexts = []string{
	"", " ", "a", "123 !!!", "\xff\xfe", "danke schön", "hello мир", "ᚠᚢᚦ", "𝐛𝐨𝐥𝐝 cafe\u0301 &amp; <b>x</b> @y 😀",
	strings.Repeat("merci beaucoup, спасибо ", 700), strings.Repeat(" ", 9000) + "gracias",
}

// plainDistance is the distance to a label by bitset alone.
func plainDistance(m *Model, text, label string) (distance int) {
	b := m.scoring.(*bundles)
	t := b.tables[slices.IndexFunc(b.tables, func(t table) bool { return slices.Contains(t.Labels(), label) })]
	column := slices.Index(t.Labels(), label)
	b.inputs(text, t.scripts, func(in learn.Input) {
		if t.Dense() != nil {
			distance = int(in.Vector.BitSet().SymmetricDifferenceCardinality(t.Dense().At(column).BitSet()))
			return
		}
		var v hdc.Sparse
		v.Bundle(t.Info().Dim, in.Codes)
		for p := range t.Info().Planes {
			distance += int(v.BitSet().SymmetricDifference(t.Sparse().Plane(column, p)).IntersectionCardinality(v.BitSet())) << p
		}
	})
	return distance
}

func TestDistancesEqualBitset(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options) {
		o.Dim = 1024
		m := trained(t, o, comments(t, "train"))
		rapid.Check(t, func(t *rapid.T) {
			text := rapid.StringOfN(rapid.RuneFrom([]rune(" aeinrst!éдао")), 0, 200, -1).Draw(t, "text")
			if !o.Dense && len(text)%8 == 0 {
				text = strings.Repeat(text+" ", 2*fold.Window/(len(text)+1))
			}
			for _, r := range m.Rank(nil, text, 6) {
				if r.Label != Und && r.Distance != plainDistance(m, text, r.Label) {
					t.Fatalf("%s is at %d, want %d", r.Label, r.Distance, plainDistance(m, text, r.Label))
				}
			}
		})
	})
}

func TestEveryCallAndKernelAgrees(t *testing.T) {
	texts := slices.Clone(awkwardTexts)
	for _, c := range comments(t, "test") {
		texts = append(texts, c.text)
	}
	eachMethod(t, func(t *testing.T, o Options) {
		m := trained(t, o, comments(t, "train"))
		want := m.ClassifyAll(nil, texts)
		for _, k := range simd.Available() {
			restore := simd.Use(k)
			var wg sync.WaitGroup
			for i, text := range texts {
				wg.Go(func() { checkCalls(t, m, text, want[i]) })
			}
			wg.Wait()
			restore()
		}
	})
}

func checkCalls(t *testing.T, m *Model, text string, want Result) {
	ranked := m.Rank(nil, text, 100)
	if a, b := m.Classify(text), m.ClassifyBytes([]byte(text)); a != want || b != want || ranked[0] != want {
		t.Errorf("%.30q: got %v, %v and %v; want %v", text, a, b, ranked[0], want)
	}
	var total float64
	for i, r := range ranked {
		if total += r.Confidence; i > 1 && r.Confidence > ranked[i-1].Confidence {
			t.Errorf("%.30q: %v is out of order", text, ranked)
		}
		if p, err := m.Probability(text, r.Label); r.Label != Und && (err != nil || p != r.Confidence) {
			t.Errorf("%.30q: the probability of %v is %v, %v", text, r, p, err)
		}
	}
	if !(total >= 0 && total <= 1.001) {
		t.Errorf("%.30q: confidences add up to %v", text, total)
	}
}

func TestNothingToEncodeIsUnd(t *testing.T) {
	eachMethod(t, func(t *testing.T, o Options) {
		m := trained(t, o, comments(t, "train"))
		for _, text := range []string{"", " \n", "\xff", "<br>", "ᚠᚢᚦ ᚨᚱᚲ", "ᚠᚢᚦ!"} {
			if got := m.Classify(text); got != (Result{Label: Und}) {
				t.Errorf("%q gives %v", text, got)
			}
		}
	})
}

func TestAnswerDependsOnAllOfALongText(t *testing.T) {
	var en, de strings.Builder
	for _, c := range comments(t, "train") {
		if b := map[string]*strings.Builder{"en": &en, "de": &de}[c.label]; b != nil {
			b.WriteString(c.text + "\n")
		}
	}
	eachMethod(t, func(t *testing.T, o Options) {
		m := trained(t, o, comments(t, "train"))
		if got := m.Classify(strings.Repeat(en.String(), 10) + strings.Repeat(de.String(), 40)); got.Label != "de" {
			t.Errorf("got %v", got)
		}
	})
}

func TestTiesGoToTheFirstLabel(t *testing.T) {
	for _, o := range []Options{methods["counts"], methods["bundling"]} {
		m := trained(t, o, []labelled{{"b", "the same"}, {"a", "the same"}})
		if got := m.Rank(nil, "the same", 2); got[0].Label != "a" || got[0].Distance != got[1].Distance || got[0].Confidence != 0.5 {
			t.Errorf("got %v", got)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	if race.Enabled() {
		t.Skip("the race detector empties pools at random")
	}
	eachMethod(t, func(t *testing.T, o Options) {
		m := trained(t, o, comments(t, "train"))
		results, costs, raw := make([]Result, 0, 64), make([]float32, 6), []byte("guten Tag")
		if n := testing.AllocsPerRun(5, func() {
			for _, text := range awkwardTexts {
				m.Classify(text)
				m.Rank(results, text, 3)
				m.Costs(costs, text)
				_, _ = m.Probability(text, "de")
			}
			m.ClassifyBytes(raw)
			m.ClassifyAll(results, awkwardTexts)
		}); n > 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestOnly(t *testing.T) {
	m := trained(t, Options{}, comments(t, "train"))
	view, err := m.Only("en", "de")
	if err != nil || !slices.Equal(view.Candidates(), []string{"de", "en"}) || len(m.Candidates()) != 6 {
		t.Fatalf("candidates %v, %v", view.Candidates(), err)
	}
	for _, c := range comments(t, "test") {
		if r := view.Classify(c.text); !slices.Contains([]string{"de", "en", Und}, r.Label) || c.label == "ru" && r.Label != Und {
			t.Errorf("%q gives %v", c.text, r)
		}
	}
	costs := make([]float32, 6)
	if !view.Costs(costs, "thanks for the video") || costs[1] != 0 || costs[0] <= 0 || !math.IsInf(float64(costs[2]), 1) {
		t.Errorf("costs %v", costs)
	}
	if _, err := view.Only("fr"); err == nil {
		t.Error("a view took back a label that it had left out")
	}
	for name, want := range map[string]string{"hi": `"hi-Latn"`, "EN": `"en"`, "de-AT": `"de"`, "french": `"fr"`} {
		if _, err := m.Only(name); err == nil || !strings.Contains(err.Error(), "did you mean "+want) {
			t.Errorf("%s: got %v, want a hint of %s", name, err, want)
		}
	}
}

func TestPriors(t *testing.T) {
	m := trained(t, methods["counts"], []labelled{{"a", "the same"}, {"b", "the same"}})
	view, err := m.WithPriors(map[string]float64{"b": 4})
	if got := view.Classify("the same"); err != nil || got.Label != "b" || math.Abs(got.Confidence-0.8) > 0.001 {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []map[string]float64{{"b": 0}, {"b": math.NaN()}, {"c": 1}} {
		if _, err := m.WithPriors(bad); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}
