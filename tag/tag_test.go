package tag

import (
	"flag"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the flag exists, and the command line may still set it
	os.Exit(m.Run())
}

func taggerOf(t *testing.T, model *profile.Model, only ...string) *Tagger {
	t.Helper()
	var err error
	if len(only) > 0 {
		if model, err = model.Only(only...); err != nil {
			t.Fatal(err)
		}
	}
	tagger, err := New(model)
	if err != nil {
		t.Fatal(err)
	}
	return tagger
}

func bracketed(spans []Span) string {
	var parts []string
	for _, s := range spans {
		parts = append(parts, "["+s.Text+"]"+s.Tag)
	}
	return strings.Join(parts, " ")
}

func tagsOf(spans []Span) (tags []string) {
	for _, s := range spans {
		tags = append(tags, s.Tag)
	}
	return tags
}

func TestSpans(t *testing.T) {
	for _, c := range []struct{ only, text, want string }{
		{"", "", ""},
		{"", "12:30 :) @ana", "[12:30 :) @ana]other"},
		{"", " Yesterday, 3 of us walked to the station! ", "[Yesterday, 3 of us walked to the station!]en"},
		{"", "Gestern hat uns Giovanni Rossi in der Stadt besucht.", "[Gestern hat uns Giovanni Rossi in der Stadt besucht.]de"},
		{"", "I would love to come with you, ¡pero mañana tengo que trabajar!", "[I would love to come with you,]en [¡pero mañana tengo que trabajar!]es"},
		{"", "I WOULD LOVE TO COME WITH YOU PERO MAÑANA TENGO QUE TRABAJAR", "[I WOULD LOVE TO COME WITH YOU]en [PERO MAÑANA TENGO QUE TRABAJAR]es"},
		{"", "我们今天要去meeting然后吃饭", "[我们今天要去]zh-Hans [meeting]en [然后吃饭]zh-Hans"},
		{"", "kal meeting hai, please time pe aana", "[kal]hi-Latn [meeting]en [hai,]hi-Latn [please time]en [pe aana]hi-Latn"},
		{"", "Mae'r plant yn chwarae yn yr ardd heno.", "[Mae'r plant yn chwarae yn yr ardd heno.]cy"},
		{"", "O grupo presentou hoxe o seu informe sobre a xuventude.", "[O grupo presentou hoxe o seu informe sobre a xuventude.]gl"},
		{"", "the new router runs at 5.0gHZ now", "[the new router runs at 5.0gHZ now]en"},
		{"en es", "qué bonito día #GoodMorning", "[qué bonito día]es [#GoodMorning]en"},
		{"de tr", "Morgen habe ich eine Prüfung, ders çalışacağım.", "[Morgen habe ich eine Prüfung,]de [ders çalışacağım.]tr"},
		{"en", "hello привет world", "[hello]en [привет]und [world]en"},
	} {
		got := taggerOf(t, langid.Model(), strings.Fields(c.only)...).Tag(c.text)
		if got := bracketed(got.Spans); got != c.want {
			t.Errorf("among %q:\n got %s\nwant %s", c.only, got, c.want)
		}
	}
}

func TestANameIsInALanguageOfItsScript(t *testing.T) {
	w := fitted
	w.Name = 0
	tagger := &Tagger{labeller: newSwitcher(langid.Model(), w)}
	if got := tagsOf(tagger.Tag("we have been living in Москва for years").Spans); len(got) != 3 || got[1] == "en" {
		t.Errorf("the spans are %v", got)
	}
}

func TestTokensKeepTheirSplit(t *testing.T) {
	r := taggerOf(t, langid.Model(), "en", "es").TagTokens([]string{"the weather", "", "@ana", "mañana!", "42"})
	if got, want := bracketed(r.Tokens), "[the weather]en []other [@ana]other [mañana!]es [42]other"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := []Share{{"en", 11.0 / 18}, {"es", 7.0 / 18}}; !slices.Equal(r.Shares, want) {
		t.Errorf("shares are %v, want %v", r.Shares, want)
	}
}

func TestLongTextSwitchesAcrossWindows(t *testing.T) {
	const english, french = "The children were playing in the garden while we talked. ", "Nous avons mangé avec nos voisins hier soir. "
	tagger := taggerOf(t, langid.Model())
	for n := 1; n < 24; n++ {
		r := tagger.Tag(strings.Repeat(english, n) + strings.Repeat(french, 30))
		if got := tagsOf(r.Spans); !slices.Equal(got, []string{"en", "fr"}) || r.Spans[1].Start != n*len(english) {
			t.Errorf("after %d sentences: spans are %v, and the last starts at %d", n, got, r.Spans[len(got)-1].Start)
		}
	}
}

func TestLongTextInOneLanguageIsOneSpan(t *testing.T) {
	data, err := os.ReadFile("../testdata/comments/train.tsv")
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for line := range strings.Lines(string(data)) {
		label, text, _ := strings.Cut(line, "\t")
		texts[label] += text
	}
	for _, label := range []string{"de", "en", "es", "fr", "ru"} {
		if got := tagsOf(taggerOf(t, langid.Model()).Tag(texts[label]).Spans); !slices.Equal(got, []string{label}) {
			t.Errorf("%s has the spans %v", label, got)
		}
	}
}

func TestOffsets(t *testing.T) {
	pieces := rapid.OneOf(rapid.StringN(0, 4, -1), rapid.SampledFrom([]string{
		" ", " ", "\n", "the ", "mañana", "hai", "我们", "コーヒー", "ภาษาไทย", "привет", "हिन्दी", "'", "-", ".", ":", ")", "<", "3", "#", "@",
		"<b>", "&amp;", "&#233;", "www.a.com/é", "👍🏽", "\u200D", "\u0301", "🇮", "\xff", "\xe4\xb8", strings.Repeat("la maison ", 70),
	}))
	for name, tagger := range map[string]*Tagger{
		"all": taggerOf(t, langid.Model()), "two": taggerOf(t, langid.Model(), "en", "zh-Hans"), "trained": taggerOf(t, sampleModel(t, profile.Options{})),
	} {
		var reused Result
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			text := strings.Join(rapid.SliceOfN(pieces, 0, 30).Draw(t, "pieces"), "")
			r := tagger.Tag(text)
			checkOffsets(t, text, r.Tokens)
			checkOffsets(t, text, r.Spans)
			checkSummary(t, r)
			if tagger.TagInto(&reused, text); !slices.Equal(reused.Tokens, r.Tokens) || !slices.Equal(reused.Spans, r.Spans) {
				t.Fatalf("a second time gives %v, not %v", reused, r)
			}
		}))
	}
}

func checkOffsets(t *rapid.T, text string, spans []Span) {
	boundaries := map[int]bool{len(text): true}
	for i := range text {
		boundaries[i] = true
	}
	end := 0
	for _, s := range spans {
		if s.Start < end || s.End <= s.Start || !boundaries[s.Start] || !boundaries[s.End] || s.Text != text[s.Start:s.End] || s.Tag == "" {
			t.Fatalf("%+v follows byte %d", s, end)
		}
		end = s.End
	}
	if utf8.ValidString(text) && strings.Count(bracketed(spans), "我") != strings.Count(text, "我") {
		t.Fatalf("letters are missing from %v", spans)
	}
}

func checkSummary(t *rapid.T, r Result) {
	for _, token := range r.Tokens {
		if !slices.ContainsFunc(r.Spans, func(s Span) bool {
			return s.Start <= token.Start && token.End <= s.End && (token.Tag == s.Tag || token.Tag == Other)
		}) {
			t.Fatalf("%+v is in no span with its tag", token)
		}
	}
	if tags := tagsOf(r.Spans); len(slices.Compact(slices.Clone(tags))) != len(tags) {
		t.Fatalf("neighbouring spans share a tag: %v", tags)
	}
	var sum float64
	for _, s := range r.Shares {
		sum += s.Fraction
	}
	if len(r.Shares) > 0 && math.Abs(sum-1) > 1e-9 {
		t.Fatalf("shares are %v", r.Shares)
	}
}

func TestViterbiIsCheapest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const languages = 3
		l := newLattice(&penalties{prior: make([]cost, languages)})
		l.reset()
		paths := 1
		for range rapid.IntRange(1, 6).Draw(t, "words") {
			l.add(word{switchCost: rapid.Int32Range(0, 50).Draw(t, "switchCost")}, rapid.SliceOfN(rapid.Int32Range(0, 99), languages, languages).Draw(t, "row"))
			paths *= languages
		}
		total := func(path []int) (sum int32) {
			for i, w := range l.words {
				if sum += l.row(i)[path[i]]; i > 0 && path[i] != path[i-1] {
					sum += w.switchCost
				}
			}
			return sum * fullWeight
		}
		least := int32(math.MaxInt32)
		for number := range paths {
			var path []int
			for range l.words {
				path, number = append(path, number%languages), number/languages
			}
			least = min(least, total(path))
		}
		if got := l.viterbi([]int{0, 1, 2}, false); got != least || total(l.path[:]) != least {
			t.Fatalf("got %d by a path of %d, want %d", got, total(l.path[:]), least)
		}
	})
}

// randomLattice has words with costs that are about as high as the penalties.
func randomLattice(t *rapid.T) *lattice {
	const languages = 20
	row := rapid.SliceOfN(rapid.Int32Range(0, 30), languages, languages)
	l := newLattice(&penalties{prior: row.Draw(t, "prior"), extra: row.Draw(t, "extra"), common: 1, growth: 1})
	l.reset()
	l.before = rapid.IntRange(-1, languages-1).Draw(t, "before")
	for range rapid.IntRange(1, 9).Draw(t, "words") {
		w := word{switchCost: rapid.Int32Range(0, 3).Draw(t, "switchCost"), weight: rapid.Int32Range(1, fullWeight).Draw(t, "weight")}
		l.add(w, row.Draw(t, "row"))
	}
	return &l
}

func TestBestAloneIsCheapest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := randomLattice(t)
		totals := make([]int32, len(l.prior))
		for language := range totals {
			if language != l.before {
				totals[language] = l.prior[language] * fullWeight
			}
			for i, w := range l.words {
				totals[language] += l.row(i)[language] * w.weight
			}
		}
		if got := l.bestAlone(); got != slices.Index(totals, slices.Min(totals)) {
			t.Fatalf("got %d, of the totals %v", got, totals)
		}
	})
}

func TestEveryLanguageThatPaysIsHopeful(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := randomLattice(t)
		l.first = rapid.IntRange(0, len(l.prior)-1).Draw(t, "first")
		l.viterbi([]int{0}, true)
		l.findHopeful()
		for language := range l.prior {
			var saved int32 // if switches were free
			for i, w := range l.words {
				saved += max(l.row(i)[0]-l.row(i)[language], 0) * w.weight
			}
			if saved > l.penalty(language) && !slices.Contains(l.hopeful, language) {
				t.Fatalf("language %d saves %d, and is not among %v", language, saved, l.hopeful)
			}
		}
	})
}

func TestConcurrentUse(t *testing.T) {
	const text = "kal meeting hai, please time pe aana"
	for _, tagger := range []*Tagger{taggerOf(t, langid.Model()), taggerOf(t, sampleModel(t, profile.Options{}))} {
		want := tagger.Tag(text)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				for range 50 {
					if got := tagger.Tag(text); !reflect.DeepEqual(got, want) {
						t.Errorf("got %v, want %v", got, want)
					}
				}
			})
		}
		group.Wait()
	}
}

func TestNilAndZeroValues(t *testing.T) {
	for _, model := range []*profile.Model{nil, {}, new(profile.Model).Attach(Kind, nil)} {
		if _, err := New(model); err == nil {
			t.Errorf("New took %v", model)
		}
	}
	if got, want := bracketed(new(Tagger).Tag("kal 5").Tokens), "[kal]und [5]other"; got != want {
		t.Errorf("the zero Tagger gives %s, want %s", got, want)
	}
	var trainer Trainer
	if _, _, err := trainer.Train(); err == nil {
		t.Error("learned from nothing")
	}
	if err := trainer.Add([]string{"kal"}, []string{"hi"}); err != nil {
		t.Fatal(err)
	}
	if _, _, err := trainer.Train(); err != nil {
		t.Error(err)
	}
}
