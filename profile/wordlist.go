package profile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
	"github.com/hdlang/hdlang/internal/vote"
)

// wordLists are a label's lists of words with their counts. Lists are long and
// words short, so they share one buffer.
type wordLists struct {
	text     []byte
	bySource map[string]*[]wordEntry
	entries  int
}

type wordEntry struct {
	start, length uint32
	count         float32
}

// AddWord gives the Trainer an entry of a label's word-frequency list. A label
// may have a list and no texts. With lists, the method is Votes, or Counts if
// there is NoRefinement. Lists are held in memory.
func (t *Trainer) AddWord(label, word string, count float64) error {
	return t.AddWordFrom("", label, word, count)
}

// AddWordFrom is AddWord for a label that has lists from several sources, whose
// counts need not be on one scale. Votes averages their frequencies.
func (t *Trainer) AddWordFrom(source, label, word string, count float64) error {
	if t.options.Method == Bundling || t.options.Method == Margins {
		return errors.New("word lists apply to sparse profiles only, and not to margins")
	}
	if count == 0 {
		return nil
	}
	if !positive(count) || count > 1e18 {
		return fmt.Errorf("the count of %.40q must be a number from 0 to 1e18", word)
	}
	c, err := t.class(label)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.words.text)+len(word) > 1<<30 {
		return fmt.Errorf("the word lists of %q are over the limit of 1 GB", label)
	}
	c.words.add(source, word, float32(max(count, 1e-18)))
	return nil
}

func (l *wordLists) add(source, word string, count float32) {
	list := l.bySource[source]
	if list == nil {
		if l.bySource == nil {
			l.bySource = map[string]*[]wordEntry{}
		}
		list = new([]wordEntry)
		l.bySource[strings.Clone(source)] = list
	}
	*list = append(*list, wordEntry{uint32(len(l.text)), uint32(len(word)), count})
	l.text = append(l.text, word...)
	l.entries++
}

func (l *wordLists) word(e wordEntry) string {
	return asString(l.text[e.start:][:e.length])
}

// sort puts each list in an order that does not depend on how it was added, the commonest word first.
func (l *wordLists) sort() {
	for _, list := range l.bySource {
		slices.SortFunc(*list, func(a, b wordEntry) int {
			if a.count != b.count {
				return cmp.Compare(b.count, a.count)
			}
			return strings.Compare(l.word(a), l.word(b))
		})
	}
}

// sources returns the lists in the order of their sources' names.
func (l *wordLists) sources() []vote.List {
	var lists []vote.List
	for _, source := range slices.Sorted(maps.Keys(l.bySource)) {
		lists = append(lists, func(yield func(string, float64) bool) {
			for _, e := range *l.bySource[source] {
				if !yield(l.word(e), float64(e.count)) {
					return
				}
			}
		})
	}
	return lists
}

// count is a learn.Class's List, for sorted lists.
func (l *wordLists) count(e *encoder, counts []int64) {
	for _, list := range l.bySource {
		for _, entry := range *list {
			// Flattening the counts gives rare words a say: they are most of what is asked about.
			weight := int64(math.Ceil(math.Pow(float64(entry.count/(*list)[0].count), 0.7) * (1 << 30)))
			e.inputs(l.word(entry), anyScript, func(in learn.Input) {
				for _, code := range in.Codes {
					counts[hdc.SparseBit(code, len(counts))] += weight
				}
			})
		}
	}
}
