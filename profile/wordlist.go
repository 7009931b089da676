package profile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// A wordList is a label's words with their weights. Lists are long and words
// short, so they share one buffer.
type wordList struct {
	text    []byte
	entries []wordEntry
}

type wordEntry struct {
	start  uint32
	length uint32
	weight float32
}

// AddWord gives the Trainer an entry of a word-frequency list. A label's list
// weighs as much as all of its texts, and is ignored if it has none. With lists,
// profiles are made by counting. Lists are held in memory.
func (t *Trainer) AddWord(label, word string, count float64) error {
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
		return fmt.Errorf("the word list of %q is over the limit of 1 GB", label)
	}
	// Flattening the counts gives rare words a say: they are most of what is asked about.
	weight := float32(math.Pow(count, 0.7))
	c.words.entries = append(c.words.entries, wordEntry{uint32(len(c.words.text)), uint32(len(word)), weight})
	c.words.text = append(c.words.text, word...)
	return nil
}

func (l *wordList) bytes(e wordEntry) []byte { return l.text[e.start:][:e.length] }

func (l *wordList) word(e wordEntry) string {
	b := l.bytes(e)
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// sort puts the list in an order that does not depend on how it was added.
func (l *wordList) sort() {
	slices.SortFunc(l.entries, func(a, b wordEntry) int {
		if a.weight != b.weight {
			return cmp.Compare(b.weight, a.weight)
		}
		return bytes.Compare(l.bytes(a), l.bytes(b))
	})
}

// count is a learn.Class's List, for a sorted list.
func (l *wordList) count(e *encoder, counts []int64) {
	for _, entry := range l.entries {
		weight := int64(math.Ceil(float64(entry.weight/l.entries[0].weight) * (1 << 30)))
		e.inputs(l.word(entry), anyScript, func(in learn.Input) {
			for _, code := range in.Codes {
				counts[hdc.SparseBit(code, len(counts))] += weight
			}
		})
	}
}

// draw returns a random word of a sorted list. Half the draws favour common words
// only slightly, since rare ones are most of the errors. The rest follow Zipf's
// law, since a mistake on "hello" is the worst.
func (l *wordList) draw(random *rand.Rand) string {
	x, n := random.Float64(), float64(len(l.entries))
	rank := x * math.Sqrt(x) * n
	if random.Float64() < 0.45 {
		const head = 10 // the ranks over which frequency is about level
		rank = head * (math.Pow(1+n/head, x) - 1)
	}
	return l.word(l.entries[min(int(rank), len(l.entries)-1)])
}
