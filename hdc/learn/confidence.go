package learn

import "github.com/hdlang/hdlang/internal/simd"

// A label's confidence is the product of two probabilities: that the input has
// any of the labels, which is its familiarity, and that it has this one, by a
// softmax over the distances.
//
// Here and in training, a conversion around a product keeps the compiler from
// fusing it with a sum, which would round differently on some machines.

// A calibration turns distances into probabilities.
type calibration struct {
	// A unit of distance costs 2^logScale * n^sizePower bits, in an input of size n.
	logScale, sizePower float32
	// scoreScale is the logScale, at a sizePower of -0.5, that puts scores in units that every classifier shares.
	scoreScale float32

	// open says that inputs with no label are expected, and the fields below apply.
	open bool
	// logistic has the weights, in bits, that turn cues into familiarity; or, with
	// several labels an input, into each label's probability.
	logistic [6]float32
	// typical is the familiarity of most inputs that have a label. It counts as 1.
	typical float32
	// usualMisfit is a usual misfit of the labels' own inputs, and maxMisfit one
	// that they hardly ever pass.
	usualMisfit, maxMisfit float32
}

func (c *calibration) scale(size int) float32 {
	return simd.Exp2(c.logScale + float32(c.sizePower*simd.Log2(float32(size))))
}

// cues tell an input that has one of the labels from one that has none. Each is
// scaled to be about 1.
type cues struct {
	size   float32
	misfit float32 // beyond the usual
	lead   float32 // of the nearest label over the reference of no label, or else over the next
}

func (s *Scores) cues() cues {
	x := cues{
		size:   simd.Log2(float32(min(s.size, 1024)))/2 - 3,
		misfit: s.excessMisfit(),
	}
	if s.c.referenced {
		best := s.Winner()
		x.lead = (s.score(best) + s.c.biases[best]) / s.scale * simd.Exp2(s.c.scoreScale) / float32(isqrt(s.size))
	} else {
		x.lead = simd.Log2(1+min(s.standing.Second-s.standing.Least, 64)) / 2
	}
	return x
}

func (s *Scores) excessMisfit() float32 {
	return (s.misfit() - s.c.usualMisfit) * (8 / float32(s.c.maxWeight()))
}

// misfit returns how badly each bit of the input fits, in units of distance: how
// rare it was in training if that is known, or else how far from the nearest label.
func (s *Scores) misfit() float32 {
	if s.c.referenced {
		return float32(s.c.maxWeight()) - float32(s.Distance(len(s.c.labels)+commonColumn))/float32(s.size)
	}
	return float32(s.Distance(s.Winner())) / float32(s.size)
}

func (x cues) familiarity(w *[6]float32) float32 {
	plain := w[0] + float32(w[2]*x.misfit) + float32(w[4]*x.lead)
	bySize := w[1] + float32(w[3]*x.misfit) + float32(w[5]*x.lead)
	return simd.Logistic(plain + float32(x.size*bySize))
}

func (c *calibration) familiarityOf(s *Scores) float32 {
	if !c.open {
		return 1
	}
	return min(s.cues().familiarity(&c.logistic)/c.typical, 1)
}

// foreignBelow is the familiarity under which an input may be Foreign.
const foreignBelow = 0.05

// Foreign reports whether the input should get no label at all: it is unfamiliar,
// and also further from every profile than the labels' own inputs ever were.
// Low familiarity alone would turn away inputs that are merely unusual.
func (s *Scores) Foreign() bool {
	return s.familiarity < foreignBelow && s.misfit() > s.c.maxMisfit
}
