package fold

import (
	"strings"
	"testing"
	"unicode"

	"github.com/clipperhouse/uax29/v2/words"
)

// splitForTest joins the tokens of text by bars, with those that are not words in braces.
func splitForTest(text string) string {
	var tokens []string
	for t := NextToken(text, 0); t.Start < t.End; t = NextToken(text, t.End) {
		token := text[t.Start:t.End]
		if !t.Word {
			token = "{" + token + "}"
		}
		tokens = append(tokens, token)
	}
	return strings.Join(tokens, "|")
}

func TestNextToken(t *testing.T) {
	for text, want := range map[string]string{
		" \t\r\n\u00A0\uFEFF\u200B":           "",
		"kal meeting hai, please":             "kal|meeting|hai|{,}|please",
		"don't l’eau well-known 'so' - a--b":  "don't|l’eau|well-known|{'}|so|{'}|{-}|a|{--}|b",
		"1,234.5 10:30 3rd mp3 2morrow 5.":    "{1,234.5}|{10:30}|{3rd}|mp3|2morrow|{5}|{.}",
		"wait...what?!":                       "wait|{...}|what|{?}|{!}",
		"@ana #Bom_dia #1 a@b.org":            "{@ana}|#Bom_dia|{#1}|{a@b.org}",
		"(https://example.com/a?b=c), ok":     "{(}|{https://example.com/a?b=c}|{)}|{,}|ok",
		"<b>caf&eacute;</b>&nbsp;&amp; x":     "{<b>}|caf&eacute;|{</b>}|{&amp;}|x",
		"ok:) :-(( :D <3 <30":                 "ok|{:)}|{:-((}|{:D}|{<3}|{<}|{30}",
		"sí😂😂👍🏽👨\u200D👩\u200D👧🇮🇳🇪🇸❤️":         "sí|{😂😂}|{👍🏽}|{👨\u200D👩\u200D👧}|{🇮🇳}|{🇪🇸}|{❤️}",
		"cafe\u0301 ｆｕｌｌ 𝐛𝐨𝐥𝐝 soft\u00ADware": "cafe\u0301|ｆｕｌｌ|𝐛𝐨𝐥𝐝|soft\u00ADware",
		"我今天要去meeting，2024年コーヒー":              "我今天要去|meeting|{，}|{2024}|年コーヒー",
		"ผมชอบiPhoneมาก iPhone을":              "ผมชอบ|iPhone|มาก|iPhone|을",
		"हिन्दी में। می\u200Cروم":             "हिन्दी|में|{।}|می\u200Cروم",
		"мoлoкo": "мoлoкo",
		"🇪🇸🇪🇪👍🏽👍🏿🏴\U000E0067\U000E0062\U000E007F!":             "{🇪🇸}|{🇪🇪}|{👍🏽👍🏿}|{🏴\U000E0067\U000E0062\U000E007F}|{!}",
		"o‘zbek g&lsquo;oya o`g‘il ‘so‘z’":                     "o‘zbek|g&lsquo;oya|o`g‘il|{‘}|so‘z|{’}",
		`צה"ל ג'ירפה וכו' "שלום" a"b`:                          `צה"ל|ג'ירפה|וכו'|{"}|שלום|{"}|a|{"}|b`,
		"ինչո՞ւ արի՛ col·legi привет_мир _да_ hola_señor":      "ինչո՞ւ|արի՛|col·legi|привет_мир|{_}|да|{_}|hola_señor",
		"e.g. Ph.D EU:ssa USA:s c:a hai.please note:this ok:D": "e.g|{.}|Ph.D|EU:ssa|USA:s|c:a|hai|{.}|please|note|{:}|this|ok|{:D}",
		"1’000 1\u202F000 ١٬٠٠٠ oui\u202F!":                    "{1’000}|{1\u202F000}|{١٬٠٠٠}|oui|{!}",
		"他说：‘你好’吗 ว่า'ดี'นะ":                                   "他说|{：}|{‘}|你好|{’}|吗|ว่า|{'}|ดี|{'}|นะ",
		"a\xffb": "a|{\xff}|b",
	} {
		if got := splitForTest(text); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

// No mark divides what UAX #29 keeps together.
func TestMarksAgreeWithUAX29(t *testing.T) {
	for r := range rune(1 << 16) {
		if !unicode.In(r, unicode.P, unicode.Sk, unicode.Sm, unicode.Z, unicode.M, unicode.Cf) {
			continue
		}
		for _, side := range []string{"é", "я", "א", "٣"} {
			text := side + string(r) + side
			isOtherScript := ScriptOf(r) != Common
			if !isOtherScript && words.FromString(text).First() == text && NextToken(text, 0).End != len(text) {
				t.Errorf("%+q is split", text)
			}
		}
	}
}

func TestIsWord(t *testing.T) {
	for token, want := range map[string]bool{
		"'s": true, "hacerlas:'(": true, "#hoy": true, "New York": true,
		"": false, "@ana's": false, "-.-": false, "12": false, ":P": false, "http://a.co/b": false,
	} {
		if got := IsWord(token); got != want {
			t.Errorf("IsWord(%q) = %v", token, got)
		}
	}
}
