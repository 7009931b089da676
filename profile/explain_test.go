package profile_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

// modelToExplain learns the sample comments and, in other scripts, a few lines more.
func modelToExplain(t testing.TB, o profile.Options) (m *profile.Model, texts []string) {
	t.Helper()
	data, err := os.ReadFile("../testdata/comments/train.tsv")
	if err != nil {
		t.Fatal(err)
	}
	trainer, err := profile.NewTrainer(o)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data) + "ru\tэто очень хороший день\nuk\tце дуже гарний день\nel\tκαλημέρα σε όλους\nzh\t今天天气很好\nja\t今日はいい天気です\n") {
		label, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if err := trainer.Add(label, text); err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	if m, _, err = trainer.Train(); err != nil {
		t.Fatal(err)
	}
	return m, texts
}

var settingsToExplain = map[string]profile.Options{
	"default":   {},
	"counted":   {Epochs: profile.NoRefinement},
	"colliding": {Dim: 64, Planes: 2, Words: profile.WordPairs, Fold: profile.Symbols},
	"ascii":     {Fold: profile.ASCII, Words: profile.NoWords, NGrams: []int{5}},
	"dense":     {Dense: true},
	"unigrams":  {Dense: true, NGrams: []int{1, 4}, Epochs: profile.NoRefinement},
}

// checkExplanation holds an explanation to the model, and returns how much of
// the differences in distance it left as a remainder, and their whole.
func checkExplanation(t *testing.T, m *profile.Model, text string) (remainder, whole float64) {
	t.Helper()
	e := m.Explain(text, 3)
	if _, err := json.Marshal(e); err != nil {
		t.Fatalf("%.40q: %v", text, err)
	}
	if want := m.Classify(text); e.Result != want || want.Confidence > 0 && e.Comparisons[0].Nearest[0].Result != want {
		t.Fatalf("%.40q: explained as %v, classified as %v", text, e.Result, want)
	}
	ranked := m.Rank(nil, text, profile.MaxLabels)
	for _, c := range e.Comparisons {
		for i, n := range c.Nearest {
			if !n.Excluded && e.Confidence > 0 && !slices.Contains(ranked, n.Result) {
				t.Fatalf("%.40q: %v is not in %v", text, n.Result, ranked)
			}
			if before := c.Nearest[max(i-1, 0)]; !n.Excluded && float64(n.Distance-before.Distance)+n.Offset-before.Offset < -0.01 {
				t.Fatalf("%.40q: %v ranks after %v", text, n, before)
			}
			for _, list := range [][]profile.Feature{c.Words, c.Features} {
				var sum float64
				for _, f := range list {
					if sum += f.Pulls[0] - f.Pulls[i]; f.Kind == profile.Remainder {
						remainder += math.Abs(f.Pulls[0] - f.Pulls[i])
					}
				}
				want := float64(n.Distance - c.Nearest[0].Distance)
				if whole += math.Abs(want); math.Abs(sum-want) > 1e-3 {
					t.Fatalf("%.40q: pulls add up to %v, and distances differ by %v", text, sum, want)
				}
			}
		}
	}
	return remainder, whole
}

func TestPullsAddUpToDistances(t *testing.T) {
	for name, o := range settingsToExplain {
		t.Run(name, func(t *testing.T) {
			m, lines := modelToExplain(t, o)
			only, err := m.Only("en", "de", "uk")
			if err != nil {
				t.Fatal(err)
			}
			biased, err := m.WithPriors(map[string]float64{"fr": 50})
			if err != nil {
				t.Fatal(err)
			}
			texts := []string{
				"", "a", "!!! 42", "\xff\xfe", "ภาษาไทย", "no no no nooooo", "今天 iPhone 天気です", "<b>Das</b> ist @you https://a.b/c 😂",
				strings.Repeat(strings.Join(lines, " "), 2), strings.Repeat("очень хороший день! ", 300) + "the end", strings.Repeat("ab", 5000),
			}
			random := rand.New(rand.NewPCG(1, 2))
			for range 20 {
				texts = append(texts, lines[random.IntN(len(lines))], lines[random.IntN(len(lines))]+" "+lines[len(lines)-1-random.IntN(5)])
			}
			var remainder, whole float64
			for _, text := range texts {
				for _, m := range []*profile.Model{m, only, biased} {
					r, w := checkExplanation(t, m, text)
					remainder, whole = remainder+r, whole+w
				}
			}
			// A remainder makes any pulls add up, so a sparse model may have none. A vote
			// is least like a sum where a few n-grams have most of it, as unigrams do.
			if whole == 0 || !o.Dense && remainder != 0 || remainder > whole/3 {
				t.Errorf("%.0f of %.0f is not explained", remainder, whole)
			}
		})
	}
}

func TestWordsPullTowardTheirLanguage(t *testing.T) {
	for _, name := range []string{"default", "counted", "dense"} {
		m, _ := modelToExplain(t, settingsToExplain[name])
		m, _ = m.Only("en", "de")
		c := m.Explain("The nicht, the", 2).Comparisons[0]
		got := map[string]string{}
		for _, f := range c.Words {
			if f.Kind == profile.Word && f.Text != "," {
				got[f.Text] = fmt.Sprint(c.Nearest[slices.Index(f.Pulls, slices.Max(f.Pulls))].Label, f.Count)
			}
		}
		if got["nicht"] != "de1" && got["nicht,"] != "de1" || got["the"] != "en2" {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestExplainScriptsAndOutsiders(t *testing.T) {
	m, _ := modelToExplain(t, settingsToExplain["counted"])
	e := m.Explain("the очень хороший день", 2)
	if len(e.Comparisons) != 2 || e.Comparisons[0].Text != "очень хороший день" || !slices.Equal(e.Comparisons[1].Scripts, []string{"Latin"}) {
		t.Fatalf("%+v", e.Comparisons)
	}
	if i := slices.IndexFunc(e.Comparisons[0].Features, func(f profile.Feature) bool { return f.Kind == profile.Word && f.Text == "очень" }); i < 0 || e.Comparisons[0].Features[i].Count != 1 {
		t.Errorf("the word is not there once: %+v", e.Comparisons[0].Features)
	}
	m, _ = m.Only("uk")
	if n := m.Explain("это очень хороший день", 2).Comparisons[0].Nearest; len(n) != 2 || n[0].Label != "uk" || n[1].Label != "ru" || !n[1].Excluded {
		t.Errorf("%+v", n)
	}
}

func TestExplainBoundsItsLists(t *testing.T) {
	m, _ := modelToExplain(t, profile.Options{NGrams: []int{4, 5, 6}})
	random, text := rand.New(rand.NewPCG(3, 4)), make([]byte, 60_000)
	for i := range text {
		text[i] = "abcdefghijklmnopqrstuvwxyz  "[random.IntN(28)]
	}
	checkExplanation(t, m, string(text))
	if f := m.Explain(string(text), 2).Comparisons[0].Features; len(f) != 1<<16+1 || f[1<<16].Kind != profile.Remainder {
		t.Errorf("%d features", len(f))
	}
}

func BenchmarkExplain(b *testing.B) {
	for _, name := range []string{"default", "dense"} {
		m, lines := modelToExplain(b, settingsToExplain[name])
		for size, text := range map[string]string{"sentence": lines[0], "document": strings.Repeat(strings.Join(lines[:192], " "), 100)} {
			b.Run(name+"/"+size, func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					m.Explain(text, 3)
				}
			})
		}
	}
}
