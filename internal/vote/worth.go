package vote

import (
	"cmp"
	"slices"

	"github.com/hdlang/hdlang/internal/parallel"
	"github.com/hdlang/hdlang/internal/simd"
)

// A word is one that some vocabulary has, with what remembering it would bring.
type word struct {
	entries uint32 // the index of its first, in the draft's
	// use is how often it occurs, with each language weighed by its importance.
	use float32
	// worth is its use times how wrong its spelling alone would be.
	worth float32
}

// weighWords finds each word's vote, and what it is worth.
func (d *draft) weighWords() {
	d.sortEntries()
	for i, e := range d.entries {
		if i == 0 || e.code != d.entries[i-1].code {
			d.words = append(d.words, word{entries: uint32(i)})
		}
	}
	d.inPieces(len(d.words), func(w *weigher, i int) { w.weigh(&d.words[i]) })
}

// inPieces calls work for each i below n, on all threads.
func (d *draft) inPieces(n int, work func(w *weigher, i int)) {
	const piece = 1 << 14
	parallel.For(d.Threads, (n+piece-1)/piece, func(_, k int) {
		w := d.newWeigher()
		for i := k * piece; i < min((k+1)*piece, n); i++ {
			work(w, i)
		}
	})
}

// sortEntries sets d.entries to those of all the columns, by code. Codes are
// random, so their high bits divide them evenly into runs that sort in cache.
func (d *draft) sortEntries() {
	const runBits = 12
	var ends [1<<runBits + 1]int
	each := func(visit func(e *entry, run uint64)) {
		for _, c := range d.columns {
			for i := range c.entries {
				if e := &c.entries[i]; e.script == d.script {
					visit(e, e.code>>(64-runBits))
				}
			}
		}
	}
	each(func(_ *entry, run uint64) { ends[run+1]++ })
	for run := range 1 << runBits {
		ends[run+1] += ends[run]
	}
	starts := ends
	d.entries = make([]entry, ends[1<<runBits])
	each(func(e *entry, run uint64) {
		d.entries[ends[run]] = *e
		ends[run]++
	})
	parallel.For(d.Threads, 1<<runBits, func(_, run int) {
		slices.SortFunc(d.entries[starts[run]:ends[run]], func(a, b entry) int {
			if a.code != b.code {
				return cmp.Compare(a.code, b.code)
			}
			return int(a.label) - int(b.label)
		})
	})
}

// uses returns the entries of a word.
func (d *draft) uses(w *word) []entry {
	entries := d.entries[w.entries:]
	n := 1
	for n < len(entries) && entries[n].code == entries[0].code {
		n++
	}
	return entries[:n]
}

// weigh sets a word's use and its worth.
func (w *weigher) weigh(word *word) {
	var main entry
	var most float32
	for _, e := range w.uses(word) {
		use := w.columns[w.columnOf[e.label]].importance * e.frequency
		word.use += use
		if use >= most {
			main, most = e, use
		}
	}
	var s simd.Standing
	scale := w.compare(main)
	simd.Nearest(&s, w.costs, w.distances, w.noOffsets, w.biases, 0, scale)
	doubt := 1 - s.Share(w.costs[w.columnOf[main.label]])
	// Even a word that is spelled as its language would have it is surer, and
	// quicker, from memory. The power allows for frequencies that are high by chance.
	const sureWorth, usePower = 0.02, 0.65
	word.worth = simd.Exp2(usePower*simd.Log2(word.use)) * (doubt + sureWorth)
}
