package inspect

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/sample"
	"github.com/hdlang/hdlang/profile"
)

const (
	// mostLead is where a lead, in bits, is as good as certain. Beyond it the
	// commoner word tells more.
	mostLead = 8
	// longestWord, in characters, leaves out the clauses of scripts without spaces.
	longestWord = 32
)

// Telling lists a label's most telling words.
type Telling struct {
	Label string        `json:"label"`
	Words []TellingWord `json:"words"`
}

// A TellingWord is common in a label's texts, and on its own points to the label.
type TellingWord struct {
	Word  string  `json:"word"`
	Texts int     `json:"texts"` // of the label, in the sample, that have it
	Lead  float64 `json:"lead"`  // over every other label, in bits, up to mostLead
}

func (w TellingWord) score() float64 { return w.Lead * math.Sqrt(float64(w.Texts)) }

// Telling returns up to n words for each label of the sample that is a candidate of m.
func (s *Sample) Telling(m *profile.Model, n int) []Telling {
	labels, candidates := m.Labels(), m.Candidates()
	costs := make([]float32, len(labels))
	var all []Telling
	for _, texts := range s.pieces.Samples() {
		meanings, _ := m.Resolve(texts.Label) // none if the model lacks it
		if !slices.ContainsFunc(meanings, func(l string) bool { return slices.Contains(candidates, l) }) {
			continue
		}
		own := make([]bool, len(labels))
		for _, meaning := range meanings {
			own[slices.Index(labels, meaning)] = true
		}
		kept := best.List[TellingWord]{N: n, Compare: func(a, b TellingWord) int {
			return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(a.Word, b.Word))
		}}
		for word, count := range countWords(texts.Items) {
			w := TellingWord{word, count, mostLead}
			if kept.Admits(w) && m.Costs(costs, word) {
				w.Lead = lead(costs, own)
				if w.Lead > 0 {
					kept.Add(w)
				}
			}
		}
		all = append(all, Telling{texts.Label, append([]TellingWord{}, kept.Items...)})
	}
	return all
}

func lead(costs []float32, own []bool) float64 {
	mine, others := math.Inf(1), math.Inf(1)
	for i, cost := range costs {
		if own[i] {
			mine = min(mine, float64(cost))
		} else {
			others = min(others, float64(cost))
		}
	}
	return min(others-mine, mostLead)
}

// countWords returns the number of texts that have each word, in lower case.
func countWords(pieces []sample.Item[string]) map[string]int {
	counts, seen := map[string]int{}, map[string]bool{}
	for _, piece := range pieces {
		clear(seen)
		for word := range words(piece.Value) {
			word = strings.ToLower(word)
			if !seen[word] {
				seen[word] = true
				counts[word]++
			}
		}
	}
	return counts
}

// words yields the tokens of text that are short enough to be words. Emoji are
// among them, and markup other than hashtags is not. The Han script does not
// mark its words, and gives each two adjacent characters.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for t := fold.NextToken(text, 0); t.Start < t.End; t = fold.NextToken(text, t.End) {
			word := text[t.Start:t.End]
			if first, _ := utf8.DecodeRuneInString(word); fold.ScriptOf(first) == fold.Han && utf8.RuneCountInString(word) > 2 {
				chars := []rune(word)
				for i := range chars[1:] {
					if !yield(string(chars[i : i+2])) {
						return
					}
				}
			} else if (t.Word || strings.ContainsFunc(word, isEmoji)) && utf8.RuneCountInString(word) <= longestWord && !yield(word) {
				return
			}
		}
	}
}

func isEmoji(r rune) bool { return unicode.Is(unicode.So, r) && r != utf8.RuneError }
