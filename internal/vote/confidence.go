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
// The first and the third are simd.Logistics. calibrate.go fits all but the second.

// A calibration holds the weights that turn votes into probabilities.
type calibration struct {
	weights [4]int16 // of a word's vote, by its fold.Role
	// A bit of total counts as 2^sharpness[0] × words^sharpness[1] bits in the softmax.
	sharpness [2]float32
	simd.Logistics
	marks *markWeights // towards being language

	softmaxes *[simd.LongWeight + 1]simd.Softmax // by a part's weight
}

type markWeights [fold.MarkKinds]float32

// tabulate must follow any change to c.sharpness.
func (c *calibration) tabulate() {
	c.softmaxes = new([simd.LongWeight + 1]simd.Softmax)
	for weight := range c.softmaxes {
		bits := c.sharpness[0] + float32(c.sharpness[1]*simd.LogWords(uint16(weight)))
		c.softmaxes[weight] = simd.NewSoftmax(simd.Exp2(bits) / totalsPerBit)
	}
}

func (c *calibration) softmax(p *part) *simd.Softmax {
	return &c.softmaxes[min(uint(p.Weight), simd.LongWeight)]
}

// power returns how likely a column is beside the leader.
func (c *calibration) power(p *part, column int) float32 {
	return c.softmax(p).Power(int(p.Top) - int(p.Totals[column]))
}

// setTally sets what e takes from a part that has a table, all but its mass.
func (p *part) setTally(e *simd.Evidence) {
	e.Weights, e.Lead = p.Weights, int16(min(p.lead(), simd.MostLead))
	e.Gain, e.NoiseLead = p.Top-p.priors[p.Leader], p.noiseLead()
	e.Forgetful, e.UnknownRate = p.table.forgetful, p.table.unknownRates[p.Leader]
}

// setWindow sets what e takes from the window.
func (c *calibration) setWindow(e *simd.Evidence, b *ballot) {
	var odds float32
	for _, mark := range b.Marks {
		odds += c.marks[mark%fold.MarkKinds]
	}
	e.Roles, e.Marks = b.census.Roles, odds
}

// evidence returns what the logistic models take from a part that has a table.
func (c *calibration) evidence(p *part) (e simd.Evidence) {
	p.setTally(&e)
	e.Mass = c.softmax(p).Mass(&p.Tally)
	return e
}

// languageOdds returns the log odds that the window, whose largest part is p, is language.
func (c *calibration) languageOdds(b *ballot, p *part) float32 {
	var e simd.Evidence
	c.setWindow(&e, b)
	if p.table == nil {
		return e.RoleOdds(&c.Language)
	}
	p.setTally(&e)
	return e.LanguageOdds(&c.Language)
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
