package translit

import (
	"math/bits"
	"strconv"

	"github.com/hdlang/hdlang/hdc"
)

// The profiles answer two questions: which piece a letter stands for (reading),
// and which letters a symbol is written as (writing). Each feature of a context
// is bound to the letter or symbol in hand, so that all can share a few labels,
// each of which means "its nth commonest answer". Saved models depend on every
// code that is made here.

// choices is the number of labels, and so the most answers to any question.
const choices = 32

// column returns the label for the answer of the given rank about a letter or
// symbol. These start at different labels, so that two features that fall on
// one row seldom want the same bits.
func column(subject byte, rank int) int { return (int(subject)*5 + rank) % choices }

func labelOf(column int) string { return strconv.FormatInt(int64(column), choices) }

// A run is up to eight letters, symbols or ranks, with the nearest in the low byte.
type run uint64

func (r run) push(b byte) run { return r<<8 | run(b) }

func (r run) nearest(n int) run { return r & (1<<(8*n) - 1) }

// A context is the codes of the features of one question.
type context struct {
	key   uint64
	codes []hdc.Code
}

// The questions.
const (
	reading = 1 << 56
	writing = 2 << 56
)

func (c *context) reset(question uint64, subject byte) {
	c.key, c.codes = question|uint64(subject)<<48, c.codes[:0]
}

// add binds a feature's two values to its number and to the question.
func (c *context) add(feature int, a, b run) {
	hi, lo := bits.Mul64((uint64(a)^c.key)*0x9e3779b97f4a7c15^uint64(feature)<<40, (uint64(b)+0x2545f491)*0xd6e8feb86659fd93)
	c.codes = append(c.codes, hdc.Code((hi^lo)*0xbf58476d1ce4e5b9>>32))
}

// A window is how much of what is behind and of what is ahead makes a feature.
type window struct{ behind, ahead int }

// addWindows adds a feature for each window, numbered from first.
func (c *context) addWindows(first int, windows []window, behind, ahead run) {
	for i, w := range windows {
		c.add(first+i, behind.nearest(w.behind), ahead.nearest(w.ahead))
	}
}
