package fold

import (
	"unicode"

	"github.com/hdlang/hdlang/internal/simd"
)

// A Script is a writing system. Saved models depend on the numbering.
type Script uint8

// The scripts that code refers to by name.
const (
	Common   Script = 0 // spaces, digits, punctuation and emoji
	Latin    Script = simd.LatinScript
	Han      Script = simd.HanScript // with the kana and Bopomofo, which are written among it
	Hangul   Script = 3
	cyrillic Script = 4
	greek    Script = 5
	armenian Script = 6
	hebrew   Script = 8
	arabic   Script = 9
	thai     Script = 24
	lao      Script = 25
	myanmar  Script = 27
	khmer    Script = 28
	Other    Script = Scripts - 1 // every script without a number of its own

	// Scripts is how many there are: a set of them fits in a uint32.
	Scripts = 32
)

var scripts = [Scripts]struct {
	name  string
	table *unicode.RangeTable
}{
	{"Common", unicode.Common}, {"Latin", unicode.Latin}, {"Han", unicode.Han}, {"Hangul", unicode.Hangul},
	{"Cyrillic", unicode.Cyrillic}, {"Greek", unicode.Greek}, {"Armenian", unicode.Armenian},
	{"Georgian", unicode.Georgian}, {"Hebrew", unicode.Hebrew}, {"Arabic", unicode.Arabic},
	{"Syriac", unicode.Syriac}, {"Thaana", unicode.Thaana}, {"Ethiopic", unicode.Ethiopic},
	{"Tifinagh", unicode.Tifinagh}, {"Devanagari", unicode.Devanagari}, {"Bengali", unicode.Bengali},
	{"Gurmukhi", unicode.Gurmukhi}, {"Gujarati", unicode.Gujarati}, {"Oriya", unicode.Oriya},
	{"Tamil", unicode.Tamil}, {"Telugu", unicode.Telugu}, {"Kannada", unicode.Kannada},
	{"Malayalam", unicode.Malayalam}, {"Sinhala", unicode.Sinhala}, {"Thai", unicode.Thai},
	{"Lao", unicode.Lao}, {"Tibetan", unicode.Tibetan}, {"Myanmar", unicode.Myanmar},
	{"Khmer", unicode.Khmer}, {"Mongolian", unicode.Mongolian}, {"Cherokee", unicode.Cherokee},
	{"Other", &unicode.RangeTable{}},
}

// String returns the script's name in Unicode.
func (s Script) String() string {
	if s < Scripts {
		return scripts[s].name
	}
	return rareScripts()[s-Scripts]
}

// ScriptOf returns the script of a letter or of a mark that is kept, and
// Common for any other character.
func ScriptOf(r rune) Script {
	if uint32(r) < 1<<16 {
		return Script(tableBytes[4*r+simd.FoldScript/8] % Scripts) // kept small enough to inline
	}
	return astralScript(r)
}

//go:noinline
func astralScript(r rune) Script { return Script(deriveAstral(r) >> simd.FoldScript % Scripts) }

// lookUpScript is ScriptOf for a letter or mark, without the table.
func lookUpScript(r rune) Script {
	if r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo) {
		return Han
	}
	for s := range scripts {
		if unicode.Is(scripts[s].table, r) {
			return Script(s)
		}
	}
	return Other
}
