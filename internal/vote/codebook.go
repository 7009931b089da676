package vote

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
)

// A coarsening keeps so many of a vote's gains. The first is rounded to a step
// of so many half bits, and so is each other's distance from it.
type coarsening struct{ gains, firstStep, step int }

// coarsenings are tried in turn. How the gains compare matters more than how high they are.
var coarsenings = []coarsening{{4, 3, 1}, {4, 4, 3}, {3, 5, 3}, {2, 5, 3}, {1, 2, 2}}

// chooseShortVotes returns the memory's value for each of the words. Millions
// of words have far fewer distinct votes, once those are rounded. The votes of
// most worth are kept, and the words that have none of them are rounded further.
func (d *draft) chooseShortVotes(words []uint32, limit int) []uint32 {
	type short = [shortBytes]byte
	exact, rounded := make([]short, len(words)), make([]short, len(words))
	d.inPieces(len(words), func(w *weigher, n int) {
		w.setGains(d.uses(&d.words[words[n]]))
		d.appendMostUseful(exact[n][:0], w.gains, shortGains)
	})
	values, chosen := make([]uint32, len(words)), map[short]uint32{}
	for stage, c := range coarsenings {
		d.inPieces(len(words), func(_ *weigher, n int) {
			if values[n] == 0 {
				rounded[n] = c.apply(exact[n][:])
			}
		})
		worths := map[short]float32{}
		for n, i := range words {
			if values[n] == 0 {
				worths[rounded[n]] += d.words[i].worth
			}
		}
		maps.DeleteFunc(worths, func(v short, _ float32) bool { return chosen[v] != 0 })
		var wanted []worthyVote
		for v, worth := range worths {
			wanted = append(wanted, worthyVote{binary.LittleEndian.Uint64(v[:]), worth})
		}
		slices.SortFunc(wanted, func(a, b worthyVote) int { return cmp.Or(cmp.Compare(b.worth, a.worth), cmp.Compare(a.vote, b.vote)) })
		room := limit - len(chosen)
		if stage < len(coarsenings)-1 {
			room /= 2
		}
		for _, w := range wanted[:min(len(wanted), room)] {
			d.shortVotes = binary.LittleEndian.AppendUint64(d.shortVotes, w.vote)
			chosen[short(d.shortVotes[len(d.shortVotes)-shortBytes:])] = uint32(d.fullCount + d.longCount + len(chosen) + 1)
		}
		d.inPieces(len(words), func(_ *weigher, n int) {
			if values[n] == 0 {
				values[n] = chosen[rounded[n]]
			}
		})
	}
	return values
}

type worthyVote struct {
	vote  uint64
	worth float32
}

func (c coarsening) apply(v sparseVote) (coarse [shortBytes]byte) {
	round := func(x, step int) int { return (x + step/2) / step * step }
	out := sparseVote(coarse[:0])
	var first, roundedFirst int
	for column, exact := range v[:2*c.gains].all() {
		gain := int(exact)
		if first == 0 {
			first, roundedFirst = gain, min(max(round(gain, c.firstStep), 2), maxGain)
		}
		// Rounding away from the first keeps the gains in order.
		rounded := roundedFirst
		if gain < first {
			rounded -= max(round(first-gain, c.step), 1)
		} else if gain > first {
			rounded += max(round(gain-first, c.step), 1)
		}
		out = out.with(column, uint8(min(max(rounded, 0), maxGain)))
	}
	return coarse
}
