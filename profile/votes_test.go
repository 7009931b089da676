package profile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/internal/container"
	"github.com/hdlang/hdlang/internal/simd"
)

var byVotes = Options{Method: Votes}

// tagged gives made-up languages the codes of real ones.
func tagged(data []labelled) []labelled {
	var codes []string
	for code := 0; len(codes) < 100; code++ {
		name := string([]byte{'a' + byte(code/26), 'a' + byte(code%26)})
		if _, err := language.ParseBase(name); err == nil {
			codes = append(codes, name)
		}
	}
	data = slices.Clone(data)
	for i := range data {
		var n int
		_, _ = fmt.Sscanf(data[i].label, "l%d", &n)
		data[i].label = codes[n]
	}
	return data
}

func TestVotesLearnLanguages(t *testing.T) {
	if right := accuracyOn(trained(t, byVotes, comments(t, "train")), comments(t, "test")); right < 0.95 {
		t.Errorf("%v of the comments are right", right)
	}
	for _, size := range []int{30e3, 60e3, 1e6} {
		m := trained(t, Options{Method: Votes, Size: size}, invented(1, 20, 200))
		if right := accuracyOn(m, invented(2, 20, 20)); right < 0.97 || m.Info().Size > size {
			t.Errorf("in %d of %d bytes, %v are right", m.Info().Size, size, right)
		}
	}
}

func TestVotesAreChosenForManyLanguages(t *testing.T) {
	topics := tagged(invented(1, 40, 20))
	for i := range topics {
		topics[i].text += " and that is all of it"
	}
	for _, c := range []struct {
		data []labelled
		want string
	}{{tagged(invented(1, 40, 20)), "votes"}, {tagged(invented(1, 8, 20)), "margin"}, {invented(1, 40, 20), "margin"}, {topics, "margin"}} {
		if _, summary, err := fed(t, Options{}, c.data).Train(); err != nil || summary.Method != c.want {
			t.Errorf("%d lines like %v: got %+v, %v, want %s", len(c.data), c.data[0], summary, err, c.want)
		}
	}
}

func TestVotesDoNotDependOnOrderThreadsOrKernel(t *testing.T) {
	data := invented(1, 20, 60)
	want := fileOf(t, trained(t, Options{Method: Votes, Threads: 1}, data))
	slices.Reverse(data)
	for _, kernel := range simd.Available() {
		restore := simd.Use(kernel)
		if !bytes.Equal(fileOf(t, trained(t, Options{Method: Votes, Threads: 3}, data)), want) {
			t.Errorf("the file differs with %v", kernel)
		}
		restore()
	}
}

func withLists(t *testing.T, o Options, lists map[string]string) *Model {
	t.Helper()
	trainer := fed(t, o, nil)
	for name, list := range lists {
		label, source, _ := strings.Cut(name, "/")
		for entry := range strings.FieldsSeq(list) {
			word, number, _ := strings.Cut(entry, ":")
			var count float64
			_, _ = fmt.Sscan(number, &count)
			if err := trainer.AddWordFrom(source, label, word, count); err != nil {
				t.Fatal(err)
			}
		}
	}
	return finished(t, trainer)
}

func TestListsAloneAndTheirScales(t *testing.T) {
	// Merged into one list, the large counts would drown "gift".
	m := withLists(t, Options{}, map[string]string{
		"de/small": "gift:50 und:50 danke:1", "de/large": "und:9e9 bitte:1e8", "en": "gift:1 the:900 thanks:99",
	})
	for text, want := range map[string]string{"gift": "de", "thanks": "en", "bitte": "de"} {
		if got := m.Classify(text); got.Label != want {
			t.Errorf("%s is %v, want %s", text, got, want)
		}
	}
}

func TestBorrowedWordsStayWithTheirLanguage(t *testing.T) {
	var hub, borrower strings.Builder
	for i := range 400 {
		word := fmt.Sprintf("w%c%cth", 'a'+i%20, 'a'+i/20)
		fmt.Fprintf(&hub, "%s:%d ", word, 2000-4*i)
		fmt.Fprintf(&borrower, "%s:%d k%c%cnaa:9000 ", word, 1000-2*i, 'a'+i%20, 'a'+i/20)
	}
	lists := map[string]string{"hub": hub.String() + "birthday:1000", "borrower": borrower.String() + "birthday:9000"}
	cleaned := withLists(t, Options{Languages: map[string]Language{"hub": {Prior: 4}}}, lists).WithFlatPriors()
	if got := cleaned.Classify("birthday"); got.Label != "hub" || cleaned.Classify("kbcnaa").Label != "borrower" {
		t.Errorf("a borrowed word is %v, and an own one %v", got, cleaned.Classify("kbcnaa"))
	}
	if got := withLists(t, Options{}, lists).Classify("birthday"); got.Label != "borrower" {
		t.Errorf("with no hub, the word is %v", got)
	}
}

func TestCommonWordsAreRememberedAsPeopleTypeThem(t *testing.T) {
	var rare strings.Builder
	for i := range 400 {
		fmt.Fprintf(&rare, " w%c%cth:1", 'a'+i%20, 'a'+i/20)
	}
	m := withLists(t, Options{}, map[string]string{"en": "friend:900 way:800 have:700" + rare.String(), "wo": "waay:1 dafa:9000 hav:9000"})
	for text, want := range map[string]string{"frnd": "en", "friendd": "en", "waaaaaay": "en", "hav": "wo"} {
		if got, word := m.Classify(text), m.Explain(text, 2).Comparisons[0].Words[0]; got.Label != want || word.Source != Remembered {
			t.Errorf("%q is %v by %+v, want %s from memory", text, got, word, want)
		}
	}
}

func TestHashtagsAloneAreDivided(t *testing.T) {
	m := withLists(t, Options{}, map[string]string{"en": "good:9 morning:5 everyone:1", "de": "guten:9 morgen:5"})
	for text, want := range map[string]int{"#goodmorningeveryone #gutenmorgen": 5, "#goodmorgen": 1, "#goodmorning everyone": 2} {
		words := 0
		for _, c := range m.Explain(text, 2).Comparisons {
			words += len(c.Words)
		}
		if words != want {
			t.Errorf("%q has %d words, want %d", text, words, want)
		}
	}
}

func TestPriorsFlatPriorsAndHints(t *testing.T) {
	lists := map[string]string{"es": "casa:40 perro:60", "pt": "casa:60 cachorro:40"}
	m := withLists(t, Options{ClassWeights: map[string]float64{"es": 4}}, lists)
	boosted, _ := m.WithPriors(map[string]float64{"es": 100})
	for name, c := range map[string]struct {
		got  Result
		want string
	}{
		"prior":      {m.Classify("casa"), "es"},
		"flat":       {boosted.WithFlatPriors().Classify("casa casa"), "pt"},
		"hint":       {m.ClassifyWithHint("casa", "fr-CH, PT_br;q=0.9"), "pt"},
		"locale":     {m.ClassifyWithHint("casa", "pt_BR.UTF-8"), "pt"},
		"refused":    {m.ClassifyWithHint("casa", "pt;q=0"), "es"},
		"overruled":  {m.ClassifyWithHint("perro perro", "pt"), "es"},
		"afterwards": {m.Classify("casa"), "es"},
	} {
		if c.got.Label != c.want {
			t.Errorf("%s: got %v, want %s", name, c.got, c.want)
		}
	}
}

func TestHintForOtherModels(t *testing.T) {
	m := trained(t, Options{}, comments(t, "train"))
	nearest := m.Rank(nil, "no", 2)
	if got := m.ClassifyWithHint("no", nearest[0].Label); got.Label != nearest[0].Label || got.Confidence <= nearest[0].Confidence {
		t.Errorf("hinted, %v is %v", nearest[0], got)
	}
	if got := m.ClassifyWithHint("no", strings.ToUpper(nearest[0].Label)); got != nearest[0] {
		t.Errorf("a user's own label matched in another case: %v", got)
	}
}

func TestUnmetScriptsHaveNoLabel(t *testing.T) {
	m := trained(t, byVotes, append(comments(t, "train"), labelled{"sat", "ᱥᱟᱱᱛᱟᱲᱤ ᱯᱟᱹᱨᱥᱤ ᱫᱚ"}))
	for text, want := range map[string]string{"ᱥᱟᱱᱛᱟᱲᱤ": "sat", "ߒߞߏ ߞߊ߲": Und, "ᐃᓄᒃᑎᑐᑦ": Und, "ελληνικά γράμματα ok": Und} {
		if got := m.Classify(text); got.Label != want {
			t.Errorf("%s is %v, want %s", text, got, want)
		}
	}
}

func TestVotesLearnNoise(t *testing.T) {
	data := invented(1, 3, 300)
	for i, d := range invented(3, 3, 300) {
		words := strings.Fields(d.text)
		data = append(data, labelled{Und, fmt.Sprintf("%s.%s(%s[%d]);", words[0], words[1], words[2], i)})
	}
	m := trained(t, byVotes, data)
	prose := invented(2, 1, 1)[0].text
	code := strings.Replace(strings.Replace(prose, " ", ".", 1), " ", "(", 1) + "[3]);"
	if m.Classify(prose).Confidence < 0.8 || m.Classify(code).Confidence > 0.3 || slices.Contains(m.Labels(), Und) {
		t.Errorf("prose is %v, code is %v, and the labels are %v", m.Classify(prose), m.Classify(code), m.Labels())
	}
}

// mixture returns so many lines of each made-up language, in turn.
func mixture(lines ...int) string {
	var text strings.Builder
	all := invented(2, 20, slices.Max(lines))
	for label, n := range lines {
		for i := range n {
			text.WriteString(all[20*i+label].text + ". ")
		}
	}
	return text.String()
}

func TestSharesOfAMixedText(t *testing.T) {
	data := invented(1, 20, 200)
	// A rare language's words gain the most, and it must not win by that.
	for name, o := range map[string]Options{"votes": {Method: Votes, ClassWeights: map[string]float64{"l000": 300}}, "margin": {}} {
		m := trained(t, o, data)
		for _, lines := range []int{3, 300} {
			text := mixture(2*lines, lines)
			shares := m.Shares(nil, text)
			if len(shares) != 2 || shares[0].Label != "l000" || math.Abs(shares[1].Fraction-1.0/3) > 0.13 || math.Abs(shares[0].Fraction+shares[1].Fraction-1) > 1e-6 {
				t.Errorf("%s, %d lines: the shares are %v", name, lines, shares)
			}
			if got := m.Classify(text); name == "votes" && got.Label != "l000" {
				t.Errorf("%d lines: the label is %v", lines, got)
			}
		}
		second, _ := m.Only("l001")
		if shares := second.Shares(nil, mixture(6, 0)); name == "votes" && (len(shares) != 1 || shares[0].Label != Und) {
			t.Errorf("a language that is no candidate has the shares %v", shares)
		}
		if shares := m.Shares(nil, ""); len(shares) > 0 {
			t.Errorf("%s: no text has the shares %v", name, shares)
		}
	}
}

func TestClassifyAllKeepsItsTextsApart(t *testing.T) {
	m := trained(t, byVotes, comments(t, "train"))
	var texts []string
	for _, d := range comments(t, "test") {
		texts = append(texts, d.text, "", "zzyzx"+d.text[:1], strings.Repeat(d.text+" ", 30))
	}
	for _, n := range []int{0, 1, 7, len(texts)} {
		var want []Result
		for _, text := range texts[:n] {
			want = append(want, m.Classify(text))
		}
		if got := m.ClassifyAll(nil, texts[:n]); !slices.Equal(got, want) {
			t.Errorf("%d texts give %v, and one at a time %v", n, got, want)
		}
	}
}

// Every way of asking gives one answer, on any text, without allocating.
func TestVotesAgreeWithThemselves(t *testing.T) {
	whole := trained(t, byVotes, comments(t, "train"))
	few, _ := whole.Only("en", "fr")
	var words []string
	for _, d := range comments(t, "test") {
		words = append(words, strings.Fields(d.text)...)
	}
	words = append(words, "sooooo", "今天", "<b>", "x=1;", "\xff", "&amp;", "#Tag")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 250).Draw(t, "words"), " ")
		for _, m := range []*Model{whole, few} {
			want, ranked, explained := m.Classify(text), m.Rank(nil, text, 6), m.Explain(text, 3)
			if all := m.ClassifyAll(nil, []string{"x", text}); all[1] != want || ranked[0] != want || explained.Result != want {
				t.Fatalf("Classify gives %v, ClassifyAll %v, Rank %v and Explain %v", want, all[1], ranked, explained.Result)
			}
			if p, err := m.Probability(text, want.Label); err == nil && p < want.Confidence || !(want.Confidence >= 0 && want.Confidence <= 1) {
				t.Fatalf("%v has the probability %v", want, p)
			}
			for _, c := range explained.Comparisons {
				if slices.ContainsFunc(c.Words, func(f Feature) bool { return f.Kind == Remainder }) && len(c.Nearest) > 1 {
					t.Fatalf("the votes do not add up to the distances: %+v", c)
				}
			}
		}
		if label := whole.Classify(text).Label; (label == "en" || label == "fr") && few.Classify(text).Label == Und {
			t.Fatalf("Only turned %s into und", label)
		}
	})
}

func TestExplainSaysWhatIsRemembered(t *testing.T) {
	m := withLists(t, Options{}, map[string]string{"en": "thanks:9 walking:1", "de": "danke:9 gehen:1"})
	words := m.Explain("thanks gehend", 2).Comparisons[0].Words
	sources := map[string]VoteSource{words[0].Text: words[0].Source, words[1].Text: words[1].Source}
	if sources["thanks"] != Remembered || sources["gehend"] != Spelled || len(words[0].Gains) != 2 {
		t.Errorf("got %+v", words)
	}
}

// A file whose checksums hold, but whose sections are wrong, is refused or works.
func TestDamagedVotesDoNotPanic(t *testing.T) {
	adapted, _, err := trained(t, Options{Method: Votes, Size: 40e3}, invented(1, 20, 20)).Adapt([]Example{{"l001", "zzz"}})
	if err != nil {
		t.Fatal(err)
	}
	whole, text := adapted.file(), mixture(2, 2)+" zzz qqqq"
	var names []string
	for name, data := range whole.Sections {
		if len(data) > 0 {
			names = append(names, name, "votes")
		}
	}
	slices.Sort(names)
	rapid.Check(t, func(t *rapid.T) {
		f, name := whole.Clone(), rapid.SampledFrom(names).Draw(t, "section")
		data := slices.Clone(f.Sections[name])
		for range rapid.IntRange(1, 1+len(data)/200).Draw(t, "changes") {
			data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		f.Sections[name] = data[:len(data)-rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "cut")]
		if m, err := open(f); err == nil {
			m.Explain(text, 3)
			m.Shares(nil, text)
			m.WithFlatPriors().Rank(nil, text, 3)
		}
	})
	newer := whole.Clone()
	newer.Folding = "words-99"
	if _, err := open(newer); !errors.Is(err, container.ErrNewer) {
		t.Errorf("unknown folding rules gave %v", err)
	}
}
