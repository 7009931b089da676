package vote

import (
	"maps"
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// gainsOf returns a word's gain for each column.
func (t *table) gainsOf(s *speller, code uint64, text string) []byte {
	var v vote
	t.find(&v, code)
	s.reset()
	switch v.Kind {
	case simd.Unread:
		t.spelling.Load().Bind(&s.grams, []byte(text))
		return s.vote(t, &s.grams)
	case simd.Full:
		return v.Gains(t.width())
	}
	gains := make([]byte, t.width())
	for column := range t.labels {
		gains[column] = v.Gain(column)
	}
	return gains
}

// nearest returns the column that the words give most to.
func (t *table) nearest(u *usage) int {
	var s speller
	totals := make([]int, len(t.labels))
	for code, w := range u.words {
		gains := t.gainsOf(&s, code, w.text)
		for column := range totals {
			if column != t.noise {
				totals[column] += int(gains[column]) * w.times
			}
		}
	}
	return slices.Index(totals, slices.Max(totals))
}

// startColumn turns a copy of the nearest column into a new label's.
func (t *table) startColumn(column int, u *usage) {
	var shared, single float64
	for code, w := range u.words {
		var v vote
		t.find(&v, code)
		if v.Kind == simd.Full && v.Gain(column) >= ownGain {
			shared += float64(w.times)
		}
		if w.times == 1 {
			single++
		}
	}

	// It has the nearest language's common words as far as the examples do, less a bit.
	loss := int((1 - math.Log2((shared+1)/float64(u.total+1))) * gainsPerBit)
	for full := range slices.Chunk(t.fullVotes, t.width()) {
		full[column] = uint8(max(int(full[column])-loss, 0))
	}
	t.startProfile(column, u)

	// By Good and Turing, new words will come as often as words that came only once.
	t.unknownRates[column] = float32(max(single, 1) / float64(u.total))
	t.conversion.Offsets[column] = cost(t.unknownRates[column])
	t.conversion.Surcharges[column] = int16(t.conversion.Cap)

	// It is about as likely as the nearest, but no rival for the likeliest, and
	// the less likely the further its examples are from enoughWords.
	const nearestBits, furthestBits, enoughWords = 4, 8, 1000
	top := slices.Max(t.trainedPriors)
	doubt := float32(max(math.Log2(enoughWords/float64(u.total)), 0))
	t.trainedPriors[column] = min(max(t.trainedPriors[column], top-furthestBits), top-nearestBits) - doubt
}

// startProfile moves a copied profile toward the n-grams of the examples, and away from all others.
func (t *table) startProfile(column int, u *usage) {
	var s speller
	shape := t.profiles.Shape()
	seen := make([]int, shape.Dim) // in how many distinct words
	for _, w := range u.words {
		s.encode(t, []byte(w.text))
		for _, code := range s.codes {
			seen[hdc.SparseBit(code, shape.Dim)]++
		}
	}
	const oftenSeen = 3
	step := max((1<<shape.Planes-1)/3, 1)
	for row, words := range seen {
		weight := int(t.profiles.Weight(column, row))
		switch {
		case words >= oftenSeen:
			weight = 0
		case words > 0:
			weight = max(weight-step, 0)
		default:
			weight = min(weight+step, math.MaxUint8)
		}
		t.profiles.SetWeight(column, row, uint8(weight))
	}
}

// A claim is one label's use of a word in the examples.
type claim struct {
	column int
	*usedWord
	rate float64 // among the label's words
}

// learnWords raises each used word's gains for the labels that used it.
func (t *table) learnWords(used usages) {
	claims := map[uint64][]claim{}
	for _, label := range slices.Sorted(maps.Keys(used)) {
		column, _ := t.column(label)
		for code, w := range used[label].words {
			const unseenWords = 100 // so that a lone example does not make its words seem common
			claims[code] = append(claims[code], claim{column, w, float64(w.times) / float64(used[label].total+unseenWords)})
		}
	}
	var s speller
	for _, code := range slices.Sorted(maps.Keys(claims)) {
		t.learnWord(&s, code, claims[code])
	}
}

// learnWord gives a rare word to the labels that claim it. For a common word
// they come close behind its own language, which it keeps when it stands alone.
func (t *table) learnWord(s *speller, code uint64, claims []claim) {
	const ownBits, leadBits, behindBits = 12, 2, 0.5
	var old vote
	t.find(&old, code)
	gains := t.gainsOf(s, code, claims[0].text) // a full vote is changed in place
	leader := t.leaderAlone(gains)
	highest, leaderBits := float64(slices.Max(gains))/gainsPerBit, float64(gains[leader])/gainsPerBit
	// No frequencies are kept, but these are the signs of a high one.
	isCommon := old.Kind != simd.Unread && (old.Kind != simd.Short || t.memory.Place(code) < 2 || t.trainedPriors[leader] == slices.Max(t.trainedPriors))
	if _, isOwn := t.adapted[code]; isOwn && t.memory.Find(code) == 0 {
		isCommon = false // only earlier examples had it
	}

	var highestRate float64
	for _, c := range claims {
		highestRate = max(highestRate, c.rate)
	}
	for _, c := range claims {
		bits := max(highest+leadBits, ownBits)
		if isCommon {
			priorLead := float64(max(t.trainedPriors[c.column]-t.trainedPriors[leader], 0))
			bits = leaderBits - priorLead - behindBits - 1/float64(c.times)
		}
		bits -= math.Log2(highestRate / c.rate)
		gains[c.column] = max(gains[c.column], uint8(min(max(bits*gainsPerBit, 0), maxGain)))
	}
	if old.Kind != simd.Full {
		t.adapted[code] = t.sparsen(gains)
	}
}

// leaderAlone returns the column that a text of one word with these gains would get.
func (t *table) leaderAlone(gains []byte) (leader int) {
	total := func(column int) float32 { return float32(gains[column])/gainsPerBit + t.trainedPriors[column] }
	for column := range t.labels {
		if column != t.noise && (total(column) > total(leader) || leader == t.noise) {
			leader = column
		}
	}
	return leader
}

func (t *table) sparsen(full []byte) sparseVote {
	var gains []columnGain
	for column := range t.labels {
		if full[column] > 0 {
			gains = append(gains, columnGain{column, float32(full[column]) / gainsPerBit})
		}
	}
	return t.appendMostUseful(nil, gains, longGains).filled()
}
