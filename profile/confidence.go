package profile

import "github.com/hdlang/hdlang/internal/simd"

// A label's confidence is the product of three probabilities: that the text
// belongs to its table, by the evidence of the scripts; that it has any of the
// table's labels; and that it has this one, by a softmax over the distances.

// A calibration turns distances into probabilities. The file holds it field by field.
type calibration struct {
	// A unit of distance costs 2^Scale[0] * n^Scale[1] bits, in a text of n bits.
	Scale [2]float32
	// Known are the weights of a logistic model, in bits, over a part's signs.
	Known signs
	// Open says that texts of no label are expected, and Known applies.
	Open bool
}

// signs tell a text in a known language from one in an unknown language.
type signs [6]float32

// undBelow is the probability of having any label under which a text is Und.
const undBelow = 0.01

func (c *calibration) scale(n int) float32 {
	return simd.Exp2(c.Scale[0] + c.Scale[1]*simd.Log2(float32(n)))
}

// signs of a ranked part: its length, how much further it is for each bit than
// the nearest label's own texts are, and how far that label leads.
func (p *part) signs(planes uint8) signs {
	length := simd.Log2(float32(min(p.n, 1024)))/2 - 3
	misfit := 8 * (float32(p.distance(int(p.Best)))/float32(p.n) - p.table.usual[p.Best]) / float32(int(1)<<planes-1)
	lead := simd.Log2(1+min(p.Second-p.Least, 64)) / 2
	return signs{1, length, misfit, misfit * length, lead, lead * length}
}

func (s *signs) logistic(weights *signs) float32 {
	sum := (s[0]*weights[0] + s[1]*weights[1]) + (s[2]*weights[2] + s[3]*weights[3]) + (s[4]*weights[4] + s[5]*weights[5])
	return 1 / (1 + simd.Exp2(-sum))
}

// judge ranks a part, and returns the probability that it has one of its
// table's labels.
func (m *Model) judge(p *part) float32 {
	p.rank(m.scale(p.n))
	if !m.Open {
		return 1
	}
	s := p.signs(m.Planes)
	return s.logistic(&m.Known)
}

// tableShare returns the probability that the text belongs to p's table.
func (s *scratch) tableShare(p *part) float32 {
	if len(s.parts) == 1 && s.unknown == 0 {
		return 1
	}
	// The cube makes a fair lead in evidence nearly certain.
	cube := func(x float32) float32 { return x * x * x }
	total := cube(s.unknown / p.evidence)
	for i := range s.parts {
		total += cube(s.parts[i].evidence / p.evidence)
	}
	return 1 / total
}
