package vote

import "github.com/hdlang/hdlang/internal/fold"

// reweighNames allows for capitals that do not each mark a name.
func (b *ballot) reweighNames(anyOrdinary bool) {
	for i := range b.words {
		switch {
		case !anyOrdinary: // as in a headline, or a text in capitals
			b.votes[i].Weight = fullWeight
		case b.words[i].Role != fold.Name || i == 0:
		case b.words[i-1].Role == fold.Name: // one name of several words
			b.votes[i-1].Weight, b.votes[i].Weight = 1, 1
		case i > 1 && b.words[i-2].Role == fold.Name && b.words[i-1].Chars <= 3 && b.words[i-1].Script == b.words[i].Script: // joined by "of" or the like
			b.votes[i-2].Weight, b.votes[i-1].Weight, b.votes[i].Weight = 1, 1, 1
		}
	}
}
