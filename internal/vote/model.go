// Package vote names the language of a text by letting each word vote.
//
// A word's vote gives each label a gain: how much likelier the word is in that
// language than as a borrowed word, in bits.
//
//	gain = log2(1 + P(word | label) / (borrowRate × P(word | world)))
//
// Any word may be a name, a brand or a quotation, so no word counts against a
// language, and none gains more than a fixed bound. The label with the highest
// sum of gains and prior wins.
//
// A known word's vote is fetched from the word memory. An unknown word's vote
// comes from its spelling: the distances from its n-grams to a sparse profile
// for each label. Each script has its own table of all these, with a column for
// each label that is written in it.
package vote

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/lexicon"
	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// A gain is a whole number of half bits.
	gainsPerBit = 2
	maxGain     = 31
	// A total is a sum of gains, each multiplied by its word's weight.
	fullWeight   = 4
	totalsPerBit = gainsPerBit * fullWeight
	// A spelling's cost is finer than a gain, as simd.Conversion needs.
	costsPerBit = gainsPerBit * 8

	// ruledOut is the prior of a column that cannot win. Totals of maxWords votes
	// neither lift it to the others nor overflow.
	ruledOut = -30000
	maxWords = 160
	// maxPrior bounds a prior, in totals.
	maxPrior = 100 * totalsPerBit
)

// None is the label of a text that is in no language that a model has.
const None = -1

// A Model holds the votes of words for labels, which it knows by number. It
// never changes, and is safe for concurrent use.
type Model struct {
	labels  int
	tables  []table
	tableOf [math.MaxUint8 + 1]uint8 // by script: 1 + the index of its table, or 0
	calibration
	seed uint64
	// restricted says that some labels are not candidates, by Only or by Subset.
	restricted, subset bool
	// corrections has the labels of whole texts that Adapt was given, by textCode.
	corrections map[uint64]int32
}

// A table holds all that is known of the words of one script. Its slices have
// an element for each column, and those of int16 are padded to simd.Lanes.
type table struct {
	script fold.Script
	// labels ascend. The columns from visible on compete but are never answers:
	// their numbers are past the model's labels.
	labels  []int32
	visible int
	// noise is the column that stands for code, laughter and keys hit at random, or -1.
	noise int

	// The memory's values number the votes, from 1. The commonest words have
	// their own: a full one, with a gain for every column, or else a long
	// sparseVote. The rest share short ones.
	memory                lexicon.Memory
	fullVotes             []byte
	longVotes, shortVotes []byte
	fullCount, longCount  int
	shelves               [5]shelf
	// adapted has the votes that Adapt added or changed, by word code. It comes before the memory.
	adapted map[uint64]sparseVote

	features   hdc.SparseFeatures
	encoder    *hdc.SparseEncoder
	profiles   *hdc.SparseMemory
	scale      int32 // of distances, for a word of one bit
	conversion simd.Conversion

	// charSizes is how much of a text one character is, as a share of a Latin letter.
	charSizes []float32
	// unknownRates is the share of a label's words that the memory lacks.
	unknownRates []float32

	trainedPriors []float32 // in bits
	priorBits     []float32 // those, as WithPriors and Flat left them
	priors        []int16   // the same in totals, below the highest and less what Only takes
	candidate     []bool
	candidates    int
}

func (t *table) width() int { return (len(t.labels) + simd.Lanes - 1) &^ (simd.Lanes - 1) }

// A shelf holds the votes of one size, which a run of the memory's values number.
type shelf struct {
	votes       []byte
	first, size int
	isFull      bool
	source      Source
}

// setShelves indexes the votes by value. The first shelf and the last are empty:
// one is for unknown words, and one for values that only a damaged file has.
func (t *table) setShelves() {
	t.shelves = [...]shelf{
		{},
		{t.fullVotes, 1, t.width(), true, Remembered},
		{t.longVotes, 1 + t.fullCount, longBytes, false, Remembered},
		{t.shortVotes, 1 + t.fullCount + t.longCount, shortBytes, false, Remembered},
		{first: 1 + t.fullCount + t.longCount + len(t.shortVotes)/shortBytes},
	}
}

// recall sets v to the vote that the memory has under value, if there is one.
// The kind of a word's vote cannot be predicted, so it has no branch on that.
func (t *table) recall(v *vote, value uint32) {
	reaches := func(i int) uint { return uint(t.shelves[i].first-1-int(value)) >> (bits.UintSize - 1) }
	s := &t.shelves[reaches(1)+reaches(2)+reaches(3)+reaches(4)]
	start := (int(value) - s.first) * s.size
	v.gains, v.isFull, v.source = s.votes[start:start+s.size], s.isFull, s.source
}

// find sets v to the vote of the word with the given code, if that is remembered.
func (t *table) find(v *vote, code uint64) {
	if t.adapted != nil {
		if sparse, found := t.adapted[code]; found {
			v.gains, v.isFull, v.source = sparse, false, Remembered
			return
		}
	}
	t.recall(v, t.memory.Find(code))
}

// column returns the column of a label, if the table has one.
func (t *table) column(label int) (int, bool) {
	return slices.BinarySearch(t.labels[:t.visible], int32(label))
}

func (m *Model) table(script fold.Script) *table {
	if i := m.tableOf[script]; i > 0 {
		return &m.tables[i-1]
	}
	return nil
}

// setTables completes a model whose tables have all that a file holds.
func (m *Model) setTables(tables []table) {
	m.tables, m.restricted = tables, m.subset
	for i := range tables {
		t := &tables[i]
		m.tableOf[t.script] = uint8(i + 1)
		t.visible, _ = slices.BinarySearch(t.labels, int32(m.labels))
		t.priorBits = t.trainedPriors
		t.setShelves()
		if len(t.adapted) == 0 {
			t.adapted = nil
		}
		t.restrict(func(int) bool { return true })
	}
}
