package fold

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hdlang/hdlang/internal/simd"
)

// This file undoes the ways of writing a word that hide which word it is:
// entities, unnormalised Unicode, letters from a script that looks the same,
// spaced-out letters and stretched ones.

// needsRewriting reports whether r, which starts s and has the table entry e,
// cannot be folded on its own.
func needsRewriting(s string, r rune, e, previous uint32) bool {
	if r < utf8.RuneSelf {
		return r == '&' && startsEntity(s)
	}
	return e&simd.FoldStops != 0 && e&simd.FoldSymbol == 0 || simd.Composes(previous, e)
}

func startsEntity(s string) bool {
	_, n := unescape(s)
	return n > 0
}

// rewrite scans a plain form of the word at text[start], and returns where the word ends.
func (s *Scanner) rewrite(text string, start int) int {
	end := s.decodeWord(text, start)
	s.rewritten = s.rewritten[:0]
	s.iter.Init(norm.NFKC, s.segment)
	for !s.iter.Done() {
		s.rewritten = append(s.rewritten, s.iter.Next()...)
	}
	s.replaceLookalikes()

	s.rewriting = true
	s.scan(asString(s.rewritten), 0)
	s.rewriting = false
	return end
}

// decodeWord sets s.segment to the word at text[start], with its entities
// decoded and its fillers as spaces, and returns where the word ends.
func (s *Scanner) decodeWord(text string, start int) int {
	s.segment = s.segment[:0]
	i := start
	for i < len(text) && len(s.segment) < maxWordBytes {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == '&' && startsEntity(text[i:]) {
			r, size = unescape(text[i:])
		} else if i > start && !classOf(r).isInWord() && apostropheLen(text[i:]) == 0 {
			break
		}
		if unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r) && unicode.IsLetter(r) {
			r = ' '
		}
		s.segment = utf8.AppendRune(s.segment, r)
		i += size
	}
	return i
}

// lookalikes has a column for each letter that looks the same in Latin,
// Cyrillic and Greek, with a dot where a script has none.
var lookalikes = [...][]rune{
	[]rune("ABCEHIJKMNOPSTXYZacejiopsvxyëï"),
	[]rune("АВСЕНІЈКМ.ОРЅТХУ.асејіорѕ.хуёї"),
	[]rune("ΑΒ.ΕΗΙ.ΚΜΝΟΡ.ΤΧΥΖ.....ο..ν...."),
}

// replaceLookalikes writes a word that mixes those scripts in one of them, if
// it can: the one that needs the fewest letters changed.
func (s *Scanner) replaceLookalikes() {
	if !mixesAlphabets(asString(s.rewritten)) {
		return
	}
	var best []rune
	fewest := len(s.rewritten)
	for _, alphabet := range lookalikes {
		changes := 0
		for _, r := range string(s.rewritten) {
			if twin := lookalike(r, alphabet); twin == '.' {
				changes = fewest
				break
			} else if twin != r {
				changes++
			}
		}
		if changes < fewest {
			best, fewest = alphabet, changes
		}
	}
	if best == nil || fewest == 0 {
		return
	}
	s.segment = s.segment[:0]
	for _, r := range string(s.rewritten) {
		s.segment = utf8.AppendRune(s.segment, lookalike(r, best))
	}
	s.segment, s.rewritten = s.rewritten, s.segment
}

func mixesAlphabets(word string) bool {
	var seen uint32
	for _, r := range word {
		seen |= 1 << ScriptOf(r)
	}
	return bits.OnesCount32(seen&^(1<<Common)) > 1
}

// lookalike returns the letter that looks like r in one of the lookalikes' scripts, or a dot.
func lookalike(r rune, alphabet []rune) rune {
	if script := ScriptOf(r); script == Common || script == ScriptOf(alphabet[0]) {
		return r
	}
	for _, other := range lookalikes {
		if i := slices.Index(other, r); i >= 0 {
			return alphabet[i]
		}
	}
	return '.'
}

// spacedLetters is the fewest lone letters in a row that are taken for one word.
const spacedLetters = 5

// joinSpacedLetters reads "h e l l o" as "hello".
func (s *Scanner) joinSpacedLetters() {
	run := 0
	for i := 0; i <= len(s.Words); i++ {
		if i < len(s.Words) && s.Words[i].Chars == 1 && run < ScanWords {
			run++
			continue
		}
		if run >= spacedLetters {
			i = s.join(i-run, i)
		}
		run = 0
	}
}

// join makes one word of Words[first:end] if they are letters of one alphabet,
// and returns the new index of the word after them.
func (s *Scanner) join(first, end int) int {
	letters := s.Words[first:end]
	script := letters[0].Script
	if !alphabetic(script) || slices.ContainsFunc(letters, func(w Word) bool { return w.Script != script }) {
		return end
	}
	joined := Word{Start: letters[0].Start, End: letters[len(letters)-1].End, Chars: uint8(len(letters)), Script: script}
	joined.Code = Code(s.Text(joined))
	s.Words = slices.Replace(s.Words, first, end, joined)
	return first + 1
}

// Unstretch returns w with each run of three or more of a letter cut to keep
// of them.
func (s *Scanner) Unstretch(w Word, keep int) Word {
	text := s.Text(w)
	if !s.isStretched(&w) || len(s.Folded) > scanBytes {
		return w
	}
	start := len(s.Folded)
	for len(text) > 0 {
		letter := text[:charLen(text[0])]
		run := 0
		for bytes.HasPrefix(text, letter) {
			text = text[len(letter):]
			run++
		}
		if run > 2 {
			w.Chars -= uint8(run - keep)
			run = keep
		}
		for range run {
			s.Folded = append(s.Folded, letter...)
		}
	}
	w.Start, w.End = uint16(start), uint16(len(s.Folded))
	w.Code = Code(s.Text(w))
	return w
}

// isStretched reports whether w has a run of three or more of a letter.
func (s *Scanner) isStretched(w *Word) bool {
	text := asString(s.Folded[w.Start:w.End])
	size := charLen(text[0])
	oneSize := len(text) == int(w.Chars)*size && (size == 1 || w.Script != Latin)
	if oneSize && !hasThreeAlike(text, size) {
		return false
	}
	var last, beforeLast rune
	for _, r := range text {
		if r == last && last == beforeLast {
			return true
		}
		last, beforeLast = r, last
	}
	return false
}

// hasThreeAlike reports whether three letters in a row, each of size bytes, end in the same byte.
func hasThreeAlike(text string, size int) bool {
	for i := 3*size - 1; i < len(text); i += size {
		if (text[i]^text[i-size])|(text[i]^text[i-2*size]) == 0 {
			return true
		}
	}
	return false
}

// OnOtherKeyboard returns a folded word as it comes out on a keyboard that lacks
// its language's own letters: with no accents, or with a neighbour's letters.
func OnOtherKeyboard(word string) string {
	// Pairs of a letter and its stand-in. Arabic and Persian stand in for each other.
	const standIns = "یيكککكيیۃةёеїіάαέεήηίιόούυώωأاإاآا"
	return strings.Map(func(r rune) rune {
		for pairs := standIns; r >= 'ά' && pairs != ""; pairs = pairs[4:] {
			if letter, _ := utf8.DecodeRuneInString(pairs); letter == r {
				standIn, _ := utf8.DecodeRuneInString(pairs[2:])
				return standIn
			}
		}
		return Unaccented(r)
	}, word)
}
