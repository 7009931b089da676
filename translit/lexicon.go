package translit

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hdlang/hdlang/internal/simd"
)

// A wordList is sorted native words as they are stored. Each has three bytes (how
// many symbols it shares with the word before, how many follow, and how common
// it is) and then the symbols that follow.
type wordList []byte

// commonShare is the share of running text from which a word's frequency counts.
// Among rarer words it predicts nothing that being listed does not.
const commonShare = 2e-5

// newWordList takes each word's share of running text.
func newWordList(shares map[string]float64) (list wordList) {
	var previous string
	for _, word := range slices.Sorted(maps.Keys(shares)) {
		shared := 0
		for shared < min(len(word), len(previous)) && word[shared] == previous[shared] {
			shared++
		}
		commonness := math.Round(eighths * math.Log2(1+shares[word]/commonShare))
		list = append(append(list, byte(shared), byte(len(word)-shared), byte(commonness)), word[shared:]...)
		previous = word
	}
	return list
}

// each visits the words, and reports whether the list is whole.
func (l wordList) each(visit func(word []byte, commonness byte)) bool {
	word := make([]byte, 0, maxSymbols)
	for len(l) >= 3 {
		shared, more := int(l[0]), int(l[1])
		if shared > len(word) || more == 0 || shared+more > maxSymbols || 3+more > len(l) ||
			shared < len(word) && l[3] <= word[shared] {
			return false
		}
		word = append(word[:shared], l[3:3+more]...)
		visit(word, l[2])
		l = l[3+more:]
	}
	return len(l) == 0
}

func (l wordList) valid(lastSymbol int) bool {
	ok := true
	return l.each(func(word []byte, _ byte) { ok = ok && within(word, 1, lastSymbol) }) && ok
}

// A lexicon is a word list made ready to score spellings.
type lexicon struct {
	*ngrams
	words      []string
	commonness []byte
	endings    map[string]int // how many words are another word with this after it
	// bigrams has the cost of a symbol after one other. It is infinite for a mark
	// that would start a word, or follow a mark that it follows in no word.
	bigrams [][256]float32
}

// minStem is the fewest symbols in a word that others are taken to be built on.
const minStem = 3

func newLexicon(list wordList, a alphabet) *lexicon {
	l := &lexicon{endings: map[string]int{}, bigrams: make([][256]float32, len(a))}
	var stems []string // in sorted order, a word's stems are still on this stack
	list.each(func(symbols []byte, commonness byte) {
		word := string(symbols)
		l.words, l.commonness = append(l.words, word), append(l.commonness, commonness)
		for len(stems) > 0 && !strings.HasPrefix(word, stems[len(stems)-1]) {
			stems = stems[:len(stems)-1]
		}
		for _, stem := range stems {
			l.endings[word[len(stem):]]++
		}
		if len(word) >= minStem {
			stems = append(stems, word)
		}
	})
	l.ngrams = newNGrams(l.words)
	for before := range a {
		context := l.child(0, byte(before))
		for symbol, r := range a {
			_, cost := l.step(context, byte(symbol))
			if unicode.IsMark(r) && (before == boundary || unicode.IsMark(a[before]) && l.child(context, byte(symbol)) == 0) {
				cost = float32(math.Inf(1))
			}
			l.bigrams[before][symbol] = cost
		}
	}
	return l
}

// guess returns roughly what follow would, from tables small enough to stay in cache.
func (l *lexicon) guess(before byte, piece string) (cost float32) {
	for i := range len(piece) {
		cost, before = cost+l.bigrams[before][piece[i]], piece[i]
	}
	return cost
}

// score fills in what the list knows of a spelling.
func (l *lexicon) score(s *scores, native string) {
	i, found := slices.BinarySearch(l.words, native)
	if found {
		s[isListed], s[logFrequency] = 1, float32(l.commonness[i])/eighths
		return
	}
	if i < len(l.words) && strings.HasPrefix(l.words[i], native) {
		s[isPrefix] = 1
	}
	most := 0
	for n := len(native) - 1; n >= minStem && i > 0; n-- {
		// A listed stem also starts the word that sorts just before the spelling.
		if !strings.HasPrefix(l.words[i-1], native[:n]) {
			continue
		}
		if uses := l.endings[native[n:]]; uses > most {
			if _, found := slices.BinarySearch(l.words[:i], native[:n]); found {
				most = uses
			}
		}
	}
	s[logEndings] = simd.Log2(float32(1 + most))
}
