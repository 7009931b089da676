package fold

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/internal/simd"
)

// scanAll returns the folded words of text. A name has a ^ before it, and an attached word a +.
func scanAll(text string) string {
	var s Scanner
	var words []string
	for text != "" {
		text = s.Scan(text)
		for _, w := range s.Words {
			words = append(words, [...]string{"", "", "^", "+"}[w.Role]+string(s.Text(w)))
		}
	}
	return strings.Join(words, " ")
}

func TestScanFindsTheWords(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		"Hello there, Maria. Come in!":       "hello there ^maria come in",
		"INTERNATIONALISATION matters":       "internationalisation matters",
		"donaudampfschifffahrtsgesellschaft": "donaudampfschifffahrtsgesellschaft",
		"l’été, don't":                       "l' été don' t",
		"ＦＵＬＬ 𝐛𝐨𝐥𝐝 cafe\u0301":               "full bold café",
		"na&iuml;ve c&#156;ur &amp; co":      "naïve cœur co",
		"see https://example.com/a-b now":    "see now",
		"write to ann@example.org or @ann_b": "write to or",
		"<b class=\"x\">bold</b> :smile: ok": "bold ok",
		"so #GoodMorning #tea_time all":      "so +good +morning +tea +time all",
		"my_holiday_plan.txt":                "my +holiday +plan +txt",
		"7abibi l8r 3fa85f64 aB3dE5gH 2024":  "7abibi l8r",
		"t h a n k s":                        "thanks",
		"a i u":                              "a i u",
		"Пpивeт hоmе KAΛHMEPA":               "привет home ^καλημερα",
		"pic \u3164\u115F\uFFA0 ok":          "pic ok",
		"ex\u00ADample\u200Bword":            "example word",
		"今天天气好":                              "今天 天气 好",
		"#旅行#今天":                             "+旅行 今天",
		"@shopสวัสดีครับ":                    "สวัส ดีคร ับ",
		"看https://example.com/a这篇":           "看 这篇",
		"ok\xff\xfeyes":                      "ok yes",
		"fine (ツ)/":                          "fine +ツ",
		"so (ノ^ω^)ノ ヽ(°□°)ノ ¯\\_(ツ)_/¯ ok":   "so ok",
		"na (ノಠ益ಠ)ノ彡┻━┻ ಠ_ಠ o_O ʕ•ᴥ•ʔ ^ω^ toll": "na toll",
		"(^ω^)はい（´・ω・｀）":                        "+はい",
		"f(x) (да, я) a_b":                      "f +x +да я a +b",
		"ha ha ha that is so so good":           "ha that is so good",
		"c a l l s":                             "calls",
	} {
		if got := scanAll(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestScanTellsRareScriptsApart(t *testing.T) {
	var s Scanner
	s.Scan("ᱥᱟᱱᱛᱟᱲᱤ ߒߞߏ ᐃᓄᒃᑎᑐᑦ 𞤀𞤣𞤤𞤢𞤥 word")
	var names []string
	for _, w := range s.Words {
		names = append(names, w.Script.String())
		if script, ok := WordScript(w.Script.String()); !ok || script != w.Script {
			t.Errorf("the name %s does not lead back to its script", w.Script)
		}
	}
	if want := []string{"Ol_Chiki", "Nko", "Canadian_Aboriginal", "Adlam", "Latin"}; !slices.Equal(names, want) {
		t.Errorf("the scripts are %v, want %v", names, want)
	}
}

func TestOverlapGivesEveryPiece(t *testing.T) {
	s := Scanner{Overlap: true}
	s.Scan("今天好")
	var pieces []string
	for _, w := range s.Words {
		pieces = append(pieces, string(s.Text(w)))
	}
	if want := []string{"今天", "天好", "好"}; !slices.Equal(pieces, want) {
		t.Errorf("the pieces are %v, want %v", pieces, want)
	}
}

func TestUnstretch(t *testing.T) {
	var s Scanner
	s.Scan("hyvääääää coool дааа book даа")
	for i, want := range [][2]string{{"hyvä", "hyvää"}, {"col", "cool"}, {"да", "даа"}, {"book", "book"}, {"даа", "даа"}} {
		for keep := 1; keep <= 2; keep++ {
			w, stretched := s.Unstretch(s.Words[i], keep), s.isStretched(&s.Words[i])
			if text := s.Text(w); string(text) != want[keep-1] || w.Code != Code(text) || stretched != (i < 3) {
				t.Errorf("word %d cut to %d is %q (%v), want %q", i, keep, text, stretched, want[keep-1])
			}
		}
	}
}

func TestSplit(t *testing.T) {
	var s, want Scanner
	s.Scan("#доброеутро #tea")
	s.Split(0, len("доброе"))
	want.Scan("#доброе_утро #tea")
	if !s.OpensWithHashtag() || !slices.Equal(s.Words, want.Words) {
		t.Errorf("the words are %+v, want %+v", s.Words, want.Words)
	}
}

func TestOnOtherKeyboard(t *testing.T) {
	for word, want := range map[string]string{"mañana": "manana", "łódź": "lodz", "всё": "все", "کمی": "كمي", "καλά": "καλα", "plain": "plain"} {
		if got := OnOtherKeyboard(word); got != want {
			t.Errorf("%s is typed %s, want %s", word, got, want)
		}
	}
}

// Saved models depend on these.
func TestCodesAndMarksArePinned(t *testing.T) {
	var s Scanner
	s.Scan("hi, language x=12 привет")
	var codes []uint64
	for _, w := range s.Words {
		codes = append(codes, w.Code)
	}
	if want := []uint64{0x3d50a254abb2fb1c, 0xebcf31b2f2405b07, 0xc6d8585872ce984f, 0x52cbf876bf03c400}; !slices.Equal(codes, want) {
		t.Errorf("the codes are %#x, want %#x", codes, want)
	}
	if want := []Mark{708, 982, 1564}; !slices.Equal(s.Marks, want) {
		t.Errorf("the marks are %d, want %d", s.Marks, want)
	}
}

// Whichever path reads a word, its code is that of its text, and scanning ends.
func TestScanOfAnyText(t *testing.T) {
	pieces := []string{
		" ", " ", "a", "Z", "word", "LongerWord", "é", "e\u0301", "ж", "λ", "今", "ก", "्", "ﷺ", "&amp;", "&#0;", "&", "#", "@", "<", ">",
		".", "/", "_", "'", "7", "\xff", "\u200D", "😀", "𝐛", "\u3164", "\n", "ᱥ",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		text = strings.Repeat(text, rapid.SampledFrom([]int{1, 1, 300}).Draw(t, "copies"))
		var s Scanner
		for text != "" {
			rest := s.Scan(text)
			if len(rest) >= len(text) {
				t.Fatalf("no progress on %q", text)
			}
			for _, w := range s.Words {
				if folded := s.Text(w); len(folded) == 0 || w.Code != Code(folded) || w.Script == Common {
					t.Fatalf("bad word %+v, %q", w, folded)
				}
			}
			text = rest
		}
	})
}

func TestPlainWordsAreReadAsOthersAre(t *testing.T) {
	letters := [][]string{
		{"a", "Z", "word", "exactly8", "é", "É", "İ", "ạ", "Ạ"}, {"ж", "Ж", "слово"}, {"λ", "ς", "Λ"}, {"한", "글"}, {"今", "の", "天気"}, {"ক", "ে", "া", "\u09BC"},
		{"e\u0301", "\u115F", "今", "ก", "ᱥ", "\xC1\xA1", "\xE0\x81\xA1", "\xD0", "\x80", "\xED\xA0\x80", "'", "7", ",", "\u200D", "😀"},
	}
	for _, kernel := range simd.Available() {
		restore := simd.Use(kernel)
		rapid.Check(t, func(t *rapid.T) {
			var text string
			main := rapid.SampledFrom(letters).Draw(t, "script")
			for range rapid.IntRange(1, 30).Draw(t, "words") {
				pieces := main
				if rapid.IntRange(0, 9).Draw(t, "odd") == 0 {
					pieces = slices.Concat(main, rapid.SampledFrom(letters).Draw(t, "other"))
				}
				word := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 4).Draw(t, "pieces"), "")
				text += strings.Repeat(word, rapid.SampledFrom([]int{1, 1, 1, 1, 1, 9}).Draw(t, "copies"))
				text += rapid.SampledFrom([]string{" ", " ", " ", "  ", ", ", ". ", "? ", "!! ", "-", "'", "’", ".", "、", "。", ": ", " (", ") ", "_", "://", "@", " #", "&amp;"}).Draw(t, "gap")
			}
			text = text[:len(text)-rapid.IntRange(0, 1).Draw(t, "trim")]
			if !longRun.MatchString(text) { // which need not be divided at the same place
				compareWithCare(t, text)
			}
		})
		restore()
	}
}

func TestPlainMarksAreReadAsOthersAre(t *testing.T) {
	words := [][]string{
		{"a", "o", "D", "is", "word", "Name", "é", "www", "com", "http"}, {"я", "Я", "не", "слово"}, {"今", "今日", "今日は", "今日は天気"}, {"क", "की", "भारत"},
	}
	others := []string{"1", "20", "。", "，", "（", "）", "’", "“", "«", "•", "…", "।", "٣", "❨", "€", "ʼ", "\u00A0", "\t", "\x7F", "..", ".-", "://"}
	for c := '!'; c <= '~'; c++ {
		if !isAlnum(byte(c)) {
			others = append(others, string(c))
		}
	}
	for _, kernel := range simd.Available() {
		restore := simd.Use(kernel)
		random := rand.New(rand.NewPCG(1, 2))
		for trial := range 20000 {
			kinds := [][]string{words[trial%len(words)], words[trial%len(words)], {" "}, {" ", "'", "-", ".", ",", "7"}, others}
			var text strings.Builder
			for range 1 + random.IntN([]int{6, 12, 50}[trial%3]) {
				pieces := kinds[random.IntN(len(kinds))]
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			if !longRun.MatchString(text.String()) {
				compareWithCare(t, text.String())
			}
		}
		restore()
	}
}

var longRun = regexp.MustCompile(`[今日はの天気]{40}`)

// compareWithCare fails unless a text of one window reads the same with the kernel and without.
func compareWithCare(t rapid.TB, text string) {
	t.Helper()
	plain, general := Scanner{}, Scanner{careful: true}
	if plain.Scan(text) != "" || general.Scan(text) != "" {
		return // windows need not be divided at the same place
	}
	slices.Sort(plain.Marks)
	slices.Sort(general.Marks)
	if !slices.Equal(plain.Words, general.Words) || !slices.Equal(plain.Marks, general.Marks) || string(plain.Folded) != string(general.Folded) {
		t.Fatalf("%q gives %+v and %v, and with care %+v and %v", text, plain.Words, plain.Marks, general.Words, general.Marks)
	}
}
