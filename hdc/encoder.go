package hdc

import (
	"fmt"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/simd"
)

// MaxOrder is the most characters that an Encoder's n-grams can have.
const MaxOrder = 64

// An Encoder turns a text into the Bundle of its n-grams. An n-gram binds its
// characters' Item vectors, each permuted by its distance from the end:
//
//	"abc" = Bind(Bind(Permute(a, 2), Permute(b, 1)), c)
//
// It is safe for use by many goroutines at once.
type Encoder struct {
	dim        int
	seed       uint64
	longest    int   // the highest order
	paired     bool  // bigrams and trigrams are both wanted, and are counted together
	orders     []int // the orders counted one at a time
	workspaces sync.Pool
}

// A workspace is what one call of Encode needs. Each has its own table of items,
// so that looking up a character takes no lock.
type workspace struct {
	items   *itemTable
	counter *simd.Counter
	ties    []uint64 // as wide as the counter
	padded  []uint64 // the result, when the counter is wider than a vector
	starts  [simd.MaxRun + MaxOrder - 1]uint32
}

// NewEncoder returns an encoder into dim bits, using the item memory that seed
// names. The orders are the set of n-gram lengths, each from 1 to MaxOrder;
// giving none means 2 and 3.
func NewEncoder(dim int, seed uint64, orders ...int) *Encoder {
	wordsFor(dim)
	if len(orders) == 0 {
		orders = []int{2, 3}
	}
	orders = slices.Compact(slices.Sorted(slices.Values(orders)))
	e := &Encoder{dim: dim, seed: seed, longest: orders[len(orders)-1], orders: orders}
	if orders[0] < 1 || e.longest > MaxOrder {
		panic(fmt.Sprintf("hdc: n-gram orders %v are not all from 1 to %d", orders, MaxOrder))
	}
	if i := slices.Index(orders, 2); i >= 0 && slices.Contains(orders, 3) {
		e.paired, e.orders = true, slices.Delete(orders, i, i+2)
	}
	return e
}

// Dim returns the number of bits in the vectors that e makes.
func (e *Encoder) Dim() int { return e.dim }

// Encode sets dst to the bundle of all the n-grams in chars, and returns their
// number. If there are none, dst is the bundle of no votes: the tie-break.
// Once it has seen a text's characters it does not allocate.
func (e *Encoder) Encode(dst Vector, chars []rune) int {
	dst.mustHaveDim(e.dim)
	w, ok := e.workspaces.Get().(*workspace)
	if !ok {
		w = e.newWorkspace()
	}
	w.counter.Reset()
	for done := 0; done < len(chars); done += simd.MaxRun {
		context := min(done, e.longest-1)
		e.count(w, chars[done-context:min(done+simd.MaxRun, len(chars))], context, done == 0)
	}
	if len(dst.words) == len(w.ties) {
		w.counter.Majority(dst.words, w.ties)
	} else {
		w.counter.Majority(w.padded, w.ties)
		copy(dst.words, w.padded)
	}
	n := w.counter.Len()
	e.workspaces.Put(w)
	return n
}

// count counts the n-grams that end in chars[context:].
func (e *Encoder) count(w *workspace, chars []rune, context int, opening bool) {
	text := w.starts[:len(chars)]
	table := w.items.lookUp(text, chars)
	if e.paired {
		w.counter.AddBigramsAndTrigrams(table, text[max(0, context-2):], opening)
	}
	for _, order := range e.orders {
		w.counter.AddGrams(table, text[max(0, context-order+1):], order)
	}
}

func (e *Encoder) newWorkspace() *workspace {
	width := simd.CounterWidth(e.dim / 64)
	return &workspace{
		items:   newItemTable(e.dim/64, e.seed, e.longest-1),
		counter: simd.NewCounter(width),
		ties:    tieBreak(64 * width).words,
		padded:  New(64 * width).words,
	}
}
