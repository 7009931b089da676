package hdc_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/hdlang/hdlang/hdc"
)

func TestLevelsAreEvenlySpaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dim, n, seed := drawDim(t), rapid.IntRange(1, 50).Draw(t, "n"), rapid.Uint64().Draw(t, "seed")
		i, j := rapid.IntRange(0, n-1).Draw(t, "i"), rapid.IntRange(0, n-1).Draw(t, "j")
		steps := math.Abs(float64(i - j))
		for levels, want := range map[*hdc.Memory]float64{
			hdc.Levels(dim, n, seed):         steps * float64(dim/2) / float64(max(1, n-1)),
			hdc.CircularLevels(dim, n, seed): min(steps, float64(n)-steps) * float64(dim) / float64(n),
		} {
			if got := hdc.Distance(levels.At(i), levels.At(j)); levels.Len() != n || math.Abs(float64(got)-want) >= 1 {
				t.Fatalf("%d levels, distance %d; want %d and %v", levels.Len(), got, n, want)
			}
		}
	})
}

func TestNumbersComeBackAsTheNearestLevel(t *testing.T) {
	line, circle := hdc.NewLevelEncoder(1024, 1, 11, -10, 10), hdc.NewCircularEncoder(1024, 1, 12, 360)
	nan, inf := math.NaN(), math.Inf(1)
	for _, c := range []struct {
		encoder *hdc.NumberEncoder
		x, want float64
	}{
		{line, -3.1, -4}, {line, 2.9, 2}, {line, 10, 10}, {line, 1e300, 10}, {line, -inf, -10}, {line, nan, nan},
		{circle, 44, 30}, {circle, 350, 0}, {circle, -30, 330}, {circle, 810, 90}, {circle, inf, nan},
	} {
		if got := c.encoder.Decode(c.encoder.At(c.x)); got != c.want && (!math.IsNaN(got) || !math.IsNaN(c.want)) {
			t.Errorf("%v came back as %v, want %v", c.x, got, c.want)
		}
	}
}

func fitProjection(t *testing.T, dim int, rows [][]float64) *hdc.Projection {
	t.Helper()
	p, err := hdc.FitProjection(dim, 1, rows)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func project(p *hdc.Projection, row ...float64) hdc.Vector {
	v := hdc.New(p.Dim())
	p.Encode(v, row)
	return v
}

func normalRows(n, features int) [][]float64 {
	random, rows := rand.New(rand.NewPCG(1, 2)), make([][]float64, n)
	for i := range rows {
		for range features {
			rows[i] = append(rows[i], random.NormFloat64())
		}
	}
	return rows
}

// A wave repeats, so with one frequency a far row would look near again.
func TestProjectedSimilarityFallsWithDistanceForGood(t *testing.T) {
	for _, features := range []int{1, 2, 70} {
		p, row := fitProjection(t, 10240, normalRows(200, features)), make([]float64, features)
		origin, last := project(p, row...), 1.0
		for x := 0.01; x < 1e30; x *= 1.3 {
			row[0] = x
			s := hdc.Similarity(origin, project(p, row...))
			if s > max(last+0.02, 0.2) || x == 0.01 && s < 0.9 || x > 100 && s > 0.2 {
				t.Fatalf("%d features: similarity %v at %v, after %v", features, s, x, last)
			}
			last = s
		}
	}
}

func TestProjectionIgnoresUnitsAndConstants(t *testing.T) {
	rows := normalRows(100, 2)
	var converted [][]float64
	for i, row := range rows {
		rows[i] = append(row, 0)
		converted = append(converted, []float64{1000*row[0] + 1e9, row[1] / 1e6, 0.1})
	}
	a, b := fitProjection(t, 4160, rows), fitProjection(t, 4160, converted)
	if s := hdc.Similarity(project(a, 1, -1, 0), project(b, 1e9+1000, -1e-6, 77)); s < 0.999 {
		t.Errorf("the same row in other units has similarity %v", s)
	}
	v := hdc.New(4160)
	wantNoAllocation(t, "Encode", func() { a.Encode(v, rows[0]) })
}

func TestProjectionTakesAMissingValueAsTheMean(t *testing.T) {
	p := fitProjection(t, 1024, [][]float64{{1, 5}, {math.NaN(), 6}, {3, 9}})
	if missing := project(p, math.NaN(), 6); !missing.Equal(project(p, 2, 6)) || missing.Equal(project(p, 3, 6)) {
		t.Error("NaN does not count as the mean")
	}
}

func TestProjectionRefusesBadRows(t *testing.T) {
	for want, rows := range map[string][][]float64{
		"at least one row":    nil,
		"row 2 has 1 numbers": {{1, 2}, {3}},
		"number 2 of row 1":   {{1, math.Inf(-1)}},
		"no numbers":          {{}},
	} {
		if _, err := hdc.FitProjection(64, 1, rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
