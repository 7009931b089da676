package vote

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/lexicon"
	"github.com/hdlang/hdlang/internal/simd"
)

// The parts of the room that go to each size of vote. The memories have the rest.
const fullShare, longShare, shortShare = 0.07, 0.17, 0.07

// fillMemories shares room among the tables' memories and votes, so that a word
// is remembered if it is worth more than one threshold, whatever its script.
func fillMemories(drafts []*draft, room int) {
	room -= len(drafts) * (lexicon.BucketBytes + leastShort*shortBytes)
	share := func(fraction float64) int { return int(float64(room) * fraction) }
	// With few columns, a short vote leaves out nothing.
	byUse := func(leastColumns int, bytes func(*draft) int) func(*draft, *word) (float32, int) {
		return func(d *draft, w *word) (float32, int) {
			if len(d.columns) < leastColumns {
				return 0, 0
			}
			return w.use, bytes(d)
		}
	}
	fulls := shareOut(drafts, share(fullShare), byUse(longGains+1, func(d *draft) int { return d.width() }))
	longs := shareOut(drafts, share(longShare), byUse(shortGains+1, func(*draft) int { return longBytes }))
	shortRoom := share(shortShare)
	for i, d := range drafts {
		d.chooseCommon(min(fulls[i], lexicon.MaxValue/8), min(longs[i], lexicon.MaxValue*5/8))
		room -= len(d.fullVotes) + len(d.longVotes)
	}

	const slotBytes = lexicon.BucketBytes / lexicon.Slots
	slots := shareOut(drafts, room-shortRoom, func(_ *draft, w *word) (float32, int) { return w.worth, slotBytes })
	// The distinct votes of a table grow with its words and with its columns.
	variety := func(i int) float64 { return math.Sqrt(float64(slots[i])) * float64(len(drafts[i].columns)) }
	total, taken := 1.0, 1
	for i := range drafts {
		total += variety(i)
		taken += slots[i] * slotBytes
	}
	// Where all the words fit, spare slots let nearly all of them into their buckets.
	spare := min(max(float64(room-shortRoom)/float64(taken), 1), 2.5)
	for i, d := range drafts {
		shorts := leastShort + int(float64(shortRoom/shortBytes)*variety(i)/total)
		d.fillMemory(int(float64(slots[i])*spare), min(shorts, lexicon.MaxValue-d.fullCount-d.longCount))
		d.setConversion()
		d.entries, d.words = nil, nil
	}
}

// leastShort is the fewest short votes that a table has room for.
const leastShort = 16

// shareOut returns how many words of each table fit in room, if those with the
// highest scores go first. A word with a score of 0 is not wanted.
func shareOut(drafts []*draft, room int, score func(*draft, *word) (score float32, bytes int)) []int {
	// The high bits of a positive float are a fine enough logarithm to sort by.
	const shift = 16
	counts := make([][1 << (31 - shift)]int, len(drafts))
	sizes := make([]int, len(drafts))
	for i, d := range drafts {
		for k := range d.words {
			if s, bytes := score(d, &d.words[k]); s > 0 {
				counts[i][math.Float32bits(s)>>shift]++
				sizes[i] = bytes
			}
		}
	}
	shares := make([]int, len(drafts))
	for level := len(counts[0]) - 1; level >= 0; level-- {
		for i := range drafts {
			if counts[i][level] > 0 {
				n := min(counts[i][level], max(room, 0)/sizes[i])
				shares[i] += n
				room -= n * sizes[i]
			}
		}
	}
	return shares
}

// ranked returns the indices of the words with a score above 0, the highest first.
func (d *draft) ranked(score func(*word) float32) []uint32 {
	var keys []uint64
	for i := range d.words {
		if s := score(&d.words[i]); s > 0 {
			keys = append(keys, uint64(^math.Float32bits(s))<<32|uint64(i))
		}
	}
	slices.Sort(keys)
	indices := make([]uint32, len(keys))
	for i, key := range keys {
		indices[i] = uint32(key)
	}
	return indices
}

// chooseCommon gives the commonest words their own votes, at most so many full
// and so many long. It passes over a word whose gains would fit a short vote.
func (d *draft) chooseCommon(fulls, longs int) {
	if fulls+longs == 0 {
		return
	}
	order := d.ranked(func(w *word) float32 { return w.use })
	order = order[:min(len(order), 4*(fulls+longs))]
	votes, counts := make([]byte, len(order)*longBytes), make([]int, len(order))
	d.inPieces(len(order), func(w *weigher, n int) {
		w.setGains(d.uses(&d.words[order[n]]))
		d.appendMostUseful(votes[n*longBytes:n*longBytes], w.gains, longGains)
		counts[n] = len(w.gains)
	})
	w := d.newWeigher()
	var longCodes []uint64
	for n, i := range order {
		uses := d.uses(&d.words[i])
		switch {
		case counts[n] > longGains && d.fullCount < fulls:
			full := make([]byte, d.width())
			w.setGains(uses)
			for _, g := range w.gains {
				full[g.column] = g.rounded()
			}
			d.fullVotes, d.common = append(d.fullVotes, full...), append(d.common, uses[0].code)
			d.fullCount++
		case counts[n] > shortGains && d.longCount < longs:
			d.longVotes, longCodes = append(d.longVotes, votes[n*longBytes:][:longBytes]...), append(longCodes, uses[0].code)
			d.longCount++
		}
	}
	d.common = append(d.common, longCodes...)
}

// fillMemory remembers so many words. Those that are not common share so many short votes.
func (d *draft) fillMemory(slots, shorts int) {
	order := d.ranked(func(w *word) float32 { return w.worth })
	d.memory = lexicon.New(lexicon.Divisible(slots/lexicon.Slots + 1))
	for i, code := range d.common {
		d.memory.Add(code, uint32(i+1))
	}
	// Words past the last slot may still find one free, in a bucket that few words chose.
	order = order[:min(len(order), slots+slots/2)]
	// The votes are chosen for the words that get in, so a trial finds which those are.
	trial := slices.Clone(d.memory)
	order = slices.DeleteFunc(order, func(i uint32) bool { return !trial.Add(d.code(i), 1) })
	for n, value := range d.chooseShortVotes(order, shorts) {
		if value != 0 {
			d.memory.Add(d.code(order[n]), value)
		}
	}
}

func (d *draft) code(word uint32) uint64 { return d.entries[d.words[word].entries].code }

// setConversion sets how distances become votes, once it is known which words they will be of.
func (d *draft) setConversion() {
	// Spelling is weaker evidence than memory, so its gains have a lower bound.
	const mostBits = 11
	d.conversion.Cap = mostBits * costsPerBit
	forgotten := make([]float32, len(d.columns))
	for _, e := range d.entries {
		if d.memory.Find(e.code) == 0 {
			forgotten[d.columnOf[e.label]] += e.frequency
		}
	}
	for c, column := range d.columns {
		d.unknownRates[c] = min(column.unlisted+float32(forgotten[c]*(1-column.unlisted)), 1)
		d.conversion.Offsets[c] = cost(d.unknownRates[c])
		d.conversion.Surcharges[c] = cost(borrowRate * column.share)
	}
}

// cost returns the cost of a probability.
func cost(probability float32) int16 { return int16(min(-simd.Log2(probability)*costsPerBit, maxCost)) }
