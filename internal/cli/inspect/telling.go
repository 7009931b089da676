package inspect

import (
	"cmp"
	"iter"
	"maps"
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
	nearest := nearestLabels(m)
	var all []Telling
	for _, texts := range s.pieces.Samples() {
		own, _ := m.Resolve(texts.Label) // none if the model lacks it
		if !slices.ContainsFunc(own, func(l string) bool { return slices.Contains(candidates, l) }) {
			continue
		}
		isOwn := func(c labelCost) bool { return slices.Contains(own, labels[c.label]) }
		kept := best.List[TellingWord]{N: n, Items: []TellingWord{}, Compare: func(a, b TellingWord) int {
			return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(a.Word, b.Word))
		}}
		// The commonest words go first, so that most of the rest need not be scored.
		counts := countWords(texts.Items)
		for _, word := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] }) {
			w := TellingWord{word, counts[word], mostLead}
			if !kept.Admits(w) {
				continue
			}
			w.Lead = lead(nearest(word), isOwn)
			if w.Lead > 0 {
				kept.Add(w)
			}
		}
		all = append(all, Telling{texts.Label, kept.Items})
	}
	return all
}

type labelCost struct {
	label int32 // index in the model's labels
	cost  float32
}

// nearestLabels returns a function that gives a word's few nearest labels, in order. It
// remembers them: labels share most of their words, and scoring one takes time for every label.
func nearestLabels(m *profile.Model) func(word string) []labelCost {
	const few, mostRemembered = 4, 1 << 18
	costs, known := make([]float32, len(m.Labels())), map[string][]labelCost{}
	return func(word string) []labelCost {
		nearest, ok := known[word]
		if ok || !m.Costs(costs, word) {
			return nearest
		}
		for i, cost := range costs {
			if len(nearest) < few || cost < nearest[few-1].cost {
				nearest = best.Insert(nearest, few, labelCost{int32(i), cost}, func(a, b labelCost) int { return cmp.Compare(a.cost, b.cost) })
			}
		}
		if len(known) == mostRemembered {
			clear(known)
		}
		known[word] = nearest
		return nearest
	}
}

// lead returns how far a word's nearest label is ahead of any that is not its own, or 0 if it is not its own.
func lead(nearest []labelCost, isOwn func(labelCost) bool) float64 {
	if len(nearest) == 0 {
		return 0
	}
	for _, c := range nearest {
		if !isOwn(c) {
			return min(float64(c.cost)-float64(nearest[0].cost), mostLead)
		}
	}
	return mostLead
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
