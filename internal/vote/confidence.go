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
	sharpness [2]float32
	known     knownFeatures
	language  languageFeatures
	marks     []float32 // by fold.Mark
}

type (
	knownFeatures    [10]float32
	languageFeatures [10]float32
)

func logistic(bits float32) float32 { return 1 / (1 + simd.Exp2(-bits)) }

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += float32(x * b[i]) // the conversion forbids a fused multiply-add, which rounds differently
	}
	return sum
}

// logWords returns the logarithm of how many words the part has.
func (p *part) logWords() float32 { return simd.Log2(float32(p.weight) / fullWeight) }

// A softmax gives the shares of a part's columns.
type softmax struct {
	top         int16
	scale, mass float32
}

func (c *calibration) softmax(p *part) softmax {
	s := softmax{top: p.totals[p.leader], mass: 1}
	s.scale = simd.Exp2(c.sharpness[0]+float32(c.sharpness[1]*p.logWords())) / totalsPerBit
	const negligible = 19 // bits, past which simd.Mass adds nothing
	if float32(p.lead())*s.scale < negligible {
		s.mass = simd.Mass(p.totals, s.top, s.scale)
	}
	return s
}

func (s softmax) share(total int16) float32 {
	return simd.Exp2(float32(int(total)-int(s.top))*s.scale) / s.mass
}

// knownFeatures are what tells text in the leader's language from text in one
// that the model lacks. Each says more in a longer text.
func (m *Model) knownFeatures(p *part) knownFeatures {
	length := min(p.logWords(), 5)/2 - 1
	unknown := float32(p.unknown)/float32(p.weight) - p.table.unknownRates[p.leader]
	counted := float32(max(p.counted, 1))
	foreign := float32(p.foreign) / counted
	if m.subset {
		// It has forgotten the words of dropped languages, so those show as unknown. One or two may be by chance.
		foreign = max(foreign, unknown*min(float32(p.weight-fullWeight)/(5*fullWeight), 1))
	}
	gain := float32(p.gains(p.leader))/counted/(8*gainsPerBit) - 1
	lead := simd.Log2(1+float32(min(p.lead(), 128*totalsPerBit))/totalsPerBit) / 2
	return knownFeatures{1, unknown, foreign, gain, lead, length, length * unknown, length * foreign, length * gain, length * lead}
}

// isKnown returns the probability that a part is in a language that its table has.
func (m *Model) isKnown(p *part) float32 {
	features := m.knownFeatures(p)
	return logistic(dot(features[:], m.known[:]))
}

// languageFeatures are what, beside its marks, tells a window of language from
// one of code or noise. Part i is its largest.
func (b *ballot) languageFeatures(i int) languageFeatures {
	var roles [4]float32
	for k := range b.words {
		roles[b.words[k].Role&3]++
	}
	f := languageFeatures{1, roles[fold.Ordinary] / 4, roles[fold.Opener], roles[fold.Name] / 4, roles[fold.Attached] / 4}
	if p := &b.parts[i]; p.table != nil {
		lead := float32(p.noiseLead()) / (8 * totalsPerBit)
		f[5], f[6], f[7] = max(lead, 0), min(lead, 0), lead*fullWeight/float32(p.weight)
		f[8] = float32(p.unknown) / (4 * fullWeight)
		f[9] = 1 / float32(len(b.words))
	}
	return f
}

func (c *calibration) languageBits(features *languageFeatures, marks []fold.Mark) float32 {
	bits := dot(features[:], c.language[:])
	for _, mark := range marks {
		bits += c.marks[mark]
	}
	return bits
}

// isLanguage returns the probability that the window, whose largest part is i, is language.
func (c *calibration) isLanguage(b *ballot, i int) float32 {
	features := b.languageFeatures(i)
	return logistic(max(c.languageBits(&features, b.scanner.Marks), -20))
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
