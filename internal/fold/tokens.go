package fold

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A Token is text[Start:End]: a word, a number, a mark of punctuation, an emoji
// or a piece of markup.
type Token struct {
	Start, End int
	Word       bool // it is in some language, as a hashtag is too
}

// NextToken returns the first token of text at or after byte i. It is empty, and
// at the end of text, if only space is left.
//
// Words are those of UAX #29, except that a hyphen joins and a change of script
// divides. There is no dictionary, so in a script without spaces a word runs on
// to the next punctuation.
func NextToken(text string, i int) Token {
	for i < len(text) && text[i] <= ' ' {
		i++
	}
	end := i
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	if end == len(text) || text[end] == ' ' {
		return Token{i, end, end > i}
	}
	for i < len(text) {
		c := charAt(text, i)
		if c.class == blank || c.class == joiner {
			i += c.size
			continue
		}
		kind, n := Markup(text, i)
		cutsWord := kind == Identifier && charAt(text, i+n).script == Latin // at the ñ of hola_señor
		if n > 0 && kind != Entity && !cutsWord {
			return Token{i, i + n, kind == Hashtag && strings.ContainsFunc(text[i:i+n], unicode.IsLetter)}
		}
		if c.class == symbol {
			return Token{i, symbolEnd(text, i), false}
		}
		return wordAt(text, i)
	}
	return Token{i, i, false}
}

// IsWord reports whether a token that was split elsewhere is in some language.
func IsWord(token string) bool {
	for t := NextToken(token, 0); t.Start < t.End; t = NextToken(token, t.End) {
		if t.Word {
			return true
		}
		if kind, _ := Markup(token, t.Start); kind == Address || kind == Mention {
			break
		}
	}
	return false
}

type charClass uint8

const (
	blank charClass = iota
	letter
	digit
	symbol
	joiner // an accent, or an invisible character: part of what precedes it
)

type char struct {
	r      rune
	size   int
	class  charClass
	script Script
}

// charAt reads a character or an entity. Past the end of text it gives a blank.
func charAt(text string, i int) char {
	if i >= len(text) {
		return char{}
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	if r == '&' {
		if unescaped, n := unescape(text[i:]); n > 0 {
			r, size = unescaped, n
		}
	}
	c := char{r, size, symbol, ScriptOf(r)}
	switch {
	case c.script != Common:
		c.class = letter
	case r == '\u200B' || unicode.IsSpace(r) || unicode.IsControl(r):
		c.class = blank
	case unicode.IsDigit(r):
		c.class = digit
	case r < utf8.RuneSelf:
	case unicode.IsLetter(r):
		c.class = letter
	case unicode.IsMark(r) || unicode.Is(unicode.Cf, r):
		c.class = joiner
	}
	return c
}

// longestUnit is the most letters that a number takes along, as in 3rd and 5km.
const longestUnit = 2

// wordAt returns the word or number that starts at text[start].
func wordAt(text string, start int) Token {
	first := charAt(text, start)
	last, script := first, Common // the last letter or digit, and the last script
	letters, sinceMark := 0, 0
	for i := start; ; {
		c := charAt(text, i)
		ends := false
		switch c.class {
		case blank, symbol:
			ends = !staysInWord(text, i, last, sinceMark)
			sinceMark = 0
		case digit:
			ends = !alphabetic(script)
			last = c
		case letter:
			ends = !mixes(script, c.script) || last.class == digit && !alphabetic(c.script)
			last = c
		}
		if ends {
			return Token{start, i, first.class == letter || letters > longestUnit}
		}
		if c.class == letter {
			letters++
			sinceMark++
			script = cmp.Or(c.script, script)
		}
		i += c.size
	}
}

// alphabetic reports whether people type letters of s among Latin ones and
// digits, by a slip or because they look alike.
func alphabetic(s Script) bool {
	return s <= Latin || s == cyrillic || s == greek
}

// mixes reports whether one word can have letters of both scripts.
func mixes(a, b Script) bool {
	return a == b || a == Common || b == Common || alphabetic(a) && alphabetic(b)
}

// symbolEnd returns the end of the symbol at text[start]. A smiley or an emoji is
// one symbol, and so is a run of the same mark.
func symbolEnd(text string, start int) int {
	if strings.HasPrefix(text[start:], "<3") && charAt(text, start+2).class != digit {
		return start + 2
	}
	i := start + smileyMouth(text[start:])
	repeated := charAt(text, i).r
	for {
		i = clusterEnd(text, i)
		// Two flags may start with the same character, and yet differ.
		if i == len(text) || charAt(text, i).r != repeated || unicode.Is(unicode.Regional_Indicator, repeated) {
			return i
		}
		if kind, _ := Markup(text, i); kind != Plain && kind != Entity {
			return i
		}
	}
}

// smileyMouth returns the offset of the bracket in a smiley such as :-) that s
// starts with, or 0 if there is none.
func smileyMouth(s string) int {
	if !strings.ContainsAny(s[:1], ":;=") {
		return 0
	}
	s = ahead(s)
	mouth := strings.TrimLeft(s[1:], "-'")
	if mouth == "" || mouth[0] != '(' && mouth[0] != ')' {
		return 0
	}
	return len(s) - len(mouth)
}

// clusterEnd returns the end of the entity or grapheme cluster at text[i], with
// any invisible characters that follow it.
func clusterEnd(text string, i int) int {
	if c := charAt(text, i); c.size == 1 || text[i] == '&' {
		i += c.size
	} else {
		i += len(graphemes.FromString(text[i:]).First())
	}
	for c := charAt(text, i); c.class == joiner; c = charAt(text, i) {
		i += c.size
	}
	return i
}
