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
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/lexicon"
	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// A gain is a whole number of half bits.
	gainsPerBit = 2
	maxGain     = simd.MaxGain
	// A total is a sum of gains, each multiplied by its word's weight.
	fullWeight   = simd.FullWeight
	totalsPerBit = simd.TotalsPerBit
	// A spelling's cost is finer than a gain, as simd.Conversion needs.
	costsPerBit = gainsPerBit * 8

	// ruledOut is the prior of a column that cannot win. Totals of maxWords votes
	// neither lift it to the others nor overflow.
	ruledOut = -30000
	maxWords = simd.MaxVotes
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
	tableOf [math.MaxUint8 + 1]*table // by script
	indexes simd.Indexes
	calibration
	// revises says that some remembered votes are changed, by Adapt or by Only.
	revises    bool
	seed       uint64
	candidates []int // the labels that it may answer with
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
	index                 *simd.VoteIndex
	// adapted has the votes that Adapt added or changed, by word code. It comes before the memory.
	adapted      map[uint64]sparseVote
	adaptedCodes codeFilter

	seed       uint64
	spelling   *sharedSpelling
	features   hdc.SparseFeatures
	encoder    *hdc.SparseEncoder
	profiles   *hdc.SparseMemory
	scale      int32 // of distances, for a word of one bit
	conversion simd.Conversion

	// charSizes is how much of a text one character is, as a share of a Latin letter.
	charSizes []float32
	// unknownRates is the share of a label's words that the memory lacks.
	unknownRates []float32
	forgetful    int16 // as in simd.Evidence: 1 if the table is a subset's that isCrowded

	trainedPriors []float32 // in bits
	priorBits     []float32 // those, as WithPriors and Flat left them
	priors        []int16   // the same in totals, below the highest and less what Only takes
	answers       []int32   // the label if it is a candidate, or else None
	candidates    []int     // the columns that are
}

func (t *table) width() int { return padded(len(t.labels)) }

// padded rounds a number of columns up to whole vectors.
func padded(columns int) int { return (columns + simd.Lanes - 1) &^ (simd.Lanes - 1) }

// setIndexes makes the kernels' views of the votes and of the profiles.
func (t *table) setIndexes(seed uint64) {
	t.index = simd.NewVoteIndex(t.memory, t.width(), t.fullVotes, t.longVotes, t.shortVotes)
	t.setSpelling(seed)
}

// noWords is the index of a script that a model lacks.
var noWords = simd.NewVoteIndex(lexicon.New(1), simd.Lanes, nil, nil, nil)

// find sets v to the vote of the word with the given code, or makes it Unread.
func (t *table) find(v *vote, code uint64) {
	if !t.findAdapted(v, code) {
		t.index.Find(v, code)
	}
}

func (t *table) findAdapted(v *vote, code uint64) bool {
	sparse, found := t.adapted[code]
	if found {
		v.Set(sparse.kind(), sparse)
	}
	return found
}

// column returns the column of a label, if the table has one.
func (t *table) column(label int) (int, bool) {
	return slices.BinarySearch(t.labels[:t.visible], int32(label))
}

func (t *table) isCandidate(column int) bool { return t.answers[column] != None }

// table returns nil for a script that the model lacks.
func (m *Model) table(script fold.Script) *table { return m.tableOf[script] }

// setTables completes a model whose tables have all that a file holds.
func (m *Model) setTables(tables []table) {
	m.tables, m.restricted = tables, m.subset
	for script := range m.indexes {
		m.indexes[script] = noWords
	}
	for i := range tables {
		t := &tables[i]
		m.tableOf[t.script] = t
		t.visible, _ = slices.BinarySearch(t.labels, int32(m.labels))
		t.priorBits, t.forgetful = t.trainedPriors, 0
		if m.subset && t.isCrowded() {
			t.forgetful = 1
		}
		t.setIndexes(m.seed)
		m.indexes[t.script] = t.index
		if len(t.adapted) == 0 {
			t.adapted = nil
		}
		t.adaptedCodes = newCodeFilter(maps.Keys(t.adapted), len(t.adapted))
		m.revises = m.revises || t.adapted != nil
		t.restrict(func(int) bool { return true })
	}
	m.setCandidates()
}
