package langid_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/langid/small"
	"github.com/hdlang/hdlang/profile"
)

// sentences are model-written and model-labelled.
var sentences = map[string]string{
	"en":      "We missed the last train, so we had to walk all the way home",
	"de":      "Könntest du mir bitte später die Fotos von gestern schicken",
	"fr":      "Je suis déjà arrivé à la gare mais je ne vois personne",
	"es":      "Todavía no sé cuándo voy a poder devolverte el dinero",
	"pt":      "Ainda não consegui falar com a minha mãe sobre a viagem",
	"pl":      "Nie mogę się doczekać, kiedy wreszcie pojedziemy nad morze",
	"cs":      "Včera večer jsme se dívali na výborný film o horách",
	"tr":      "Yarın sabah erken kalkıp işe gitmem gerekiyor",
	"vi":      "Tôi không biết khi nào cửa hàng này mở cửa lại",
	"ru":      "Подскажите, пожалуйста, где здесь можно купить билеты",
	"uk":      "Підкажіть, будь ласка, де тут можна купити квитки",
	"el":      "Αύριο θα πάμε όλοι μαζί στη θάλασσα",
	"ar":      "أريد أن أعرف متى سيصل القطار إلى المدينة",
	"hi":      "मुझे नहीं पता कि वह कल क्यों नहीं आया",
	"ko":      "주말에 같이 영화 보러 갈래요",
	"ja":      "週末は家でゆっくり本を読んでいました",
	"zh-Hans": "请问这附近有没有便宜一点的饭馆",
	"zh-Hant": "請問這附近有沒有便宜一點的飯館",
	"hi-Latn": "yaar tum kal party mein kyun nahi aaye, sab pooch rahe the",
	"ta-Latn": "intha padam romba nalla irukku, kandippa paarunga",
}

func shifted(text string, lower, upper rune) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= 'a' && r <= 'z':
			return r - 'a' + lower
		case r >= 'A' && r <= 'Z':
			return r - 'A' + upper
		}
		return r
	}, text)
}

func TestCommentsAsPeopleWriteThem(t *testing.T) {
	styles := map[string]func(string) string{
		"plain":      func(s string) string { return s },
		"capitals":   strings.ToUpper,
		"NFD":        norm.NFD.String,
		"full-width": func(s string) string { return shifted(s, 'ａ', 'Ａ') },
		"bold":       func(s string) string { return shifted(s, '𝗮', '𝗔') },
		"stretched":  func(s string) string { return strings.NewReplacer("a ", "aaaaa ", "e ", "eeee ").Replace(s) },
		"repeated":   func(s string) string { return strings.Repeat(s+"\n", 300) },
		"emoji":      func(s string) string { return strings.ReplaceAll(s, " ", "👏") + " :face_with_tears_of_joy:" },
		"social": func(s string) string {
			return "@official_customer_support " + s + " #weekendvibes #nofilter https://example.com/what-we-did-on-our-holiday"
		},
		"HTML": func(s string) string {
			return `<p class="user comment" title="posted a while ago">` + strings.ReplaceAll(s, " ", "&nbsp;") + "</p>"
		},
		"identifiers": func(s string) string { return "order_number_missing 3fa85f64-5717-4562-b3fc-2c963f66afa6 " + s },
		"brand":       func(s string) string { return "Google Pixel Buds " + s },
	}
	for name, detect := range map[string]func(string) profile.Result{"langid": langid.Detect, "small": small.Detect} {
		for style, write := range styles {
			for want, text := range sentences {
				if got := detect(write(text)); got.Label != want {
					t.Errorf("%s, %s: %.70q is %v, want %s", name, style, write(text), got, want)
				}
			}
		}
	}
}

func TestShortAndAwkwardTexts(t *testing.T) {
	for want, texts := range map[string][]string{
		"und": {"", "🎉🎉", "12:45, 3.5%", "@someone www.example.org/about", "qzxv jkwpf mbqxz hgvkt zzqrw", "sdfkjh wrtlkj xcvmnb qwrpt", "aGVsbG8gd29ybGQgMTIzNDU2Nzg5", "ᚠᚢᚦᚨᚱᚲ"},
		"en":  {"hello", "good morning", "thanks a lot", "the symbol π appears in many formulas", "we flew to 東京 last summer and loved it"},
		"es":  {"hola", "buenos dias", "no se por que esta tan dificil la situacion"},
		"fr":  {"bonjour", "je suis deja alle a l'ecole"},
		"de":  {"danke", "guten Morgen"},
		"it":  {"ciao"},
		"pl":  {"nie moge sie doczekac konca tygodnia"},
		"ru":  {"привет", "купил себе новый Apple MacBook Pro"},
		"ja":  {"本日臨時休業", "新発売 期間限定価格", "PlayStation Plusを解約した"},
		"ko":  {"Microsoft Office 설치가 안 돼요"},
	} {
		for _, text := range texts {
			if got := langid.Detect(text); got.Label != want {
				t.Errorf("%q is %v, want %s", text, got, want)
			}
		}
	}
}

// Most of such a text's n-grams straddle two words, so some of it is missed.
func TestMostTextWithoutSpaces(t *testing.T) {
	var missed []string
	for want, text := range sentences {
		if langid.Detect(strings.ReplaceAll(text, " ", "")).Label != want {
			missed = append(missed, want)
		}
	}
	if len(missed) > len(sentences)/10 {
		t.Errorf("missed %v", missed)
	}
}

func TestOnlyDoesNotInflateConfidence(t *testing.T) {
	m, err := langid.Model().Only("en", "de")
	if err != nil {
		t.Fatal(err)
	}
	for label, text := range sentences {
		if got := m.Classify(text); (got.Confidence > 0.5) != (label == "en" || label == "de") {
			t.Errorf("%s text is %v", label, got)
		}
	}
}

func TestLabels(t *testing.T) {
	labels := langid.Model().Labels()
	if len(labels) != 171 || !slices.Equal(labels, small.Model().Labels()) {
		t.Errorf("%d labels, and %d in the small model", len(labels), len(small.Model().Labels()))
	}
	for _, label := range labels {
		if langid.Name(label) == "" || langid.Tag(label).String() != label || small.Name(label) != langid.Name(label) {
			t.Errorf("%s has the name %q and the tag %v", label, langid.Name(label), langid.Tag(label))
		}
	}
	if got, _ := langid.Model().Resolve("zh", "no", "iw", "fil"); !slices.Equal(got, []string{"he", "nb", "nn", "tl", "zh-Hans", "zh-Hant"}) {
		t.Errorf("the aliases stand for %v", got)
	}
	if small.Tag("not a label") != language.Und || langid.Model().Info().Size > 12.01e6 || small.Model().Info().Size > 0.91e6 {
		t.Error("a bad label has a tag, or a model is too large")
	}
}

func ExampleDetect() {
	result := langid.Detect("Où est la gare, s'il vous plaît ?")
	fmt.Println(result.Label, langid.Name(result.Label), result.Confidence > 0.9)
	// Output: fr French true
}

func ExampleModel() {
	nordic, _ := langid.Model().Only("da", "no", "sv")
	fmt.Println(nordic.Classify("tack så mycket").Label)

	p, _ := langid.Model().Probability("这是什么意思", "zh")
	fmt.Println(p > 0.9)
	// Output:
	// sv
	// true
}

func ExampleTag() {
	base, script, _ := langid.Tag("hi-Latn").Raw()
	fmt.Println(base.ISO3(), script)
	// Output: hin Latn
}
