package tag

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A crf is a linear-chain conditional random field (Lafferty et al. 2001). It
// weighs what the profiles say of each token against what they say of the rest of
// the sentence, and against how often one tag follows another. Scores are in bits.
type crf struct {
	tags int
	// weights holds the shared weights, each tag's own, and the transitions.
	weights []float32
}

// The features of a token and a tag.
const (
	contextCost = iota
	contextProbability
	spellingCost
	spellingProbability
	sentenceShare // how much of the rest of the sentence has the tag
	sentencePeak  // how sure the surest other token with the tag is
	nearShare     // the same share, among the nearest tokens
	bias
	featureCount
)

type features [featureCount]float32

func crfWeights(tags int) int { return (tags+1)*featureCount + (tags+1)*tags }

// newCRF returns one that just follows the context profiles.
func newCRF(tags int) crf {
	c := crf{tags, make([]float32, crfWeights(tags))}
	c.shared()[contextCost] = costUnit * 0.7
	return c
}

func (c crf) shared() *features { return (*features)(c.weights) }

func (c crf) own(tag int) *features { return (*features)(c.weights[(tag+1)*featureCount:]) }

// after returns the score of each tag after the given one, which is -1 at the start.
func (c crf) after(tag int) []float32 {
	return c.weights[(c.tags+1)*featureCount+(tag+1)*c.tags:][:c.tags]
}

const (
	costUnit   = 4    // the bits in a feature of 1, so that all features are of a size
	costCap    = 14   // no cost says more than this
	nearDecay  = 0.6  // what a token counts for in nearShare, beside the next nearer
	leastShare = 0.01 // keeps the logarithm of sentenceShare finite
)

// A trellis is a sentence as the CRF sees it. Each slice but path has a row for
// each token, with an element for each tag.
type trellis struct {
	features []features
	scores   []float32
	from     []uint8
	path     []uint8
}

// read sets the features from the tokens' costs under the two sets of profiles.
func (t *trellis) read(tags int, context, spelling []float32) {
	t.features = slices.Grow(t.features[:0], len(context))[:len(context)]
	for i := 0; i < len(context); i += tags {
		row := t.features[i : i+tags]
		setProbabilities(row, context[i:], contextCost, contextProbability)
		setProbabilities(row, spelling[i:], spellingCost, spellingProbability)
	}
	others := float32(max(len(context)/tags-1, 1))
	for tag := range tags {
		var total, peak, second, near float32
		for i := tag; i < len(t.features); i += tags {
			c := &t.features[i]
			probability := c[contextProbability]
			c[nearShare] = near
			near = (near + probability) * nearDecay
			total += probability
			second = max(second, min(peak, probability))
			peak = max(peak, probability)
		}
		near = 0
		for i := len(t.features) - tags + tag; i >= 0; i -= tags {
			c := &t.features[i]
			probability := c[contextProbability]
			c[nearShare] = (c[nearShare] + near) / 2
			near = (near + probability) * nearDecay
			c[sentenceShare] = simd.Log2(max(total-probability, 0)/others+leastShare)/costUnit + 1
			c[bias] = 1
			c[sentencePeak] = peak
			if probability == peak {
				c[sentencePeak] = second
			}
		}
	}
}

// setProbabilities sets one feature from each tag's cost, and another from their softmax.
func setProbabilities(row []features, costs []float32, cost, probability int) {
	var mass float32
	for tag := range row {
		row[tag][probability] = simd.Exp2(-min(costs[tag], 40))
		mass += row[tag][probability]
	}
	for tag := range row {
		row[tag][cost] = 1 - min(costs[tag], costCap)/costUnit
		row[tag][probability] /= mass
	}
}

// score sets each token's score for each tag.
func (c crf) score(t *trellis) {
	t.scores = resize(t.scores, len(t.features))
	for tag := range c.tags {
		weights := *c.own(tag)
		for k, w := range c.shared() {
			weights[k] += w
		}
		for i := tag; i < len(t.features); i += c.tags {
			var score float32
			for k, feature := range &t.features[i] {
				score += weights[k] * feature
			}
			t.scores[i] = score
		}
	}
}

// decode returns the likeliest tags, of those allowed, by Viterbi.
func (c crf) decode(t *trellis, allowed []int) []uint8 {
	c.score(t)
	n := len(t.scores) / c.tags
	t.from, t.path = resize(t.from, len(t.scores)), resize(t.path, n)
	last := t.scores[:c.tags]
	for tag, score := range c.after(-1) {
		last[tag] += score
	}
	transitions := c.weights[len(c.weights)-c.tags*c.tags:]
	for i := c.tags; i < len(t.scores); i += c.tags {
		for _, tag := range allowed {
			best, from := float32(math.Inf(-1)), allowed[0]
			for _, previous := range allowed {
				if score := last[previous] + transitions[previous*c.tags+tag]; score > best {
					best, from = score, previous
				}
			}
			t.scores[i+tag] += best
			t.from[i+tag] = uint8(from)
		}
		last = t.scores[i:]
	}
	tag := allowed[0]
	for _, rival := range allowed {
		if last[rival] > last[tag] {
			tag = rival
		}
	}
	for i := n - 1; i >= 0; i-- {
		t.path[i], tag = uint8(tag), int(t.from[i*c.tags+tag])
	}
	return t.path
}
