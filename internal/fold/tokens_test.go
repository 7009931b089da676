package fold

import (
	"strings"
	"testing"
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
		"🇪🇸🇪🇪👍🏽👍🏿🏴\U000E0067\U000E0062\U000E007F!": "{🇪🇸}|{🇪🇪}|{👍🏽👍🏿}|{🏴\U000E0067\U000E0062\U000E007F}|{!}",
		"a\xffb": "a|{\xff}|b",
	} {
		if got := splitForTest(text); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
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
