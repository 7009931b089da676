package vote

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// borrowRate is the share of any text's words that are taken to be borrowed.
	borrowRate = 0.1
	// hubFactor multiplies the hub's frequencies in a table of manyColumns. Among
	// so many rivals, some have any given word more often by mere chance.
	hubFactor, manyColumns = 2, 32
	// unlistedShare is what a label gets for a word that suits its spelling and that
	// it does not list, as a share of the frequency that its list could have missed.
	unlistedShare = 0.03
)

// A weigher is the working space for finding the votes of words.
type weigher struct {
	*draft
	speller
	// likelihoods has P(word | label) for the columns in reached, and 0 for the rest.
	likelihoods []float32
	reached     []int
	gains       []columnGain

	borrowers                []int // the columns that borrow much from the hub
	costs, biases, noOffsets []float32
}

func (d *draft) newWeigher() *weigher {
	w := &weigher{draft: d, likelihoods: make([]float32, len(d.columns))}
	w.costs, w.noOffsets = make([]float32, d.width()), make([]float32, d.width())
	w.biases = slices.Repeat([]float32{float32(math.Inf(1))}, d.width())
	for c, column := range d.columns {
		w.biases[c] = -simd.Log2(column.importance)
		if column.borrowing > leastRate/4 {
			w.borrowers = append(w.borrowers, c)
		}
	}
	return w
}

// compare sets w.distances from a word's spelling, and returns the bits in a unit of them.
func (w *weigher) compare(e entry) float32 {
	return w.measure(w.table, w.vocabularies[e.label].word(e.span))
}

// setGains sets w.gains to those of a word that do not round to 0.
func (w *weigher) setGains(uses []entry) {
	w.setLikelihoods(uses)
	var world, highest float32
	for _, c := range w.reached {
		world += float32(w.columns[c].share * w.likelihoods[c])
		highest = max(highest, w.likelihoods[c])
	}
	// Raising the floor bounds the vote, and keeps its gains in order.
	const mostBits = float32(maxGain) / gainsPerBit
	floor := float32(borrowRate*world) + min(w.strayFrequency(uses[0]), highest/8)
	floor = max(floor, highest/(simd.Exp2(mostBits)-1))
	w.gains = w.gains[:0]
	for _, c := range w.reached {
		if ratio := w.likelihoods[c] / floor; ratio > 0.4 {
			w.gains = append(w.gains, columnGain{c, min(simd.Log2(1+ratio), mostBits)})
		}
	}
}

// strayFrequency returns how often a word turns up in any language by chance, as
// an abbreviation or a slip. Among many labels, some list nearly every short one.
func (w *weigher) strayFrequency(e entry) float32 {
	const oneLetter, bitsPerLetter, longest = 3e-5, 3, 12
	if len(w.columns) <= manyColumns {
		return 0
	}
	letters := min(utf8.RuneCount(w.vocabularies[e.label].word(e.span)), longest)
	return oneLetter / float32(uint64(1)<<(bitsPerLetter*(letters-1)))
}

// setLikelihoods estimates how often each language has a word.
func (w *weigher) setLikelihoods(uses []entry) {
	for _, c := range w.reached {
		w.likelihoods[c] = 0
	}
	w.reached = w.reached[:0]
	commonest := uses[0]
	for _, e := range uses {
		w.add(int(w.columnOf[e.label]), e.frequency)
		if e.frequency > commonest.frequency {
			commonest = e
		}
	}
	if w.hub >= 0 && w.likelihoods[w.hub] > 0 {
		for _, c := range w.borrowers {
			if w.likelihoods[c] == 0 {
				w.add(c, w.likelihoods[w.hub]*w.columns[c].borrowing)
			}
		}
	}
	w.addUnlisted(commonest)
	if w.hub >= 0 && len(w.columns) > manyColumns {
		w.likelihoods[w.hub] *= hubFactor
	}
}

func (w *weigher) add(column int, likelihood float32) {
	if w.likelihoods[column] == 0 && likelihood > 0 {
		w.reached = append(w.reached, column)
	}
	w.likelihoods[column] += likelihood
}

// addUnlisted gives a little to the labels whose spelling the word suits. A
// vocabulary may lack a word only because it is short, and without this a label
// with a long list would take words from a close language with a short one.
func (w *weigher) addUnlisted(e entry) {
	const reachBits = 10 // past which a spelling does not suit
	scale := w.compare(e)
	distances := w.distances[:len(w.columns)]
	own, reach := distances[w.columnOf[e.label]], slices.Min(distances)+int32(reachBits/scale)
	for c, distance := range distances {
		if distance <= reach {
			column := &w.columns[c]
			missed := min(column.unlisted/float32(column.words), e.frequency)
			w.add(c, unlistedShare*missed*simd.Exp2(float32(min(own-distance, 0))*scale))
		}
	}
}
