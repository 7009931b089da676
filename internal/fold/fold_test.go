package fold

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

// folded returns all the windows of text, joined and trimmed.
func folded(text string, mode Mode) string {
	var f Folder
	var words []string
	for text != "" {
		var chars []rune
		chars, _, text = f.Next(text, mode)
		words = append(words, strings.Fields(string(chars))...)
	}
	return strings.Join(words, " ")
}

func eachKernel(t *testing.T, test func(t *testing.T)) {
	for _, k := range simd.Available() {
		t.Run(k.String(), func(t *testing.T) {
			defer simd.Use(k)()
			test(t)
		})
	}
}

var letterCases = [][2]string{
	{"Hello,  World!", "hello world"},
	{"İSTANBUL ΟΔΟΣ οδος STRAẞE", "istanbul οδοσ οδοσ straße"},
	{"nooooo waaay, too good", "no way too good"},
	{"ｗｉｄｅ ﾊﾟﾝ 𝓯𝓪𝓷𝓬𝔂 ⓡⓞⓤⓝⓓ 🅱🄾🅇 ꜱᴍᴀʟʟ ﬁn", "wide パン fancy round ox small fin"},
	{"cafe\u0301 Vie\u0302\u0323t \u1112\u1161\u11AB", "café việt 한"},
	{"கெ\u0BBE कि\u200Dता\u092C\u093C", "கொ किताब\u093C"},
	{"שָׁלוֹם مَرْحَـــبًا за\u0301мок s\u0336t\u0336o\u0336p", "שלום مرحبا замок stop"},
	{"soft\u00ADly\u200Bdone\x00a\xFFb", "softly done a b"},
	{"Brand™ ℹ️ ㊗️ 🈚 №5 👍🏽 ok", "brand ok"},
	{"see https://a.example/x?y=1&z=été, or www.example.de.", "see or"},
	{"(example.com) mail me@example.org now", "mail now"},
	{"见http://t.example/ab你好", "见 你好"},
	{`open C:\Users\me\file and /usr/local/bin`, "open and"},
	{"ok.no and/or e.g. bien.Merci", "ok no and or e g bien merci"},
	{"@ana_b hola @josé.luis #mañana #1 adiós", "hola adiós"},
	{"@bob你好 #話題 です", "你好 です"},
	{"nice :thumbs_up::+1: :D ;-P at 10:30:00 note:this", "nice at note this"},
	{`<p class="a b">one<br/>two</p><!-- x --><script>if(a<b)go()</script>three`, "one two three"},
	{"a <b and c> d <3 <style> is a tag", "a b and c d is a tag"},
	{"caf&eacute; &#201;t&#xE9; R&D &amp; co&nbsp;op &bogus;", "café été r d co op bogus"},
	{"&Zcaron;ivot c&#156;ur &notable; &ampere; a&nvlt;b", "život cœur notable ampere a b"},
	{"id 9f86d081a4 0e9b1c-ab-4d my_var_name mp3 h2o 2nd _very_ good", "id mp h o nd very good"},
}

func TestLetters(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		for _, c := range letterCases {
			// Wherever it falls in a vector or a window.
			for _, pad := range []int{0, 1, 15, 47, 63} {
				if got := folded(strings.Repeat(" ", pad)+c[0], Letters); got != c[1] {
					t.Errorf("%q folds to %q, want %q", c[0], got, c[1])
				}
			}
		}
	})
}

func TestOtherModes(t *testing.T) {
	for _, c := range []struct {
		mode       Mode
		text, want string
	}{
		{Symbols, "@Bob Don’t!!!! 😡 #Fail <b>100%</b> http://x.example/a", "@ don't! 😡 #fail 100% ://"},
		{ASCII, "Sooo, CAFÉ 42 <b>", "sooo caf b"},
	} {
		if got := folded(c.text, c.mode); got != c.want {
			t.Errorf("%q folds to %q, want %q", c.text, got, c.want)
		}
	}
}

// The table must give what normalising the whole text first would.
func TestAgreesWithNorm(t *testing.T) {
	blocks := [][2]rune{
		{'a', 'z'}, {0xC0, 0x24F}, {0x300, 0x328}, {0x391, 0x4FF}, {0x5B0, 0x6D5}, {0x900, 0x97F}, {0x980, 0x9FF}, {0xB00, 0xB7F},
		{0xB80, 0xBFF}, {0xC80, 0xCFF}, {0xD00, 0xD7F}, {0xD80, 0xDFF}, {0x1100, 0x11FF}, {0x1E00, 0x1EFF}, {0x3041, 0x309A},
		{0xFB00, 0xFB06}, {0xFF66, 0xFF9F}, {0x1D400, 0x1D6A3},
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 40000 {
		block, text := blocks[r.IntN(len(blocks))], "e"
		for range 1 + r.IntN(4) {
			text += string(block[0] + r.Int32N(block[1]-block[0]+1))
		}
		// A virama is not put in order with other marks, as no spelling needs it.
		if got, want := folded(text, Letters), folded(norm.NFKC.String(text), Letters); got != want && !hasTwoMarks(text) {
			t.Fatalf("%+q folds to %+q, but its NFKC to %+q", text, got, want)
		}
	}
}

func hasTwoMarks(text string) bool {
	marks := 0
	for _, r := range norm.NFD.String(text) {
		if norm.NFD.PropertiesString(string(r)).CCC() != 0 && ScriptOf(r) != Common {
			marks++
		}
	}
	return marks > 1
}

func TestLongTextLosesNothing(t *testing.T) {
	for _, unit := range []string{"über alles ", "語言", `<a href="x y">link</a> `, "cafe\u0301 "} {
		got := strings.ReplaceAll(folded(strings.Repeat(unit, 3000), Letters), " ", "")
		if want := strings.Repeat(strings.ReplaceAll(folded(unit, Letters), " ", ""), 3000); got != want {
			t.Errorf("3000 of %q fold to %d bytes, want %d", unit, len(got), len(want))
		}
	}
}

func TestEntitiesDoNotAllocate(t *testing.T) {
	var f Folder
	text := "caf&eacute; &#35486;&#x8A00; &bogus; &amp;"
	if n := testing.AllocsPerRun(10, func() { f.Next(text, Letters) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestUnaccented(t *testing.T) {
	if got := strings.Map(Unaccented, "zażółć ığdır việt øß йё"); got != "zazolc igdir viet oß йё" {
		t.Errorf("got %q", got)
	}
}

func FuzzFold(f *testing.F) {
	for _, c := range letterCases {
		f.Add(c[0])
	}
	f.Add("&#x;&#;<>&#99999999999;::@")
	f.Fuzz(func(t *testing.T, text string) {
		for mode := Letters; mode <= ASCII; mode++ {
			var folder Folder
			for rest := text; rest != ""; {
				chars, scripts, after := folder.Next(rest, mode)
				if len(after) >= len(rest) || chars[0] != ' ' || chars[len(chars)-1] != ' ' || strings.Contains(string(chars), "  ") {
					t.Fatalf("%q gives %q and leaves %d bytes", rest, string(chars), len(after))
				}
				for _, c := range chars {
					if c == 0 || !utf8.ValidRune(c) || (scripts|1)>>ScriptOf(c)&1 == 0 {
						t.Fatalf("%q gives %U, with scripts %b", rest, c, scripts)
					}
				}
				rest = after
			}
			want := folded(text, mode)
			restore := simd.Use(simd.Portable)
			got := folded(text, mode)
			if restore(); got != want {
				t.Fatalf("%q folds to %q, but to %q on the portable kernel", text, want, got)
			}
		}
	})
}

func TestPlainASCIIKeepsItsModeAndScript(t *testing.T) {
	for mode, want := range map[Mode]string{Letters: " so it is there ", Symbols: " so, it is there! "} {
		var f Folder
		chars, scripts, _ := f.Next("So, it is there!", mode) // two whole eights
		if string(chars) != want || scripts&(1<<Latin) == 0 {
			t.Errorf("mode %d gave %q and scripts %b, want %q in Latin", mode, string(chars), scripts, want)
		}
	}
}
