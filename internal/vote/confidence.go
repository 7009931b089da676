package vote

import (
	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/simd"
)

// A label's confidence is the product of four probabilities:
//
//   - that the text is language, and not code or noise, by its marks and words;
//   - that this part of it is the main one, by the parts' sizes;
//   - that the part is in any language that the model has, by how well its words fit the leader;
//   - that it is in this one, by a softmax over the totals.
//
// calibrate.go fits the weights of all but the second.

// A calibration holds the weights that turn votes into probabilities. Those of
// the two logistic models give their log odds in bits.
type calibration struct {
	weights [4]int16 // of a word's vote, by its fold.Role
	// A bit of total counts as 2^sharpness[0] × words^sharpness[1] bits in the softmax.
	sharpness       [2]float32
	known, language features
	marks           []float32 // by fold.Mark

	lengths *[longWeight + 1]length // by weight
}

// A part that is longer than this is no different.
const longWeight = 32 * fullWeight

// A length has what follows from a calibration for the parts of one weight.
type length struct {
	softmax simd.Softmax
	known   [5]float32 // the weights of that model's features
	// chance is how much of a subset's unknown share is more than chance.
	chance float32
}

// tabulate must follow any change to c.
func (c *calibration) tabulate() {
	c.lengths = new([longWeight + 1]length)
	for weight := range c.lengths {
		c.lengths[weight] = c.lengthOf(uint16(weight), &c.known)
	}
}

func (c *calibration) lengthOf(weight uint16, known *features) (l length) {
	l.softmax = simd.NewSoftmax(simd.Exp2(c.sharpness[0]+float32(c.sharpness[1]*logWords(weight))) / totalsPerBit)
	l.chance = min(float32(weight)/fullWeight-1, 5) / 5
	// Each feature says more in a longer text, by a weight of its own.
	for i := range l.known {
		l.known[i] = known[i] + known.times(len(l.known)+i, logWords(weight)/2-1)
	}
	return l
}

func (c *calibration) length(p *part) *length { return &c.lengths[min(p.Weight, longWeight)] }

// logWords returns the logarithm of how many words have a weight.
func logWords(weight uint16) float32 {
	return simd.Log2(float32(min(max(weight, 1), longWeight)) / fullWeight)
}

// features are the inputs of a logistic model, or its weights.
type features [10]float32

// featuresOf returns the inputs of a logistic model, given its log odds as a function of its weights.
func featuresOf(logOdds func(weights *features) float32) (f features) {
	for i := range f {
		var unit features
		unit[i] = 1
		f[i] = logOdds(&unit)
	}
	return f
}

// times returns feature i multiplied by x. The conversion forbids a fused
// multiply-add, which rounds differently.
func (f *features) times(i int, x float32) float32 { return float32(f[i] * x) }

func (f *features) dot(weights *features) (sum float32) {
	for i, weight := range weights {
		sum += f.times(i, weight)
	}
	return sum
}

// mass returns the divisor of a softmax over the part's totals.
func (l *length) mass(p *part) float32 {
	if p.lead() >= int(l.softmax.Reach) {
		return 1
	}
	return l.softmax.Mass(p.Totals, p.Top)
}

// power returns how likely a column is beside the leader.
func (c *calibration) power(p *part, column int) float32 {
	return c.length(p).softmax.Power(int(p.Top) - int(p.Totals[column]))
}

// knownOdds weighs what tells text in the leader's language from text in one that the model lacks.
func (m *Model) knownOdds(l *length, p *part) float32 {
	unknown := float32(p.Unknown)/float32(max(p.Weight, 1)) - p.table.unknownRates[p.Leader]
	counted := float32(max(p.Weight-p.Unread, 1))
	foreign := float32(p.foreign()) / counted
	if m.subset && p.table.isCrowded() {
		// It has forgotten the words of dropped languages, so those show as unknown.
		foreign = max(foreign, float32(unknown*l.chance))
	}
	gain := float32(p.gain)/counted/(8*gainsPerBit) - 1
	lead := simd.Log2(float32(totalsPerBit+min(p.lead(), 128*totalsPerBit))/totalsPerBit) / 2
	times := func(i int, x float32) float32 { return float32(l.known[i] * x) }
	return l.known[0] + (times(1, unknown) + times(2, foreign)) + (times(3, gain) + times(4, lead))
}

// isLeader returns the probability that a part is in its leader's language: that
// it is in any language that its table has, times the leader's share of those.
func (m *Model) isLeader(p *part) float32 {
	l := m.length(p)
	return 1 / ((1 + simd.Exp2(-m.knownOdds(l, p))) * l.mass(p))
}

// languageOdds weighs what, beside its marks, tells a window of language from one
// of code or noise. p is its largest part.
func (b *ballot) languageOdds(w *features, p *part) float32 {
	words := func(role fold.Role) float32 { return float32(b.withRole(role)) }
	odds := w[0] + w.times(2, words(fold.Opener)) + (w.times(1, words(fold.Ordinary))+w.times(3, words(fold.Name))+w.times(4, words(fold.Attached)))/4
	if p.table == nil {
		return odds
	}
	const unit = 8 * totalsPerBit
	lead := p.noiseLead
	odds += w.times(8, float32(p.Unknown)/(4*fullWeight)) + w[9]/float32(len(b.Words))
	return odds + (w.times(5, float32(max(lead, 0)))+w.times(6, float32(min(lead, 0)))+w.times(7, float32(lead*fullWeight)/float32(max(p.Weight, 1))))/unit
}

// isLanguage returns the probability that the window, whose largest part is p, is language.
func (c *calibration) isLanguage(b *ballot, p *part) float32 {
	var marks float32
	for _, mark := range b.Marks {
		marks += c.marks[mark]
	}
	const least = 1e-6 // so that sizes can be divided by it
	return least + float32((1-least)*simd.Logistic(b.languageOdds(&c.language, p)+marks))
}

// isMain returns the probability that p is the text's main part.
func (b *ballot) isMain(p *part) float32 {
	if len(b.parts) == 1 {
		return 1
	}
	// The power makes a fair lead in size nearly certain.
	var sum float32
	for i := range b.parts {
		ratio := b.parts[i].amount() / p.amount()
		square := ratio * ratio
		sum += float32(square * square)
	}
	return 1 / sum
}

// amount returns how much language a part has.
func (p *part) amount() float32 { return p.size * p.isLanguage }
