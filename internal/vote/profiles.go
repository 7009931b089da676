package vote

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/hdc/learn"
)

// The profiles only ever judge words that the memory lacks, which are rare. So
// they learn from each distinct word about once, however common it is: by
// counting its n-grams, and then by refinement.

const (
	// spellingBits is what a profile's highest weight costs in a word of one n-gram.
	spellingBits = 7.5
	// profileEpochs is the default. More gain under a tenth of a point.
	profileEpochs = 10
	// leastProfileShare of the room goes to the profiles of a large model.
	leastProfileShare = 0.2
	// spareRows keeps the n-grams of a handful of words apart.
	spareRows = 1024
)

// layOutProfiles sets each table's shape of profiles, and returns the bytes that are left for the memories.
func (t *trainer) layOutProfiles(drafts []*draft) (room int, err error) {
	const calibrationBytes, leastTableBytes = 4 << 10, 512
	room = t.Size - calibrationBytes
	claims, total := make([]float64, len(drafts)), 0.0
	for i, d := range drafts {
		room -= d.headerBytes()
		claims[i] = d.claim()
		total += claims[i]
	}
	budget := float64(room) * t.profileShare()
	for i, d := range drafts {
		d.shape = hdc.SparseShape{Profiles: len(d.columns), Planes: cmp.Or(t.Planes, 2)}
		d.shape.Dim = int(budget * claims[i] / total / float64(d.shape.RowBytes()))
		d.shape.Dim = cmp.Or(t.Dim, max(min(d.shape.Dim, 8*d.wordCount()+spareRows, 1<<20), 1))
		room -= int(d.shape.Bytes())
	}
	if room < leastTableBytes*len(drafts) {
		return 0, fmt.Errorf("%d labels with these settings do not fit in that size", len(t.languages))
	}
	return room, nil
}

// profileShare returns the part of the room that goes to the profiles: about two
// thirds of 1 MB, and a fifth of 24. A profile knows something of every word, so
// it is the better use of little room.
func (t *trainer) profileShare() float64 {
	return min(max(0.68*math.Pow(float64(t.Size)/1e6, -0.35), leastProfileShare), 0.7)
}

// headerBytes bounds what a file needs for the table beside its large sections.
func (d *draft) headerBytes() int { return 600 + 18*len(d.columns) }

// claim returns how much the table has to gain from room for its profiles.
func (d *draft) claim() (claim float64) {
	for _, c := range d.columns {
		claim += math.Sqrt(float64(c.words) * float64(c.importance))
	}
	// With fewer labels there is less to tell apart.
	return claim * math.Pow(float64(len(d.columns)-1)+0.01, 0.35)
}

func (d *draft) wordCount() (words int) {
	for _, c := range d.columns {
		words += c.words
	}
	return words
}

// orders returns the lengths of the table's n-grams.
func (d *draft) orders() []int {
	const syllableSize, crowdedRows = 2, 40_000
	switch {
	case slices.Max(d.charSizes) > syllableSize:
		return []int{1, 2}
	case len(d.Orders) > 0:
		return d.Orders
	case len(d.columns) < 32: // which single letters mostly tell apart
		return []int{2, 4}
	case d.shape.Dim < crowdedRows:
		return []int{3, 4}
	}
	return []int{3, 4, 5}
}

// findLoans marks the words that another label uses far more: names, quotations
// and a neighbour's lines. They would teach the profile that label's spelling.
func (d *draft) findLoans() {
	const farMore = 3
	most := map[uint64]float32{}
	each := func(visit func(e *entry, use float32)) {
		for c, column := range d.columns {
			for i := range column.entries {
				if e := &column.entries[i]; e.script == d.script && c != d.noise {
					visit(e, column.importance*e.frequency)
				}
			}
		}
	}
	each(func(e *entry, use float32) { most[e.code] = max(most[e.code], use) })
	each(func(e *entry, use float32) { e.atypical = e.atypical || most[e.code] > farMore*use })
}

func (d *draft) learnProfiles() (err error) {
	d.features.Orders = d.orders()
	if d.encoder, err = hdc.NewSparseEncoder(d.Seed, d.features); err != nil {
		return err
	}
	highestWeight := int32(1)<<d.shape.Planes - 1
	d.scale = spellingBits * costsPerBit * 256 / highestWeight
	if len(d.columns) == 1 {
		d.profiles, err = hdc.NewSparseMemory(d.shape)
		return err
	}

	options := learn.Options{
		Method: learn.Counts, Dim: d.shape.Dim, Planes: d.shape.Planes, Epochs: cmp.Or(d.Epochs, profileEpochs),
		Seed: d.Seed, Threads: d.Threads, ClassWeights: map[string]float64{},
	}
	classes := make([]learn.Class, len(d.columns))
	for c, column := range d.columns {
		classes[c] = d.class(&column, fmt.Sprintf("%04d", c))
		// Refinement favours labels with more words, and those that matter more.
		options.ClassWeights[classes[c].Label] = math.Pow(float64(classes[c].Total), 0.7) * math.Pow(float64(column.importance), 0.3)
	}
	classifiers, _, err := learn.Fit(options, classes)
	if err == nil {
		d.profiles = classifiers[0].Sparse()
	}
	return err
}

// class presents a column's own words to a learner, the commonest first.
func (d *draft) class(c *column, label string) learn.Class {
	var words []span
	var chars int64
	for _, e := range c.entries {
		if e.script == d.script && !e.atypical {
			words = append(words, e.span)
			chars += int64(e.length)
		}
	}
	if words == nil {
		words = []span{{}}
	}
	encode := func(word []byte, visit func(learn.Input)) {
		b := borrow()
		b.speller.encode(d.table, word)
		visit(learn.Input{Codes: b.speller.codes})
		b.release()
	}
	// Each word counts several times, so that smoothing can be a fraction of one.
	const times = 8
	// Commoner words are drawn more often if the memory will hold few of them.
	bias := 1 + 4*(d.profileShare()-leastProfileShare)
	joins := joinedShare
	if d.hub >= 0 && c.vocabulary == d.columns[d.hub].vocabulary {
		joins = hubJoinedShare
	}
	return learn.Class{
		Label: label, Times: slices.Repeat([]int64{times}, len(words)), Total: times * int64(len(words)),
		Encode: func(i int, visit func(learn.Input)) { encode(c.word(words[i]), visit) },
		// An n-gram may be missing from a short vocabulary by chance.
		Rest: func(counts []int64) {
			smoothing := 1 + times*chars/int64(20*len(counts))
			for row := range counts {
				counts[row] += smoothing
			}
		},
		Draw: func(_ int, random *rand.Rand, visit func(learn.Input)) {
			if random.Float64() < joins && d.script.HasSpaces() {
				encode(c.joined(words, random), visit)
				return
			}
			rank := math.Pow(random.Float64(), bias) * float64(len(words))
			encode(c.word(words[int(rank)]), visit)
		},
	}
}

// joinedShare of the words that refine a profile are several run together, as in a hashtag.
// Most hashtags are the hub's, and the memory lacks few of its other words.
const joinedShare, hubJoinedShare = 0.04, 0.3

// joined returns a few of the words with no spaces, each drawn by Zipf's law.
func (c *column) joined(words []span, random *rand.Rand) (text []byte) {
	for range 2 + random.IntN(3) {
		rank := math.Pow(float64(min(len(words), 5000)+1), random.Float64()) - 1
		text = append(text, c.word(words[min(int(rank), len(words)-1)])...)
	}
	return text
}
