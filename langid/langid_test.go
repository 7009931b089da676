package langid_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/race"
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

// The cases are model-written and model-labelled. "unsure" is und, or any label under 0.5.
func TestWhatPeopleType(t *testing.T) {
	for kind, cases := range map[string]map[string]string{
		"chat":      {"yup": "en", "brb gotta go": "en", "happy anniversary": "en", "oi tudo bem": "pt", "kp was los ist": "de"},
		"shortened": {"thx": "en", "thnks frnd": "en", "dnt knw wht 2 do": "en", "pls txt me": "en", "bcp de trucs": "fr"},
		"names":     {"Dinner with Małgorzata in Szczecin": "en", "Wir waren letztes Jahr in Ciudad de México": "de"},
		"lists of names": {
			"Cities: Warszawa, Kraków, Łódź, Wrocław": "en", "Speakers: Giuseppe, Francesca, Lorenzo, Alessandra": "en",
			"Teilnehmer: Nguyen, Kowalski, Yilmaz, Rossi": "de", "Mehl, Zucker, Eier, Butter": "de",
		},
		"quotations": {"How do you say ごちそうさまでした in English?": "en", "What does おはようございます mean?": "en", "Er schrieb nur пожалуйста und legte auf": "de"},
		"closing quotations": {
			"Que veut dire спасибо большое ?": "fr", "Was bedeutet добро пожаловать?": "de", "Cómo se pronuncia おはようございます": "es",
			"Как переводится never give up": "ru", "Happy birthday дорогая моя любимая подруга": "ru",
		},
		"laughter": {"hahahahahaha": "unsure", "hehehehe": "unsure", "hihihihihi": "unsure", "jajajaja no puede ser": "es", "hehehehe good one": "en"},
		"repeats": {
			"hi hi hi hi": "unsure", "ha ha ha ha": "unsure", "na na na na na": "unsure", "ха ха ха": "unsure",
			"ha ha ha ha good one": "en", "that was funny ha ha ha ha ha": "en", "hi hi hi das war lustig": "de",
		},
		"smileys": {
			"(・ω・)": "unsure", "ヽ(°□°)ノ": "unsure", "(ノ^ω^)ノ": "unsure", "o_O": "unsure", "ლ(ಠ益ಠლ)": "unsure", "(づ｡◕‿‿◕｡)づ": "unsure",
			"who knows ¯\\_(ツ)_/¯": "en", "bon courage (ง •_•)ง": "fr", "qué pena T_T": "es", "nicht schon wieder ಠ_ಠ": "de",
		},
		"stretched": {
			"pleeeeease": "en", "kiitooooos": "fi", "heeeel leuuuuk": "nl", "graaaacias": "es",
			"nooooo waaaay": "en", "sooooon": "en", "siiiii claroooo": "es", "muuuito booom": "pt",
			"heeeeel moooooi": "nl", "aitäääääh sulleeee": "et",
		},
		"initials":     {"S M L XL": "unsure", "N E S W": "unsure", "I AM OK": "en"},
		"spaced out":   {"w e l c o m e": "en", "G E B U R T S T A G": "de"},
		"look-alikes":  {"Xopoшeгo вaм дня": "ru", "sее yоu tоmоrrоw": "en"},
		"fillers":      {"merci beaucoup \u3164\u3164\u3164\u3164": "fr"},
		"after markup": {"#美食#这家店的面条很好吃": "zh-Hans", "@staffお問い合わせありがとうございます": "ja", "https://example.org/x这个链接失效了": "zh-Hans"},
		"only hashtags": {
			"#guten_morgen #sonnenschein": "de", "#ThankYouAll": "en", "#throwbackthursday #bestfriendsforever": "en", "#mondaymotivation": "en",
			"#photooftheday": "en", "#wirbleibenzuhause": "de", "#quedateencasa": "es",
		},
		"file names": {"notes_from_the_meeting.docx": "en", "lista-de-la-compra.txt": "es"},
		"keyboards":  {"خيلي دوستت دارم": "fa", "dziekuje za pomoc": "pl"},
		"romanised":  {"spasibo bolshoe za pomoshch": "ru-Latn", "ti kaneis simera": "el-Latn", "ana 3ayez aroo7 el beet": "ar-Latn"},
		"mash":       {"hjkhjkhjk": "unsure", "qwertyuiop": "unsure", "ячсмитьб": "unsure"},
		"not language": {
			"if (user.isActive()) { return cache.get(id); }": "unsure", "  margin-left: 12px;": "unsure", "| 3 | north | 0.25 | 1200 |": "unsure",
			"2031-05-02 10:11:12 WARN pool.Worker: retry=3 host=10.0.0.7": "unsure", "src/main/widgets/button.tsx": "unsure",
		},
	} {
		for text, want := range cases {
			if got := langid.Detect(text); got.Label != want && (want != "unsure" || got.Confidence >= 0.5) {
				t.Errorf("%s: %q is %v, want %s", kind, text, got, want)
			}
		}
	}
}

func TestFlourishesKeepTheConfidence(t *testing.T) {
	flourishes := []string{"!!", "!!!", "!!!!!!!!!!", "???", "?!", "....", ")))", " :)", " :-( :-(", " <3", " ^_^", " 😂😂😂", "❤️", " ಠ_ಠ", " (ノ^ω^)ノ"}
	for name, detect := range map[string]func(string) profile.Result{"langid": langid.Detect, "small": small.Detect} {
		for _, text := range []string{"happy birthday", "see you tomorrow", "gute Nacht", "te quiero", "спасибо", "ありがとう"} {
			plain := detect(text)
			for _, flourish := range flourishes {
				if got := detect(text + flourish); got.Label != plain.Label || got.Confidence < plain.Confidence-0.05 {
					t.Errorf("%s: %q is %v, and with %q %v", name, text, plain, flourish, got)
				}
			}
		}
	}
}

func TestSubsetIsSureOfItsOwnLanguages(t *testing.T) {
	labels := []string{"en", "ru", "hi", "ko", "ja", "zh-Hans"}
	subset, err := langid.Model().Subset(labels...)
	if err != nil {
		t.Fatal(err)
	}
	for _, label := range labels {
		if got := subset.Classify(sentences[label]); got.Label != label || got.Confidence < 0.8 {
			t.Errorf("%s is %v", label, got)
		}
	}
}

func TestOnlyKeepsRightAnswers(t *testing.T) {
	m, _ := langid.Model().Only("pl", "en", "de")
	for text, want := range map[string]string{"anuluj mój timer": "pl", "ok thx": "en", "stell den Wecker": "de"} {
		if got := m.Classify(text); got.Label != want {
			t.Errorf("%q is %v, want %s", text, got, want)
		}
	}
}

func TestMixedTextGetsItsMainLanguage(t *testing.T) {
	for _, other := range []string{"vi", "ru", "de", "ja"} {
		text := strings.Repeat(strings.Repeat(sentences["en"]+". ", 3)+sentences[other]+". ", 20)
		shares := langid.Model().Shares(nil, text)
		if got := langid.Detect(text); got.Label != "en" || len(shares) != 2 || shares[1].Label != other || shares[1].Fraction < 0.13 || shares[1].Fraction > 0.35 {
			t.Errorf("with a quarter in %s, the text is %v, and its shares %v", other, got, shares)
		}
	}
	if shares := langid.Model().Shares(nil, "We had croissants with Jean-Baptiste and 田中 near the Champs Élysées before the show"); len(shares) != 1 {
		t.Errorf("names make the shares %v", shares)
	}
}

func TestLabels(t *testing.T) {
	table, err := os.ReadFile("labels.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var all, few []string
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		label, name := cells[0], cells[1]
		all = append(all, label)
		if cells[4] == "yes" {
			few = append(few, label)
		}
		if langid.Name(label) != name || langid.Tag(label).String() != label || cells[4] == "yes" && small.Name(label) != name {
			t.Errorf("%s has the name %q and the tag %v", label, langid.Name(label), langid.Tag(label))
		}
	}
	if !slices.Equal(all, langid.Model().Labels()) || !slices.Equal(few, small.Model().Labels()) {
		t.Error("the models' labels are not those of labels.tsv")
	}
	if small.Tag("not a label") != language.Und || langid.Tag("not_offensive") != language.Und {
		t.Error("a label that is no language has a tag")
	}
	if langid.Model().Info().Size > 24e6 || small.Model().Info().Size > 1e6 {
		t.Error("a model is too large")
	}
}

func TestOtherNamesForLabels(t *testing.T) {
	for name, want := range map[string]string{
		"EN": "en", "en-US": "en", "pt-BR": "pt", "de_DE": "de", "es-419": "es", "eng": "en", "deu_Latn": "de", "ger": "de",
		"zh": "zh-Hans zh-Hant", "ZH": "zh-Hans zh-Hant", "zho": "zh-Hans zh-Hant", "zh-TW": "zh-Hant", "zh-CN": "zh-Hans", "cmn_Hant": "zh-Hant",
		"no": "nb nn", "no-NO": "nb nn", "nb-NO": "nb", "nob_Latn": "nb", "iw": "he", "fil": "tl", "tgl": "tl", "fil-PH": "tl",
		"hi-IN": "hi", "HI-latn": "hi-Latn", "hin_Deva": "hi", "sr-Latn-RS": "sr-Latn", "srp_Cyrl": "sr", "sr-RS": "sr",
		"arb_Arab": "ar", "swh_Latn": "sw", "zsm_Latn": "ms", "pes_Arab": "fa", "yue-HK": "yue", "kor_Hang": "ko", "jpn_Jpan": "ja", "twi": "ak",
		"tlh_Latn": "tlh", "sat_Olck": "sat", "grc_Grek": "grc", "crh_Latn": "crh", "crh_Cyrl": "crh-Cyrl", "crh-UA": "crh", "sat-Latn": "",
		"ja-Latn": "", "de-x-ours": "", "english": "", "und": "", "": "",
	} {
		if got, _ := langid.Model().Resolve(name); strings.Join(got, " ") != want {
			t.Errorf("%q stands for %v, want %q", name, got, want)
		}
	}
	if _, err := langid.Model().Only("German"); err == nil || !strings.Contains(err.Error(), `"de"`) {
		t.Errorf("a language's name gave %v", err)
	}
}

func TestNoAllocation(t *testing.T) {
	if race.Enabled() {
		t.Skip("the race detector empties pools at random")
	}
	m, results, shares := langid.Model(), make([]profile.Result, 0, 8), make([]profile.Share, 0, 8)
	texts := []string{"hola", sentences["vi"] + " sooooo caf&eacute; e\u0301 " + sentences["ja"], strings.Repeat(sentences["de"]+" "+sentences["fr"]+" ", 30)}
	allocations := testing.AllocsPerRun(200, func() {
		m.ClassifyAll(results, texts)
		for _, text := range texts {
			m.Classify(text)
			m.ClassifyWithHint(text, "de-CH, de;q=0.9, en;q=0.5, *;q=0.1")
			m.Rank(results, text, 3)
			m.Shares(shares, text)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func Example_hint() {
	fmt.Println(langid.Model().ClassifyWithHint("casa nova", "pt-BR, pt;q=0.9, en;q=0.5").Label)
	fmt.Println(langid.Model().ClassifyWithHint("where is my order?", "pt-BR").Label)
	// Output:
	// pt
	// en
}

func Example_shares() {
	const page = "Thank you all for coming, and see you again next year in the same place. Vielen Dank für euren Besuch!"
	for _, share := range langid.Model().Shares(nil, page) {
		fmt.Printf("%s %.1f\n", share.Label, share.Fraction)
	}
	// Output:
	// en 0.7
	// de 0.3
}

func Example_adapt() {
	m, _ := langid.Model().Subset("de", "en", "fr", "it")
	m, _, _ = m.Adapt([]profile.Example{{Label: "de", Text: "merci vilmal"}})
	fmt.Println(m.Classify("Merci vilmal!").Label, m.Classify("merci").Label)
	// Output: de fr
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
