package fold

import (
	_ "embed"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

//go:generate go test -run TestGenerated -update

// tableBytes has the entry of each character of the Basic Multilingual Plane,
// generated from x/text by table_test.go.
//
//go:embed table.bin
var tableBytes []byte

var table = (*simd.FoldTable)(tableBytes)

// entry returns what r folds to, with its script and the flags of [simd.FoldTable].
func entry(r rune) uint32 {
	if uint32(r) < 1<<16 {
		return table.Entry(r)
	}
	return deriveAstral(r)
}

// deriveAstral is entry for a character beyond the table.
func deriveAstral(r rune) uint32 {
	switch {
	case r >= '🄰' && r <= '🆉' && (r-'🄰')%32 < 26 && !strings.ContainsRune("🅰🅱🅾🅿", r):
		return table.Entry('a' + (r-'🄰')%32) // boxed and circled letters, less the emoji
	case r >= 0x1F000 && r < 0x1FB00:
		return uint32(r) | simd.FoldSymbol // emoji, without a search
	case r >= 0x1D400 && r < 0x1D800:
		return ' ' | simd.FoldStops // mathematical letters
	case r > unicode.MaxRune || r < 0:
		return ' '
	}
	return normalEntry(r) | simd.FoldStops
}

const smallCapitals = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ"

// normalEntry returns the table entry for a character that normalisation is done with.
func normalEntry(r rune) uint32 {
	switch {
	case r == '\u200B' || r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r):
		return ' '
	case strings.ContainsRune("‘’ʼ", r): // as a phone or word processor types them
		return '\'' | simd.FoldSymbol
	case r == '“' || r == '”':
		return '"' | simd.FoldSymbol
	case r == 'ـ' || unicode.Is(unicode.Cf, r): // the Arabic stretch, joiners, direction marks
		return 0
	case unicode.IsMark(r):
		// Points and stress marks are optional, but Indic vowel signs are spelling.
		if unicode.In(r, unicode.Inherited, unicode.Common, unicode.Hebrew, unicode.Arabic, unicode.Cyrillic, unicode.Syriac) {
			return 0
		}
	case !unicode.IsLetter(r) || lookUpScript(r) == Common:
		return uint32(r) | simd.FoldSymbol
	}
	if i := strings.IndexRune(smallCapitals, r); i >= 0 {
		r = 'a' + rune(utf8.RuneCountInString(smallCapitals[:i]))
	}
	// Capitals do not say which sigma they stand for. İ lowers to a plain i.
	r = unicode.ToLower(r)
	if r == 'ς' {
		r = 'σ'
	}
	return uint32(r) | uint32(lookUpScript(r))<<simd.FoldScript
}

// Unaccented returns a folded Latin letter as it is typed on a keyboard that
// lacks it, and any other character as it is.
func Unaccented(r rune) rune {
	if r < utf8.RuneSelf || ScriptOf(r) != Latin {
		return r
	}
	const stroked, plain = "ıłđøħ", "ildoh"
	if i := strings.IndexRune(stroked, r); i >= 0 {
		return rune(plain[i/2])
	}
	var buf [utf8.UTFMax]byte
	if parts := norm.NFD.Properties(utf8.AppendRune(buf[:0], r)).Decomposition(); len(parts) > 0 && parts[0] < utf8.RuneSelf {
		return rune(parts[0])
	}
	return r
}
