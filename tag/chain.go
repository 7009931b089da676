package tag

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/internal/simd"
)

// A chain is a linear-chain conditional random field (Lafferty et al. 2001). It
// weighs what the profiles say of each token against what they say of the rest of
// the sentence, and against how often one tag follows another. Scores are in bits.
type chain struct {
	tags int
	// weights holds the shared weights, each tag's own, and the transitions.
	weights []float32
}

// The clues to whether a token has a given tag.
const (
	contextCost = iota
	contextChance
	spellingCost
	spellingChance
	sentenceShare // how much of the rest of the sentence has the tag
	sentencePeak  // how sure the surest other token with the tag is
	nearShare     // the same share, among the nearest tokens
	constant
	clueCount
)

type clues [clueCount]float32

func chainWeights(tags int) int { return (tags+1)*clueCount + (tags+1)*tags }

// newChain returns one that just believes the context profiles.
func newChain(tags int) chain {
	c := chain{tags, make([]float32, chainWeights(tags))}
	c.shared()[contextCost] = costUnit * 0.7
	return c
}

func (c chain) shared() *clues { return (*clues)(c.weights) }

func (c chain) own(tag int) *clues { return (*clues)(c.weights[(tag+1)*clueCount:]) }

// after returns the score of each tag after the given one, which is -1 at the start.
func (c chain) after(tag int) []float32 {
	return c.weights[(c.tags+1)*clueCount+(tag+1)*c.tags:][:c.tags]
}

const (
	costUnit   = 4    // the bits in a clue of 1, so that all clues are of a size
	costCap    = 14   // no cost says more than this
	nearDecay  = 0.6  // what a token counts for in nearShare, beside the next nearer
	leastShare = 0.01 // keeps the logarithm of sentenceShare finite
)

// A trellis is a sentence as the chain sees it. Each slice but path has a row for
// each token, with an element for each tag.
type trellis struct {
	clues  []clues
	scores []float32
	from   []uint8
	path   []uint8
}

// read sets the clues from the tokens' costs under the two sets of profiles.
func (t *trellis) read(tags int, context, spelling []float32) {
	t.clues = slices.Grow(t.clues[:0], len(context))[:len(context)]
	for i := 0; i < len(context); i += tags {
		row := t.clues[i : i+tags]
		setChances(row, context[i:], contextCost, contextChance)
		setChances(row, spelling[i:], spellingCost, spellingChance)
	}
	others := float32(max(len(context)/tags-1, 1))
	for tag := range tags {
		var total, peak, second, near float32
		for i := tag; i < len(t.clues); i += tags {
			c := &t.clues[i]
			chance := c[contextChance]
			c[nearShare], near = near, (near+chance)*nearDecay
			total, peak, second = total+chance, max(peak, chance), max(second, min(peak, chance))
		}
		near = 0
		for i := len(t.clues) - tags + tag; i >= 0; i -= tags {
			c := &t.clues[i]
			chance := c[contextChance]
			c[nearShare], near = (c[nearShare]+near)/2, (near+chance)*nearDecay
			c[sentenceShare] = simd.Log2(max(total-chance, 0)/others+leastShare)/costUnit + 1
			if c[sentencePeak], c[constant] = peak, 1; chance == peak {
				c[sentencePeak] = second
			}
		}
	}
}

// setChances sets one clue from each tag's cost, and another from their softmax.
func setChances(row []clues, costs []float32, cost, chance int) {
	var mass float32
	for tag := range row {
		row[tag][chance] = simd.Exp2(-min(costs[tag], 40))
		mass += row[tag][chance]
	}
	for tag := range row {
		row[tag][cost] = 1 - min(costs[tag], costCap)/costUnit
		row[tag][chance] /= mass
	}
}

// score sets each token's score for each tag.
func (c chain) score(t *trellis) {
	t.scores = resize(t.scores, len(t.clues))
	for tag := range c.tags {
		weights := *c.own(tag)
		for k, w := range c.shared() {
			weights[k] += w
		}
		for i := tag; i < len(t.clues); i += c.tags {
			var score float32
			for k, clue := range &t.clues[i] {
				score += weights[k] * clue
			}
			t.scores[i] = score
		}
	}
}

// decode returns the likeliest tags, of those allowed, by Viterbi.
func (c chain) decode(t *trellis, allowed []int) []uint8 {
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
