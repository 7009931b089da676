package vote

import "github.com/hdlang/hdlang/internal/fold"

// runLetters is the most that is added to the size of each run of words, but for
// a quotation. That is a run with one other language on both sides, or one that
// ends the text and the sentence that another language began.
const runLetters = 8

// setSizes measures the window's parts.
func (b *ballot) setSizes(first int) {
	b.parts[first].size = 0
	var ordinary, names float32 // the sizes of the run so far
	before := -1                // the part of the last run, if that was more than a word or some names
	start := 0                  // the run's first word
	for k, w := range b.Words {
		v := &b.votes[k]
		p := &b.parts[v.Part]
		size := float32(w.Chars)
		if p.table != nil {
			size *= p.table.charSizes[p.Leader]
		}
		if w.Script.HasSpaces() {
			size++
		}
		opensName := w.Role == fold.Opener && k+1 < len(b.Words) && b.votes[k+1].Weight < fullWeight
		if v.Weight == fullWeight && !opensName {
			ordinary += size
			p.ordinary++
		} else {
			names += size
		}
		if k+1 == len(b.Words) || b.votes[k+1].Part != v.Part {
			// Names count as far as there is a sentence around them. A title alone hardly does.
			run := ordinary + min(names, ordinary+names/16)
			p.size += run
			enclosed := k+1 < len(b.Words) && int(b.votes[k+1].Part) == before
			introduced := k+1 == len(b.Words) && b.Words[start].Role != fold.Opener && b.opensSentence(start)
			if !enclosed && !introduced {
				p.size += min(run, runLetters)
			}
			before = -1
			if ordinary > runLetters {
				before = int(v.Part)
			}
			ordinary, names, start = 0, 0, k+1
		}
	}
}

// opensSentence reports whether the first n words are in one part, and are a word
// with a capital and then at least one without.
func (b *ballot) opensSentence(n int) bool {
	if n < 2 || b.Words[0].Role != fold.Opener {
		return false
	}
	for k := 1; k < n; k++ {
		if b.Words[k].Role != fold.Ordinary || b.votes[k].Part != b.votes[0].Part {
			return false
		}
	}
	return true
}

// largest returns the index of the window's largest part.
func (b *ballot) largest(first int) int {
	largest := first
	for i := first; i < len(b.parts); i++ {
		if b.parts[i].size > b.parts[largest].size {
			largest = i
		}
	}
	return largest
}
