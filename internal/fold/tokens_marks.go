package fold

import (
	"strings"
	"unicode"
)

// The marks that stay inside a word or a number. The first of each pair are those
// of the word boundary rules in Unicode's UAX #29, and the second are added because
// people use them so.
const (
	// wordMarks are in a word wherever they follow its letters: Armenian's stress
	// and question marks, and the Hebrew geresh.
	wordMarks = "՚՛՜՞֊׳¸٫"

	betweenLetters = "'‘’＇.․﹒．:︓﹕：·\u0387՟״‧" + "`´"
	betweenDigits  = "'‘’＇.․﹒．,﹐，;\u037E﹔；։،؍٬߸⁄" + ":/-"

	// syllableMarks join letters even in a script without spaces.
	syllableMarks = "-‐་"
)

// unspaced are the scripts that put no spaces between words, so that a quotation
// mark between their letters is just that.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
	unicode.Tai_Le, unicode.New_Tai_Lue, unicode.Tai_Tham, unicode.Tai_Viet,
}

// staysInWord reports whether the mark at text[i] is part of a word or number. That
// ends so far in last, and has had so many letters since its previous mark.
func staysInWord(text string, i int, last char, letters int) bool {
	mark := charAt(text, i)
	if mark.r <= ' ' {
		return false
	}
	after := i + mark.size
	next := charAt(text, after)
	for next.class == joiner {
		after += next.size
		next = charAt(text, after)
	}
	isConnector := unicode.Is(unicode.Pc, mark.r) || mark.r == '\u202F'
	isTone := mark.r > unicode.MaxLatin1 && mark.r < '\uFB00' && unicode.Is(unicode.Sk, mark.r)
	if isTone || strings.ContainsRune(wordMarks, mark.r) {
		return true
	}
	if last.class == digit {
		return next.class == digit && (isConnector || strings.ContainsRune(betweenDigits, mark.r))
	}
	isHebrew := unicode.Is(unicode.Hebrew, last.r)
	switch {
	case isHebrew && mark.r == '\'':
		return true
	case next.class != letter || !mixes(last.script, next.script):
		return false
	case strings.ContainsRune(syllableMarks, mark.r):
		return true
	case unicode.In(last.r, unspaced...):
		return false
	case mark.r == '"':
		return isHebrew
	case mark.r == ':' && unicode.IsUpper(last.r) && unicode.IsLower(next.r):
		return true // an inflected abbreviation, such as EU:ssa
	case mark.r == '.' || mark.r == ':':
		// UAX #29 joins at these too. But people leave out the space after them, and the
		// next word may be in another language, so one side must be an initial: e.g, Ph.D.
		kind, _ := Markup(text, i)
		return kind == Plain && (letters == 1 || charAt(text, after+next.size).class != letter)
	}
	return isConnector || strings.ContainsRune(betweenLetters, mark.r)
}
