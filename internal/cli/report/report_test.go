package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSeriatePutsKinTogether(t *testing.T) {
	for n := range 40 {
		place := rand.New(rand.NewPCG(uint64(n), 0)).Perm(n)
		order := seriate(n, func(a, b int) float32 {
			if place[a]/5 == place[b]/5 {
				return 1
			}
			return 0
		})
		var families []int
		for _, i := range order {
			families = append(families, place[i]/5)
		}
		if len(slices.Compact(slices.Sorted(slices.Values(order)))) != n || len(slices.Compact(families)) != (n+4)/5 {
			t.Errorf("%d items: %v", n, order)
		}
	}
}

func TestManyLabelsGetAMapAndGroups(t *testing.T) {
	var labels []string
	counts := map[string]map[string]int{}
	for i := range 171 {
		labels = append(labels, fmt.Sprint(i))
		counts[labels[i]] = map[string]int{labels[i]: 100}
	}
	counts["7"]["8"], counts["9"]["8"], counts["9"]["und"], counts["50"]["3"] = 30, 20, 40, 5
	c := newConfusion(append(labels, "und"), counts, func(string) string { return "" })
	if len(c.Map.Cells) != 175 || len(c.Grids) != 2 || !slices.Equal(c.Grids[0].Answers, []string{"7", "8", "9"}) {
		t.Fatalf("%d cells, and %+v", len(c.Map.Cells), c.Grids)
	}
	if len(c.Map.Rows) != 171 || len(c.Map.Columns) != 172 {
		t.Errorf("%d rows and %d columns, where und has no texts", len(c.Map.Rows), len(c.Map.Columns))
	}
	if row := c.Grids[0].Rows[2]; row.Elsewhere != 40 || row.Cells[1].Share != 0.125 {
		t.Errorf("%+v", row)
	}
}

func TestCalibrationError(t *testing.T) {
	var c calibration
	for i := range 10 {
		c.add(1, i < 8)
		c.add(0.5, i < 5)
	}
	if p := c.plot(); len(p.Points) != 2 || p.Points[1].Outcome != 0.8 || math.Abs(p.Error-0.1) > 1e-9 {
		t.Errorf("%+v", p)
	}
}
