package metrics

import (
	"fmt"
	"slices"

	"github.com/hdlang/hdlang/internal/edit"
)

// SpellingRanks is how many of a word's spellings a SpellingTally looks at.
const SpellingRanks = 5

// A SpellingTally counts a transliterator's answers. The zero value is empty.
type SpellingTally struct {
	pairs, first, ranked int
	edits, characters    int
}

// A SpellingReport has a transliterator's scores, from 0 to 1.
type SpellingReport struct {
	Pairs    int     `json:"pairs"`
	Accuracy float64 `json:"accuracy"`
	Top5     float64 `json:"top_5_accuracy"`
	// CharacterErrorRate is the edits that would correct the first answers, for
	// each character of the right ones.
	CharacterErrorRate float64 `json:"character_error_rate"`
}

// Add counts a pair's right spelling and its answers: at least one, best first.
func (t *SpellingTally) Add(gold string, answers []string) {
	t.pairs++
	if answers[0] == gold {
		t.first++
	}
	if slices.Contains(answers[:min(len(answers), SpellingRanks)], gold) {
		t.ranked++
	}
	want := []rune(gold)
	t.edits += edit.Distance(want, []rune(answers[0]))
	t.characters += len(want)
}

// Report returns the scores so far.
func (t *SpellingTally) Report() SpellingReport {
	return SpellingReport{t.pairs, ratio(t.first, t.pairs), ratio(t.ranked, t.pairs), ratio(t.edits, t.characters)}
}

// String returns the report with scores in per cent.
func (r SpellingReport) String() string {
	return fmt.Sprintf("pairs                 %d\naccuracy              %.2f%%\ntop-5 accuracy        %.2f%%\ncharacter error rate  %.2f%%\n",
		r.Pairs, 100*r.Accuracy, 100*r.Top5, 100*r.CharacterErrorRate)
}
