package vote

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/lexicon"
)

// Subset returns a model of the given labels alone, which ascend, and which it
// numbers from 0. It answers as Only does, from a fraction of the memory.
//
// To stay unsure of the languages that it drops, each table keeps a few of them
// as columns that are never answers. They keep their profiles and their
// commonest words, and lose the rest.
func (m *Model) Subset(labels []int) *Model {
	numbers := slices.Repeat([]int32{int32(len(labels))}, m.labels+1)
	for number, label := range labels {
		numbers[label] = int32(number)
	}
	var tables []table
	for _, t := range m.tables {
		var kept []int
		for column, label := range t.labels {
			if int(numbers[label]) < len(labels) {
				kept = append(kept, column)
			}
		}
		if kept == nil {
			continue
		}
		small := t.withColumns(slices.Concat(kept, t.outsiders(kept)), numbers)
		small.forgetOutsiders(len(kept))
		tables = append(tables, small)
	}
	subset := &Model{labels: len(labels), calibration: m.calibration, seed: m.seed}
	subset.subset = m.subset || len(labels) < m.labels
	subset.corrections = renumbered(m.corrections, numbers, len(labels))
	subset.setTables(tables)
	return subset
}

// renumbered returns the corrections whose labels have new numbers below limit.
func renumbered(corrections map[uint64]int32, numbers []int32, limit int) map[uint64]int32 {
	kept := map[uint64]int32{}
	for code, label := range corrections {
		if label == None {
			kept[code] = None
		} else if int(numbers[label]) < limit {
			kept[code] = numbers[label]
		}
	}
	return kept
}

// leastOutsiders is how many dropped languages a table keeps, if it has so many.
const leastOutsiders = 12

// isCrowded reports whether a subset's table dropped so many languages that an
// unknown word is likely to be in one.
func (t *table) isCrowded() bool { return len(t.labels)-t.visible >= leastOutsiders }

// outsiders returns the columns, beside those kept, that are most often taken
// for them: as many as fill the last vector of a vote, and at least leastOutsiders.
func (t *table) outsiders(kept []int) []int {
	var others []int
	for column := range t.labels {
		if column != t.noise && !slices.Contains(kept, column) {
			others = append(others, column)
		}
	}
	shared := make([]float64, len(t.labels))
	for full := range slices.Chunk(t.fullVotes, t.width()) {
		var highest uint8
		for _, column := range kept {
			highest = max(highest, full[column])
		}
		for _, column := range others {
			shared[column] += float64(min(full[column], highest))
		}
	}
	risk := func(column int) float64 { return math.Log2(shared[column]+1) + float64(t.trainedPriors[column])/4 }
	slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(risk(b), risk(a)) })
	if t.noise >= 0 {
		others = slices.Insert(others, 0, t.noise)
	}
	width := padded(len(kept) + leastOutsiders)
	return others[:min(len(others), width-len(kept))]
}

// copyOf marks a source for withColumns as a second copy of a column, which gets
// none of its short votes. It is its own inverse.
func copyOf(column int) int { return -1 - column }

// withColumns returns a table whose columns are copies of the given ones, with
// their labels renumbered. It shares t's memory.
func (t *table) withColumns(sources []int, numbers []int32) table {
	c := table{script: t.script, memory: t.memory, fullCount: t.fullCount, longCount: t.longCount, features: t.features, encoder: t.encoder}
	c.setColumns(len(sources))
	c.noise = -1
	if t.noise >= 0 {
		c.noise = slices.Index(sources, t.noise)
	}
	c.scale, c.conversion.Cap = t.scale, t.conversion.Cap
	targets := slices.Repeat([]int{-1}, maxColumns)
	sources = slices.Clone(sources)
	for column, source := range sources {
		if source < 0 {
			source = copyOf(source)
			sources[column] = source
		} else {
			targets[source] = column
		}
		c.labels[column] = numbers[t.labels[source]]
		c.trainedPriors[column], c.charSizes[column], c.unknownRates[column] = t.trainedPriors[source], t.charSizes[source], t.unknownRates[source]
		c.conversion.Offsets[column], c.conversion.Surcharges[column] = t.conversion.Offsets[source], t.conversion.Surcharges[source]
	}

	c.fullVotes = make([]byte, t.fullCount*c.width())
	for i := range t.fullCount {
		from, to := t.fullVotes[i*t.width():], c.fullVotes[i*c.width():]
		for column, source := range sources {
			to[column] = from[source]
		}
	}

	c.longVotes, c.shortVotes = moved(t.longVotes, longBytes, targets), moved(t.shortVotes, shortBytes, targets)
	c.adapted = map[uint64]sparseVote{}
	for code, v := range t.adapted {
		c.adapted[code] = moved(v, len(v), targets)
	}

	shape := t.profiles.Shape()
	shape.Profiles = len(sources)
	c.profiles, _ = hdc.NewSparseMemory(shape) // it differs from a valid shape only by a few columns
	for row := range shape.Dim {
		for column, source := range sources {
			c.profiles.SetWeight(column, row, t.profiles.Weight(source, row))
		}
	}
	c.setIndexes(t.seed)
	return c
}

// moved returns sparse votes of one size with each gain given to its column's
// target, or dropped if that is -1.
func moved(votes []byte, size int, targets []int) []byte {
	result := make([]byte, len(votes))
	for at := 0; at+size <= len(votes); at += size {
		to := sparseVote(result[at:at])
		for column, gain := range sparseVote(votes[at : at+size]).all() {
			if targets[column] >= 0 {
				to = to.with(targets[column], gain)
			}
		}
	}
	return result
}

// forgetOutsiders keeps only the sparse votes that matter to the first few
// columns, each once, and only the words that have those or full ones.
func (t *table) forgetOutsiders(visible int) {
	var longs, shorts []byte
	places := map[string]int{} // of each distinct vote, among those of its size
	// By old value, 1 + the vote's place among the long ones, or its negative among the short.
	kept := make([]int, lexicon.MaxValue+1)
	for value := t.fullCount + 1; value <= lexicon.MaxValue; value++ {
		var old vote
		t.index.Numbered(&old, uint32(value-1))
		v := t.among(old.Gains(t.width()), visible)
		pool, sign := &longs, 1
		if len(v) == shortBytes {
			pool, sign = &shorts, -1
		}
		if len(v) > 0 && places[string(v)] == 0 {
			*pool = append(*pool, v...)
			places[string(v)] = sign * len(*pool) / len(v)
		}
		kept[value] = places[string(v)]
	}
	t.longVotes, t.shortVotes, t.longCount = longs, shorts, len(longs)/longBytes
	t.memory = t.memory.Shrink(func(value uint32) uint32 {
		switch place := kept[value]; {
		case int(value) <= t.fullCount:
			return value
		case place > 0:
			return uint32(t.fullCount + place)
		case place < 0:
			return uint32(t.fullCount + t.longCount - place)
		}
		return 0
	})
}

// among returns the gains of the first few columns, and as many of the others'
// as fit beside them. It returns nil if those columns have only low gains, which
// say no more than that the word might be borrowed.
func (t *table) among(v sparseVote, visible int) sparseVote {
	var own, others sparseVote
	isOwn := false
	for column, gain := range v.all() {
		if column < visible {
			own, isOwn = own.with(column, gain), isOwn || gain >= t.fairGain(column)
		} else {
			others = others.with(column, gain)
		}
	}
	size := shortBytes
	if len(own) > shortBytes {
		size = longBytes
	}
	if !isOwn {
		return nil
	}
	return append(own, others...).fitted(size)
}

// fairGain returns the least that a column gains from a word of its own. That is
// lower for a language that most of its script's text is in, as all its gains are.
func (t *table) fairGain(column int) uint8 {
	const usual = 7
	highest := t.conversion.Surcharges[column] * gainsPerBit / costsPerBit
	return uint8(min(usual, highest/2))
}
