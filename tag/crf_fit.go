package tag

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A sequence is a sentence's right tags, with the costs from profiles that never saw it.
type sequence struct {
	tags              []uint8
	context, spelling []float32
}

const (
	// fit makes about fitSteps steps, in from leastEpochs to mostEpochs passes.
	fitSteps                = 30000
	leastEpochs, mostEpochs = 6, 20
	learningRate            = 0.4
)

// fit makes the sequences' tags likely, by AdaGrad. An L2 penalty on leaving the
// first weights keeps a few sentences from overruling the profiles.
func (c crf) fit(sequences []sequence, seed uint64) {
	if len(sequences) == 0 {
		return
	}
	start, squares := slices.Clone(c.weights), make([]float32, len(c.weights))
	o := objective{crf: c, gradient: crf{c.tags, make([]float32, len(c.weights))}}
	random := rand.New(rand.NewPCG(seed, 0))
	sums := make([]float64, len(c.weights)) // over the last pass, whose mean is steadier than its end
	epochs := min(max(fitSteps/len(sequences), leastEpochs), mostEpochs)
	for epoch := range epochs {
		for _, i := range random.Perm(len(sequences)) {
			o.differentiate(&sequences[i])
			for k, gradient := range o.gradient.weights {
				gradient -= (c.weights[k] - start[k]) / float32(len(sequences))
				squares[k] += gradient * gradient
				c.weights[k] += learningRate * gradient / float32(math.Sqrt(float64(squares[k]+1)))
			}
			if epoch == epochs-1 {
				for k, w := range c.weights {
					sums[k] += float64(w)
				}
			}
		}
	}
	for k, sum := range sums {
		c.weights[k] = float32(sum / float64(len(sequences)))
	}
}

// An objective is the log likelihood that fit maximises, with its working space.
type objective struct {
	crf
	gradient crf
	trellis  trellis

	// The first two are laid out as the CRF's transitions, and as the trellis's scores.
	odds, forward   []float32
	backward, ahead []float32
}

// differentiate sets the gradient to that of the sequence's log likelihood: the features
// and transitions of its right tags, less those that the CRF expects.
func (o *objective) differentiate(s *sequence) {
	t, n := &o.trellis, o.tags
	t.read(n, s.context, s.spelling)
	o.score(t)
	o.odds = resize(o.odds, (n+1)*n)
	for k, score := range o.weights[len(o.weights)-len(o.odds):] {
		o.odds[k] = simd.Exp2(score)
	}
	o.goForward()
	clear(o.gradient.weights)
	o.backward, o.ahead = resize(o.backward, n), resize(o.ahead, n)
	for tag := range n {
		o.backward[tag] = 1
	}
	shared := o.gradient.shared()
	for i := len(s.tags) - 1; i >= 0; i-- {
		right := int(s.tags[i])
		for tag := range n {
			o.ahead[tag] = t.scores[i*n+tag] * o.backward[tag]
			residual := -o.forward[i*n+tag] * o.backward[tag]
			if tag == right {
				residual++
			}
			own := o.gradient.own(tag)
			for k, feature := range &t.features[i*n+tag] {
				step := float32(residual * feature) // the conversions here forbid fused multiply-adds, which round differently
				own[k] += step
				shared[k] += step
			}
			if i == 0 {
				o.gradient.after(-1)[tag] = residual
			}
		}
		if i == 0 {
			break
		}
		o.gradient.after(int(s.tags[i-1]))[right]++
		for previous, reached := range o.forward[(i-1)*n : i*n] {
			gradient, sum := o.gradient.after(previous), float32(0)
			for tag, odds := range o.odds[(previous+1)*n:][:n] {
				onward := float32(odds * o.ahead[tag])
				gradient[tag] -= float32(reached * onward)
				sum += onward
			}
			o.backward[previous] = sum
		}
	}
}

// goForward sets forward to each tag's probability given the tokens so far. It
// turns the scores into odds, divided by what made each of those rows sum to 1.
func (o *objective) goForward() {
	n, scores := o.tags, o.trellis.scores
	o.forward = resize(o.forward, len(scores))
	for i := 0; i < len(scores); i += n {
		row, odds := o.forward[i:i+n], scores[i:i+n]
		if i == 0 {
			copy(row, o.odds)
		} else {
			clear(row)
			for previous, reached := range o.forward[i-n : i] {
				for tag, transition := range o.odds[(previous+1)*n:][:n] {
					row[tag] += float32(reached * transition)
				}
			}
		}
		highest, mass := slices.Max(odds), float32(0)
		for tag := range row {
			odds[tag] = simd.Exp2(max(odds[tag]-highest, -40))
			row[tag] = float32(row[tag] * odds[tag])
			mass += row[tag]
		}
		for tag := range row {
			row[tag] /= mass
			odds[tag] /= mass
		}
	}
}

// accuracy returns how many tokens the sequences have, and the share that c gets right.
func (c crf) accuracy(sequences []sequence, allowed []int) (tokens int, accuracy float64) {
	var t trellis
	for _, s := range sequences {
		t.read(c.tags, s.context, s.spelling)
		for i, tag := range c.decode(&t, allowed) {
			tokens++
			if tag == s.tags[i] {
				accuracy++
			}
		}
	}
	return tokens, accuracy / float64(max(tokens, 1))
}
