package vote

import "github.com/hdlang/hdlang/internal/fold"

// runLetters is the most that is added to the size of each run of words, but for
// a quotation, which is a run with one other language on both sides.
const runLetters = 8

// setSizes measures the window's parts.
func (b *ballot) setSizes(first int) {
	b.parts[first].size = 0
	var ordinary, names float32 // the sizes of the run so far
	before := -1                // the part of the last run, if that was more than a word or some names
	for k, w := range b.words {
		v := &b.votes[k]
		p := &b.parts[v.Part]
		size := float32(w.Chars)
		if p.table != nil {
			size *= p.table.charSizes[p.Leader]
		}
		if w.Script.HasSpaces() {
			size++
		}
		opensName := w.Role == fold.Opener && k+1 < len(b.words) && b.votes[k+1].Weight < fullWeight
		if v.Weight == fullWeight && !opensName {
			ordinary += size
			p.ordinary++
		} else {
			names += size
		}
		if k+1 == len(b.words) || b.votes[k+1].Part != v.Part {
			// Names count as far as there is a sentence around them. A title alone hardly does.
			run := ordinary + min(names, ordinary+names/16)
			p.size += run
			if enclosed := k+1 < len(b.words) && int(b.votes[k+1].Part) == before; !enclosed {
				p.size += min(run, runLetters)
			}
			before = -1
			if ordinary > runLetters {
				before = int(v.Part)
			}
			ordinary, names = 0, 0
		}
	}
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
