package learn

import (
	"math"

	"github.com/hdlang/hdlang/internal/simd"
)

// An observation is a case for logistic regression. Its log odds, in bits, are
// base plus the product of its cues and the weights.
type observation struct {
	cues   [6]float32
	base   float32
	weight float32
	yes    bool
}

// regress moves weights to those that make the observations likeliest, by
// Newton's method. A Gaussian prior of the given precision holds them near where
// they start, which decides when observations are few.
func regress(weights []float64, precision float64, observations []observation) {
	const iterations, maxStep, smallStep = 30, 2, 1e-3
	n, start := len(weights), [6]float64{}
	copy(start[:], weights)
	for range iterations {
		var system [6][7]float64 // the Hessian, and beside it the gradient
		for i := range n {
			system[i][i], system[i][n] = precision, precision*(start[i]-weights[i])
		}
		for k := range observations {
			observations[k].addTo(&system, weights)
		}
		step := solveLinear(&system, n)
		var longest float64
		for _, x := range step[:n] {
			longest = max(longest, math.Abs(x))
		}
		for i := range n {
			weights[i] += float64(step[i] * min(1, maxStep/longest))
		}
		if longest < smallStep {
			return
		}
	}
}

func (o *observation) addTo(system *[6][7]float64, weights []float64) {
	n, odds := len(weights), float64(o.base)
	for i, w := range weights {
		odds += float64(w * float64(o.cues[i]))
	}
	p := float64(simd.Logistic(float32(odds)))
	residual := -p
	if o.yes {
		residual++
	}
	curvature := p * (1 - p) * math.Ln2
	for i := range n {
		x := float64(o.weight) * float64(o.cues[i])
		system[i][n] += float64(x * residual)
		for j := range n {
			system[i][j] += float64(x * curvature * float64(o.cues[j]))
		}
	}
}

// solveLinear solves n equations whose matrix is positive definite, by Gauss-Jordan elimination.
func solveLinear(system *[6][7]float64, n int) (x [6]float64) {
	for i := range n {
		for other := range n {
			if other == i {
				continue
			}
			factor := system[other][i] / system[i][i]
			for j := range n + 1 {
				system[other][j] -= float64(factor * system[i][j])
			}
		}
	}
	for i := range n {
		x[i] = system[i][n] / system[i][i]
	}
	return x
}
