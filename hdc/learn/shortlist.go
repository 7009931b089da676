package learn

import (
	"cmp"
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/best"
)

// With many labels, nearly all are far from any one example, and have nothing to
// learn from it. So each example goes only to its own labels and a few rivals.
// Scoring every label to find those would cost as much as it saves. Instead each
// feature votes for the few labels that weigh it most.

const (
	// rivals is how many wrong labels an example goes to, beside any that already
	// have it in their weights. Twice as many gain nothing.
	rivals = 6
	// favourites is how many labels a feature votes for.
	favourites = 8
	// With hundreds of labels the votes miss more, so an example also goes to one
	// random label in every labelsPerRandom, up to mostRandom.
	labelsPerRandom, mostRandom = 128, 16
)

// A vote is a label with its weight, or a sum of those.
type vote struct{ label, weight int32 }

func byWeight(a, b vote) int { return cmp.Compare(b.weight, a.weight) }

// shortlists reports whether there are too many labels for each to see every example.
func (l *marginLearner) shortlists() bool { return len(l.labels) > 2*rivals }

// shortlist returns, for each label, those of the first n examples that it should
// learn from next, ascending.
func (l *marginLearner) shortlist(n, epoch int) [][]int32 {
	lists := make([][]int32, len(l.labels))
	if !l.shortlists() {
		all := make([]int32, n)
		for i := range all {
			all[i] = int32(i)
		}
		return slices.Repeat([][]int32{all}, len(l.labels))
	}
	add := func(label int32, example int) {
		if list := lists[label]; len(list) == 0 || list[len(list)-1] != int32(example) {
			lists[label] = append(list, int32(example))
		}
	}
	randomRivals, closeRivals := rivals, 0 // at first there are no weights to vote by
	var closest []int16
	if epoch > 0 {
		randomRivals, closeRivals = min(len(lists)/labelsPerRandom, mostRandom), rivals
		closest = l.closestLabels(n)
	}
	random := l.random(-1 - epoch)
	for i := range n {
		for _, label := range l.examples[i].labels {
			add(label, i)
		}
		for range randomRivals {
			add(random.Int32N(int32(len(lists))), i)
		}
		for _, label := range closest[i*closeRivals:][:closeRivals] {
			add(int32(label), i)
		}
	}
	return lists
}

// closestLabels returns the rivals of each of the first n examples, end to end.
func (l *marginLearner) closestLabels(n int) []int16 {
	votes, closest := l.votesByFeature(), make([]int16, n*rivals)
	l.parallelRange(n, exampleSlice, func(s *Scores, start, end int) {
		sums := make([]int32, len(l.labels))
		top := make([]vote, 0, rivals)
		for i := start; i < end; i++ {
			e := &l.examples[i]
			for _, f := range l.featuresOf(s, e) {
				for _, v := range &votes[f] {
					sums[v.label] += int32(v.weight)
				}
			}
			for _, label := range e.labels {
				sums[label] = math.MinInt32
			}
			top = top[:0]
			least := int32(math.MinInt32)
			for label, sum := range sums {
				if sum > least {
					top = best.Insert(top, rivals, vote{int32(label), sum}, byWeight)
					if len(top) == rivals {
						least = top[rivals-1].weight
					}
				}
			}
			for k, v := range top {
				closest[i*rivals+k] = int16(v.label)
			}
			clear(sums)
		}
	})
	return closest
}

// A shortVote is a vote in half the room.
type shortVote struct{ label, weight uint16 }

// votesByFeature returns each feature's highest weights, of those above 0.
func (l *marginLearner) votesByFeature() [][favourites]shortVote {
	const coarser = 11 // bits that a short weight loses
	votes := make([][favourites]shortVote, len(l.rows))
	l.parallelRange(len(l.rows), featureSlice, func(_ *Scores, start, end int) {
		votes := votes[start:end]
		for i := range votes {
			for k := range favourites {
				votes[i][k].label = uint16((i + k) % len(l.labels)) // votes for one label would wait for each other
			}
		}
		for label := range l.machines {
			for i, weight := range l.machines[label].weights[start:end] {
				if short := min(weight>>coarser, math.MaxUint16); short > int32(votes[i][favourites-1].weight) {
					best.Insert(votes[i][:], favourites, shortVote{uint16(label), uint16(short)}, func(a, b shortVote) int { return int(b.weight) - int(a.weight) })
				}
			}
		}
	})
	return votes
}
