package vote

import (
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
)

// reweighNames allows for capitals that do not each mark a name.
func (b *ballot) reweighNames(anyOrdinary bool) {
	isList := b.isList()
	for i := range b.Words {
		switch {
		case !anyOrdinary && !isList: // as in a headline, or a text in capitals
			b.votes[i].Weight = fullWeight
		case b.Words[i].Role != fold.Name || i == 0:
		case isList && i > 1 && continuesNames(b.Words[i-2:i+1]): // which together have the vote of one
			b.votes[i].Weight = 0
		case b.Words[i-1].Role == fold.Name: // one name of several words
			b.votes[i-1].Weight, b.votes[i].Weight = 1, 1
		case i > 1 && b.Words[i-2].Role == fold.Name && b.Words[i-1].Chars <= 3 && b.Words[i-1].Script == b.Words[i].Script: // joined by "of" or the like
			b.votes[i-2].Weight, b.votes[i-1].Weight, b.votes[i].Weight = 1, 1, 1
		}
	}
}

// isList reports whether the window has three names or more, and a comma for most of them.
func (b *ballot) isList() bool {
	names := b.withRole(fold.Name)
	return names >= 3 && 3*b.Commas() >= 2*names
}

// continuesNames reports whether the words are all names, and in one script.
func continuesNames(words []fold.Word) bool {
	return !slices.ContainsFunc(words, func(w fold.Word) bool { return w.Role != fold.Name || w.Script != words[0].Script })
}
