package hdc

// A projection's bits are random Fourier features (Rahimi and Recht), kept to one
// bit. Each projects the standardised row on a random Gaussian direction, adds a
// random phase, and takes the sign of a wave at that angle. Two rows then agree
// in more bits the nearer they are, as under a radial kernel.
//
// An angle is a 32-bit integer that wraps around at a full turn, so the wave's sign
// is the integer's, and the result is the same on every CPU.

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/hdlang/hdlang/internal/simd"
)

const (
	// MaxFeatures is the most numbers that a row can have.
	MaxFeatures = 1 << 20
	// maxGains bounds a projection's table at 1 GiB.
	maxGains = 1 << 28
	// gainSpread is the standard deviation of a gain.
	gainSpread = 1 << 12
	radian     = 1 << 32 / (2 * math.Pi)
)

// A Projection encodes a row of numbers, such as the readings of some sensors, by
// random projection. Near rows get near vectors, and far ones unrelated vectors.
// It is safe for concurrent use.
type Projection struct {
	dim    int
	seed   uint64
	means  []float64
	scales []float64 // from a feature's distance from its mean to a factor for gains

	phases, gains []int32
	workspaces    *sync.Pool // of *[]int32, for the angles and then the factors
}

// FitProjection returns a projection into dim bits for rows like the given ones.
// It learns each feature's mean and spread from them, so units do not matter. NaN
// stands for a missing value, and counts as the mean.
func FitProjection(dim int, seed uint64, rows [][]float64) (*Projection, error) {
	if len(rows) == 0 {
		return nil, errors.New("hdc: a projection needs at least one row")
	}
	if len(rows[0]) == 0 {
		return nil, errors.New("hdc: the rows have no numbers")
	}
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, fmt.Errorf("hdc: row %d has %d numbers, and the first has %d", i+1, len(row), len(rows[0]))
		}
		if j := slices.IndexFunc(row, func(x float64) bool { return math.Abs(x) > 1e150 }); j >= 0 {
			return nil, fmt.Errorf("hdc: number %d of row %d is too large: %v", j+1, i+1, row[j])
		}
	}
	means, scales := standardise(rows)
	factor := radian / gainSpread / typicalDistance(rows, scales) // a typical distance turns a wave by a radian
	for j := range scales {
		scales[j] *= factor
	}
	return newProjection(dim, seed, means, scales)
}

// typicalDistance returns the geometric mean of two distances between standardised
// rows: that from their centre, and that from the nearest other row. Rows that
// lie close together need a shorter wave to tell them apart.
func typicalDistance(rows [][]float64, scales []float64) float64 {
	const probes, candidates = 32, 1024 // enough for a median
	var varying float64
	for _, scale := range scales {
		if scale > 0 {
			varying++
		}
	}
	var nearest []float64 // squared distances
	for probe := range spreadOver(rows, probes) {
		least := 2 * varying // the mean for two rows
		for row := range spreadOver(rows, candidates) {
			var sum float64
			for j, scale := range scales {
				if gap := (row[j] - probe[j]) * scale; !math.IsNaN(gap) {
					sum += float64(gap * gap)
				}
			}
			if sum > 0 {
				least = min(least, sum)
			}
		}
		nearest = append(nearest, least)
	}
	slices.Sort(nearest)
	// The floor is for rows that come in near copies, and say nothing by it.
	squared := max(nearest[len(nearest)/2], varying/64)
	return max(math.Sqrt(math.Sqrt(squared*varying)), math.SmallestNonzeroFloat32)
}

// spreadOver yields up to n of the rows, from all parts of the list.
func spreadOver(rows [][]float64, n int) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		n := min(n, len(rows))
		for i := range int64(n) {
			if !yield(rows[i*int64(len(rows))/int64(n)]) {
				return
			}
		}
	}
}

// standardise returns each feature's mean, and the inverse of its standard
// deviation, or zero if it is constant.
func standardise(rows [][]float64) (means, scales []float64) {
	n := len(rows[0])
	means, scales = make([]float64, n), make([]float64, n)
	counts, squares := make([]float64, n), make([]float64, n)
	for _, row := range rows {
		for j, x := range row {
			if !math.IsNaN(x) { // Welford's update, under which a constant has no spread at all
				counts[j]++
				before := x - means[j]
				means[j] += before / counts[j]
				squares[j] += float64(before * (x - means[j]))
			}
		}
	}
	for j, sum := range squares {
		if sum > 1e-300 {
			scales[j] = math.Sqrt(counts[j] / sum)
		}
	}
	return means, scales
}

func newProjection(dim int, seed uint64, means, scales []float64) (*Projection, error) {
	width := simd.CounterWidth(wordsFor(dim))
	if most := min(MaxFeatures, maxGains/width); len(means) == 0 || len(means) > most {
		return nil, fmt.Errorf("hdc: a projection into %d bits takes from 1 to %d numbers a row, not %d", dim, most, len(means))
	}
	p := &Projection{dim: dim, seed: seed, means: means, scales: scales, workspaces: new(sync.Pool)}
	p.phases, p.gains = make([]int32, simd.ProjectRows*width), alignedInts(len(means)*width)
	random := newStream(seed, projectionStream)
	for i := range p.phases {
		p.phases[i] = int32(random.next())
	}
	for i := range p.gains {
		p.gains[i] = gaussian(random.next())
	}
	return p, nil
}

// gaussian turns a random word into a nearly normal gain: the sum of four uniform
// numbers from -h to h, whose standard deviation is 2h/√3.
func gaussian(word uint64) int32 {
	const h = gainSpread * 866 / 1000
	sum := word&0xffff + word>>16&0xffff + word>>32&0xffff + word>>48
	return int32(sum*2*h>>16) - 4*h
}

// Dim returns the number of bits in the vectors that p makes.
func (p *Projection) Dim() int { return p.dim }

// Features returns how many numbers a row must have.
func (p *Projection) Features() int { return len(p.means) }

// Encode sets dst to the vector for row. It does not allocate.
func (p *Projection) Encode(dst Vector, row []float64) {
	dst.mustHaveDim(p.dim)
	if len(row) != len(p.means) {
		panic(fmt.Sprintf("hdc: row has %d numbers, want %d", len(row), len(p.means)))
	}
	workspace, ok := p.workspaces.Get().(*[]int32)
	if !ok {
		workspace = new(alignedInts(len(p.phases) + len(row)))
	}
	angles, factors := (*workspace)[:len(p.phases)], (*workspace)[len(p.phases):]
	for j, x := range row {
		factor := (x - p.means[j]) * p.scales[j]
		switch {
		case math.Abs(factor) < math.MaxInt32:
			factors[j] = int32(factor)
		case math.IsNaN(factor):
			factors[j] = 0
		default:
			factors[j] = golden >> 33 // far from every row, and from a whole number of turns
		}
	}
	copy(angles, p.phases) // still uniformly random after the transform
	simd.Project(angles, p.gains, factors)
	simd.Signs(dst.words, dst.words, angles[:p.dim])
	p.workspaces.Put(workspace)
}
