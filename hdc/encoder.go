package hdc

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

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
	longest    int    // the highest order
	paired     bool   // bigrams and trigrams are both wanted, and are counted together
	orders     []int  // the orders counted one at a time
	ties       Vector // none, unless from WithTies
	workspaces sync.Pool
}

// A workspace is what one call of Encode needs. Each has its own table of items,
// so that looking up a character takes no lock.
type workspace struct {
	vote
	items  *itemTable
	starts [simd.MaxRun + MaxOrder - 1]uint32
	seen   map[string]struct{} // the n-grams that EncodeDistinct has counted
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

// WithTies returns an encoder that gives what Bundler.MajorityWithTies does.
func (e *Encoder) WithTies(ties Vector) *Encoder {
	ties.mustHaveDim(e.dim)
	return &Encoder{dim: e.dim, seed: e.seed, longest: e.longest, paired: e.paired, orders: e.orders, ties: ties.Clone()}
}

// Encode sets dst to the bundle of all the n-grams in chars, and returns their
// number. If there are none, dst is the bundle of no votes, a fixed vector.
// Once it has seen a text's characters it does not allocate.
func (e *Encoder) Encode(dst Vector, chars []rune) int {
	w := e.borrow(dst)
	for done := 0; done < len(chars); done += simd.MaxRun {
		context := min(done, e.longest-1) // characters that the last run has had too
		text, table := w.lookUp(chars[done-context : min(done+simd.MaxRun, len(chars))])
		if e.paired {
			w.counter.AddBigramsAndTrigrams(table, text[max(0, context-2):], done == 0)
		}
		for _, order := range e.orders {
			w.counter.AddGrams(table, text[max(0, context-order+1):], order)
		}
	}
	return e.finish(w, dst)
}

// EncodeDistinct is Encode with one vote for each distinct n-gram. It suits
// fingerprints, in which a run such as "....." would outvote a short text's words.
func (e *Encoder) EncodeDistinct(dst Vector, chars []rune) int {
	w := e.borrow(dst)
	if e.paired {
		w.countDistinct(chars, 2)
		w.countDistinct(chars, 3)
	}
	for _, order := range e.orders {
		w.countDistinct(chars, order)
	}
	return e.finish(w, dst)
}

// countDistinct counts each run of n-grams that have not occurred before.
func (w *workspace) countDistinct(chars []rune, order int) {
	if w.seen == nil {
		w.seen = map[string]struct{}{}
	}
	first, n := 0, len(chars)-order+1
	countRun := func(end int) {
		if end > first {
			text, table := w.lookUp(chars[first : end+order-1])
			w.counter.AddGrams(table, text, order)
		}
		first = end
	}
	for i := range n {
		if i-first == simd.MaxRun {
			countRun(i)
		}
		known := len(w.seen)
		w.seen[unsafe.String((*byte)(unsafe.Pointer(&chars[i])), 4*order)] = struct{}{}
		if len(w.seen) == known {
			countRun(i)
			first++
		}
	}
	countRun(n)
	// The keys point into chars. Clearing a large map would slow every later text.
	if len(w.seen) > 1<<12 {
		w.seen = nil
	}
	clear(w.seen)
}

// lookUp returns one run of characters as a simd.Counter takes it.
func (w *workspace) lookUp(chars []rune) (text []uint32, table []uint64) {
	text = w.starts[:len(chars)]
	return text, w.items.lookUp(text, chars)
}

func (e *Encoder) borrow(dst Vector) *workspace {
	dst.mustHaveDim(e.dim)
	w, ok := e.workspaces.Get().(*workspace)
	if !ok {
		w = &workspace{items: newItemTable(e.dim/64, e.seed, e.longest-1)}
	}
	w.reset(len(dst.words))
	return w
}

func (e *Encoder) finish(w *workspace, dst Vector) int {
	w.majority(dst, e.ties)
	n := w.counter.Len()
	e.workspaces.Put(w)
	return n
}
