package evaluate

import (
	"sync"

	"github.com/hdlang/hdlang/internal/cli/metrics"
	"github.com/hdlang/hdlang/translit"
)

// Transliterator scores t on a corpus of pairs.
func (e Evaluation) Transliterator(t *translit.Transliterator) (metrics.SpellingReport, error) {
	var mu sync.Mutex
	var tally metrics.SpellingTally
	err := e.Data.Pairs(func(roman, native string) error {
		var answers []string
		for _, s := range t.Rank(nil, roman, metrics.SpellingRanks) {
			answers = append(answers, translit.Normalise(s.Text))
		}
		mu.Lock()
		defer mu.Unlock()
		tally.Add(translit.Normalise(native), answers)
		return nil
	})
	return tally.Report(), err
}
