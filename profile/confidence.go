package profile

import (
	"unicode/utf8"

	"github.com/hdlang/hdlang/internal/simd"
)

// A label's confidence is the product of three probabilities: that the text
// belongs to its table, by the evidence of the scripts; that it has any of the
// table's labels; and that it has this one, by a softmax over the distances.

// A calibration turns distances into probabilities. The file holds it field by field.
type calibration struct {
	// A unit of distance costs 2^Scale[0] * n^Scale[1] bits, in a text of n bits.
	Scale [2]float32
	// Known are the weights of a logistic model, in bits, over a part's signs.
	Known [6]float32
	// Far is a distance for each bit that texts with a label hardly ever pass.
	Far float32
	// Open says that texts of no label are expected, and Known and Far apply.
	Open bool
}

// signs tell a ranked text in a known language from one in an unknown language.
type signs struct {
	length float32
	misfit float32 // how much further each bit is than in the table's own texts
	lead   float32 // of the nearest label over the next
}

// A text is Und if its probability of having any label is low, and there is
// another sign too. That alone would turn away text on an unfamiliar subject.
const (
	undBelow  = 0.05 // if it is far from every profile
	mashBelow = 0.9  // if it looks like keys hit at random
)

// isMash reports whether folded text is several letters from a to z with hardly a
// vowel. Distance is a weak test of that: an unseen n-gram shares its row with
// real ones, and among a hundred labels some label has those.
func isMash(chars []rune) bool {
	const vowelBits = 1<<0 | 1<<4 | 1<<8 | 1<<14 | 1<<20 | 1<<24 // a, e, i, o, u, y
	var letters, vowels, all uint32
	for _, c := range chars {
		all |= uint32(c)
		letters += uint32(c) >> 6 & 1
		vowels += vowelBits >> uint32(c-'a') & 1
	}
	return all < utf8.RuneSelf && letters >= 8 && vowels*8 <= letters
}

func (c *calibration) scale(n int) float32 {
	return simd.Exp2(c.Scale[0] + c.Scale[1]*simd.Log2(float32(n)))
}

func (p *part) signs(planes uint8) signs {
	return signs{
		length: simd.Log2(float32(min(p.n, 1024)))/2 - 3,
		misfit: (p.fit() - p.table.usual) * (8 / float32(int(1)<<(planes&15)-1)),
		lead:   simd.Log2(1+min(p.Second-p.Least, 64)) / 2,
	}
}

// fit returns the nearest label's distance for each bit of the text.
func (p *part) fit() float32 { return float32(p.distance(int(p.Best))) / float32(p.n) }

func (s signs) logistic(w *[6]float32) float32 {
	sum := w[0] + w[2]*s.misfit + w[4]*s.lead + s.length*(w[1]+w[3]*s.misfit+w[5]*s.lead)
	return 1 / (1 + simd.Exp2(-sum))
}

// known returns the probability that a ranked part has any of its table's labels.
func (m *Model) known(p *part) float32 {
	if !m.Open {
		return 1
	}
	return p.signs(m.Planes).logistic(&m.Known)
}

// judge ranks a part, and returns the probability that its table has the right label.
func (m *Model) judge(s *scratch, p *part) float32 {
	p.rank(m.scale(p.n))
	return m.known(p) * s.tableShare(p)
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
