package vote

import (
	"math/bits"

	"github.com/hdlang/hdlang/internal/fold"
)

// nearNames has a bit, as in a census, for each name with another one or two words before it.
func (b *ballot) nearNames() uint64 {
	names := b.census.Names
	return names & (names>>1 | names>>2)
}

// nearNamesWords is how many of the last words nearNames can judge.
const nearNamesWords = 64 - 2

// reweighNames allows for capitals that do not each mark a name.
func (b *ballot) reweighNames() {
	isList := b.isList()
	if b.withRole(fold.Ordinary) == 0 && !isList { // as in a headline, or a text in capitals
		for i := range b.votes {
			b.votes[i].Weight = fullWeight
		}
		return
	}
	for i := 1; i < len(b.Words)-nearNamesWords; i++ {
		if b.Words[i].Role == fold.Name {
			b.reweighName(i, isList)
		}
	}
	for near := b.nearNames() & (1<<nearNamesWords - 1); near != 0; {
		fromEnd := bits.Len64(near)
		b.reweighName(len(b.Words)-fromEnd, isList)
		near &^= 1 << (fromEnd - 1)
	}
}

// reweighName allows for the names just before the one that is word i.
func (b *ballot) reweighName(i int, isList bool) {
	switch {
	case isList && i > 1 && continuesNames(b.Words[i-2:i+1]): // which together have the vote of one
		b.votes[i].Weight = 0
	case b.Words[i-1].Role == fold.Name: // one name of several words
		b.votes[i-1].Weight, b.votes[i].Weight = 1, 1
	case i > 1 && b.Words[i-2].Role == fold.Name && b.Words[i-1].Chars <= 3 && b.Words[i-1].Script == b.Words[i].Script: // joined by "of" or the like
		b.votes[i-2].Weight, b.votes[i-1].Weight, b.votes[i].Weight = 1, 1, 1
	}
}

// isList reports whether the window has three names or more, and a comma for most of them.
func (b *ballot) isList() bool {
	names := b.withRole(fold.Name)
	return names >= 3 && 3*b.Commas() >= 2*names
}

// continuesNames reports whether the two words before a name are names too, and in its script.
func continuesNames(w []fold.Word) bool {
	return w[0].Role == fold.Name && w[1].Role == fold.Name && w[0].Script == w[2].Script && w[1].Script == w[2].Script
}
