package translit

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/fold"
)

// Inside the package a word is a string with a byte for each character: a roman
// one has letters, from 0 for a, and a native one has an alphabet's symbols.
const (
	letters    = 26
	maxLetters = 40 // a longer run of letters is no word
	maxSymbols = 48
)

// A scanner finds romanised words.
type scanner struct{ folder fold.Folder }

// words visits each romanised word, which is text[start:end], with its letters.
// The parts of a hyphenated word are words.
func (s *scanner) words(text string, visit func(start, end int, roman string)) {
	for t := fold.NextToken(text, 0); t.Start < t.End; t = fold.NextToken(text, t.End) {
		if kind, _ := fold.Markup(text, t.Start); !t.Word || kind == fold.Hashtag {
			continue
		}
		start := t.Start
		for part := range strings.FieldsFuncSeq(text[t.Start:t.End], dividesWords) {
			start += strings.Index(text[start:], part)
			if roman := s.letters(part); roman != "" {
				visit(start, start+len(part), roman)
			}
			start += len(part)
		}
	}
}

// dividesWords reports whether r is a hyphen, or another mark that a token may hold
// and that is neither an apostrophe nor part of an entity or a number.
func dividesWords(r rune) bool {
	return unicode.In(r, unicode.Pd, unicode.Sk, unicode.Zs) || r == '.' || r == ':'
}

// letters returns a word's letters without case, accents, apostrophes or
// stretching, or "" if it has any other character.
func (s *scanner) letters(word string) string {
	chars, _, rest := s.folder.Next(unstretched(word), fold.Symbols)
	roman := make([]byte, 0, maxLetters)
	for _, r := range chars {
		r = fold.Unaccented(r)
		switch {
		case r >= 'a' && r <= 'z':
			roman = append(roman, byte(r-'a'))
		case r != ' ' && r != '\'' && r != '’':
			return ""
		}
	}
	if rest != "" || len(roman) > maxLetters {
		return ""
	}
	return string(roman)
}

// unstretched cuts each run of a letter to two. Folding would leave one, but a
// doubled vowel is a long one.
func unstretched(word string) string {
	last, run := rune(0), 0
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); lower != last {
			last, run = lower, 0
		}
		run++
		if run > 2 {
			return -1
		}
		return r
	}, word)
}

// Normalise returns a native spelling as a Transliterator would write it: in
// NFC and lower case, with no space round it.
func Normalise(native string) string {
	return norm.NFC.String(strings.ToLower(strings.TrimSpace(native)))
}

// An alphabet has the native character for each symbol. The first symbol is the
// boundary, which stands before and after a word.
type alphabet []rune

const boundary = 0

func newAlphabet(used map[rune]bool) (alphabet, error) {
	if len(used) > 255 {
		return nil, errors.New("the native words have over 255 different characters: is the script alphabetic, and the language one?")
	}
	return append(alphabet{boundary}, slices.Sorted(maps.Keys(used))...), nil
}

// symbols returns a word's symbols, or "" if the alphabet cannot spell it.
// Invisible joiners that the alphabet lacks are dropped.
func (a alphabet) symbols(word string) string {
	var native []byte
	for _, r := range word {
		if i, ok := slices.BinarySearch(a[1:], r); ok {
			native = append(native, byte(i+1))
		} else if !unicode.Is(unicode.Cf, r) {
			return ""
		}
	}
	if len(native) == 0 || len(native) > maxSymbols || unicode.IsMark(a[native[0]]) {
		return ""
	}
	return string(native)
}

func (a alphabet) write(out *strings.Builder, native string) {
	for i := range len(native) {
		out.WriteRune(a[native[i]])
	}
}
