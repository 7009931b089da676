package vote

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/hdlang/hdlang/internal/fold"
	"github.com/hdlang/hdlang/internal/optimise"
	"github.com/hdlang/hdlang/internal/simd"
)

// A trial is a held-out line, or a few words of one.
type trial struct {
	text   string
	label  int
	weight float32
	whole  bool
}

// untrained is the calibration that fitting starts from, and that stands where
// there is too little to fit.
func untrained() calibration {
	return calibration{
		weights:   [4]int16{fold.Ordinary: fullWeight, fold.Opener: fullWeight, fold.Name: fullWeight / 2, fold.Attached: fullWeight / 2},
		sharpness: [2]float32{0, -0.3},
		Logistics: simd.Logistics{Known: features{4, -2, -4}, Language: features{20}},
		marks:     new(markWeights),
	}
}

// calibrate fits m's confidence to the held-out lines.
func (t *trainer) calibrate(m *Model) Summary {
	m.calibration = untrained()
	trials, noise := t.trials()
	m.fitSharpness(trials)
	m.tabulate()
	m.fitKnown(trials)
	if len(noise) > 0 {
		m.fitLanguage(trials, noise)
	}
	var s Summary
	for _, trial := range trials {
		if trial.whole {
			s.HeldOut++
			if m.Classify(trial.text).Label == trial.label {
				s.Accuracy++
			}
		}
	}
	s.Accuracy /= float64(max(s.HeldOut, 1))
	return s
}

// A label's trials weigh its prior to this power: even with flat priors, most text is in large languages.
const trialPower = 0.7

// trials returns those of the languages, and those of the noise.
func (t *trainer) trials() (languages, noise []trial) {
	random := rand.New(rand.NewPCG(t.Seed, 0))
	var total float32
	for label, l := range t.languages {
		held, _ := t.split(label)
		weight := float32(math.Pow(l.Prior, trialPower)) / float32(len(held)+20)
		for i, line := range held {
			if l.Noise {
				noise = append(noise, trial{line, None, 1, true})
				continue
			}
			languages = append(languages, trial{line, label, weight, true})
			for _, words := range []int{1, 2, 3 + i%4} {
				languages = append(languages, trial{fold.Crop(line, words, random), label, weight, false})
			}
			total += 4 * weight
		}
	}
	for i := range languages {
		languages[i].weight *= float32(len(languages)) / total
	}
	return languages, noise
}

// eachPart counts each trial, with the model's priors and without by turns, and
// visits its main part if that is in the truth's table.
func (m *Model) eachPart(trials []trial, visit func(p *part, truth int, weight float32)) {
	b, flat := newBallot(), m.Flat()
	for i, trial := range trials {
		model, weight := m, trial.weight
		if i/4%2 == 0 {
			model = flat
		}
		model.count(b, trial.text)
		if p := model.mainPart(b); p != nil {
			if truth, found := p.table.column(trial.label); found {
				visit(p, truth, weight)
			}
		}
	}
}

// fitSharpness finds the softmax's scale, and its power of a text's length,
// that make the true labels likeliest.
func (m *Model) fitSharpness(trials []trial) {
	type contest struct {
		logWords, weight, truth float32
		gaps                    []float32 // below the leader, in bits, as truth is
	}
	var contests []contest
	m.eachPart(trials, func(p *part, truth int, weight float32) {
		gap := func(total int16) float32 { return float32(int(p.Totals[p.Leader])-int(total)) / totalsPerBit }
		c := contest{logWords: simd.LogWords(p.Weight), weight: weight, truth: gap(p.Totals[truth])}
		for _, total := range p.Totals {
			if gap(total) < 30 {
				c.gaps = append(c.gaps, gap(total))
			}
		}
		contests = append(contests, c)
	})
	start := [2]float64{float64(m.sharpness[0]), float64(m.sharpness[1])}
	x := start
	optimise.Minimise(x[:], func() float64 {
		// A pull to the start keeps a few trials from deciding the fit.
		loss := 10 * (math.Abs(x[0]-start[0]) + math.Abs(x[1]-start[1]))
		for _, c := range contests {
			scale := simd.Exp2(float32(x[0]) + float32(float32(x[1])*c.logWords))
			var mass float32
			for _, gap := range c.gaps {
				mass += simd.Exp2(-gap * scale)
			}
			// A floor on the share does the same for mislabelled lines.
			loss -= float64(c.weight * simd.Log2(simd.Exp2(-c.truth*scale)/mass+1e-3))
		}
		return loss
	})
	for i := range x {
		m.sharpness[i] = float32(min(max(x[i], -2), 2))
	}
}

// strangerShare is how much text is expected in languages that a model lacks.
const strangerShare = 0.012

// fitKnown fits the probability that a text is in any of the model's languages.
// A text in another is played by a trial with its own label ruled out.
func (m *Model) fitKnown(trials []trial) {
	var outcomes []outcome
	add := func(p *part, right bool, weight float32) {
		e := m.evidence(p)
		outcomes = append(outcomes, outcome{features: featuresOf(e.KnownOdds), ceiling: 1 / e.Mass, yes: right, weight: weight})
	}
	m.eachPart(trials, func(p *part, truth int, weight float32) { add(p, p.Leader == truth, weight) })

	b := newBallot()
	for start := 0; start < len(trials); {
		label, end := trials[start].label, start
		without := m.view(func(t *table) {
			if column, found := t.column(label); found && len(t.candidates) > 1 {
				t.priors = slices.Clone(t.priors)
				t.priors[column] = ruledOut
			}
		})
		for ; end < len(trials) && trials[end].label == label; end++ {
			without.count(b, trials[end].text)
			if p := without.mainPart(b); p != nil && p.table.labels[p.Leader] != int32(label) {
				add(p, false, strangerShare)
			}
		}
		start = end
	}
	fitLogistic(&m.Known, nil, outcomes)
}

// noiseShare is how much noise is expected beside language.
const noiseShare = 0.05

// fitLanguage fits the probability that a text is language, and not noise.
func (m *Model) fitLanguage(languages, noise []trial) {
	var outcomes []outcome
	b, noMarks := newBallot(), new(markWeights)
	random := rand.New(rand.NewPCG(0, 0))
	add := func(text string, yes bool, weight float32) {
		if random.Float64() < flourishShare {
			text = withFlourish(text, random)
		}
		b.parts = b.parts[:0]
		m.readWindow(b, text)
		m.divide(b, true)
		if len(b.parts) > 0 {
			o := outcome{marks: slices.Clone(b.Marks), ceiling: 1, yes: yes, weight: weight}
			o.features = featuresOf(func(w *features) float32 {
				c := calibration{Logistics: simd.Logistics{Language: *w}, marks: noMarks}
				return c.languageOdds(b, &b.parts[b.largest(0)])
			})
			outcomes = append(outcomes, o)
		}
	}
	for _, t := range languages {
		add(t.text, true, (1+t.weight)/2)
	}
	noiseWeight := noiseShare * float32(len(languages)) / float32(len(noise))
	for _, t := range noise {
		add(t.text, false, noiseWeight)
	}
	m.Language = features{4}
	fitLogistic(&m.Language, m.marks[:], outcomes)
}

type features = simd.Features

// featuresOf returns the inputs of a logistic model, given its log odds as a function of its weights.
func featuresOf(logOdds func(weights *features) float32) (f features) {
	for i := range f {
		var unit features
		unit[i] = 1
		f[i] = logOdds(&unit)
	}
	return f
}

func dot(f, weights *features) (sum float32) {
	for i, weight := range weights {
		sum += f.Times(i, weight)
	}
	return sum
}

// An outcome is an example for a logistic model, whose probability is multiplied by ceiling.
type outcome struct {
	features features
	marks    []fold.Mark
	ceiling  float32
	yes      bool
	weight   float32
}

// fitLogistic makes the outcomes likely, by AdaGrad. A pull back to the weights
// that it began with keeps a few outcomes from moving them far.
func fitLogistic(weights *features, marks []float32, outcomes []outcome) {
	const passes, rate = 12, 0.5
	start := *weights
	squares, markSquares := make([]float32, len(weights)), make([]float32, len(marks))
	step := func(weight, squares *float32, slope float32) {
		*squares += float32(slope * slope)
		*weight += rate * slope / float32(math.Sqrt(float64(*squares+1)))
	}
	random := rand.New(rand.NewPCG(0, 0))
	for range passes {
		for _, i := range random.Perm(len(outcomes)) {
			o := &outcomes[i]
			bits := dot(&o.features, weights)
			for _, mark := range o.marks {
				bits += marks[mark]
			}
			p := simd.Logistic(bits)
			slope := o.weight * (1 - p)
			if !o.yes {
				slope *= -o.ceiling * p / (1 - float32(o.ceiling*p) + 1e-4)
			}
			for k, x := range o.features {
				step(&weights[k], &squares[k], float32(slope*x)-(weights[k]-start[k])/float32(len(outcomes)))
			}
			for _, mark := range o.marks {
				step(&marks[mark], &markSquares[mark], slope)
			}
		}
	}
}
