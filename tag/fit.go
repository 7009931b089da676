package tag

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A lesson is a sentence's right tags, with the costs from profiles that never saw it.
type lesson struct {
	tags              []uint8
	context, spelling []float32
}

const (
	// fit makes about fitSteps steps, in from leastEpochs to mostEpochs passes.
	fitSteps                = 30000
	leastEpochs, mostEpochs = 6, 20
	fitRate                 = 0.4
)

// fit makes the lessons' tags likely, by AdaGrad. A pull back to the weights that
// it began with keeps a few sentences from overruling the profiles.
func (c chain) fit(lessons []lesson, seed uint64) {
	if len(lessons) == 0 {
		return
	}
	start, squares := slices.Clone(c.weights), make([]float32, len(c.weights))
	f := fitting{chain: c, slope: chain{c.tags, make([]float32, len(c.weights))}}
	random := rand.New(rand.NewPCG(seed, 0))
	sums := make([]float64, len(c.weights)) // over the last pass, whose mean is steadier than its end
	epochs := min(max(fitSteps/len(lessons), leastEpochs), mostEpochs)
	for epoch := range epochs {
		for _, i := range random.Perm(len(lessons)) {
			f.differentiate(&lessons[i])
			for k, slope := range f.slope.weights {
				slope -= (c.weights[k] - start[k]) / float32(len(lessons))
				squares[k] += slope * slope
				c.weights[k] += fitRate * slope / float32(math.Sqrt(float64(squares[k]+1)))
			}
			if epoch == epochs-1 {
				for k, w := range c.weights {
					sums[k] += float64(w)
				}
			}
		}
	}
	for k, sum := range sums {
		c.weights[k] = float32(sum / float64(len(lessons)))
	}
}

// A fitting is the working space of fit.
type fitting struct {
	chain
	slope   chain
	trellis trellis

	// The first two are laid out as the chain's transitions, and as the trellis's scores.
	odds, forward   []float32
	backward, ahead []float32
}

// differentiate sets the slope to that of the lesson's log likelihood: the clues
// and transitions of its right tags, less those that the chain expects.
func (f *fitting) differentiate(l *lesson) {
	t, n := &f.trellis, f.tags
	t.read(n, l.context, l.spelling)
	f.score(t)
	f.odds = resize(f.odds, (n+1)*n)
	for k, score := range f.weights[len(f.weights)-len(f.odds):] {
		f.odds[k] = simd.Exp2(score)
	}
	f.goForward()
	clear(f.slope.weights)
	f.backward, f.ahead = resize(f.backward, n), resize(f.ahead, n)
	for tag := range n {
		f.backward[tag] = 1
	}
	shared := f.slope.shared()
	for i := len(l.tags) - 1; i >= 0; i-- {
		right := int(l.tags[i])
		for tag := range n {
			f.ahead[tag] = t.scores[i*n+tag] * f.backward[tag]
			surprise := -f.forward[i*n+tag] * f.backward[tag]
			if tag == right {
				surprise++
			}
			own := f.slope.own(tag)
			for k, clue := range &t.clues[i*n+tag] {
				own[k] += surprise * clue
				shared[k] += surprise * clue
			}
			if i == 0 {
				f.slope.after(-1)[tag] = surprise
			}
		}
		if i == 0 {
			break
		}
		f.slope.after(int(l.tags[i-1]))[right]++
		for previous, reached := range f.forward[(i-1)*n : i*n] {
			slope, sum := f.slope.after(previous), float32(0)
			for tag, odds := range f.odds[(previous+1)*n:][:n] {
				onward := odds * f.ahead[tag]
				slope[tag] -= reached * onward
				sum += onward
			}
			f.backward[previous] = sum
		}
	}
}

// goForward sets forward to each tag's probability given the tokens so far. It
// turns the scores into odds, divided by what made each of those rows sum to 1.
func (f *fitting) goForward() {
	n, scores := f.tags, f.trellis.scores
	f.forward = resize(f.forward, len(scores))
	for i := 0; i < len(scores); i += n {
		row, odds := f.forward[i:i+n], scores[i:i+n]
		if i == 0 {
			copy(row, f.odds)
		} else {
			clear(row)
			for previous, reached := range f.forward[i-n : i] {
				for tag, transition := range f.odds[(previous+1)*n:][:n] {
					row[tag] += reached * transition
				}
			}
		}
		highest, mass := slices.Max(odds), float32(0)
		for tag := range row {
			odds[tag] = simd.Exp2(max(odds[tag]-highest, -40))
			row[tag] *= odds[tag]
			mass += row[tag]
		}
		for tag := range row {
			row[tag] /= mass
			odds[tag] /= mass
		}
	}
}

// accuracy returns how many tokens the lessons have, and the share that c gets right.
func (c chain) accuracy(lessons []lesson, allowed []int) (tokens int, accuracy float64) {
	var t trellis
	for _, l := range lessons {
		t.read(c.tags, l.context, l.spelling)
		for i, tag := range c.decode(&t, allowed) {
			if tokens++; tag == l.tags[i] {
				accuracy++
			}
		}
	}
	return tokens, accuracy / float64(max(tokens, 1))
}
